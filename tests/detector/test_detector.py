import json
import unicodedata
import zipfile
from functools import partial

import numpy as np
import pandas as pd
import pytest
import skops.io
from projects import SAMPLES

from paraphrase import Detector
from paraphrase.detector import estimators
from paraphrase.errors import UserError
from paraphrase.learning.classifiers import CLASSIFIERS, grid
from paraphrase.learning.fitting import fit
from paraphrase.learning.folds import Training

PAIR = "The lawyer spoke to the press on Monday.", "On Monday the attorney talked to reporters."
HINDI = "उसने ज़मीन पर किताब रखी।", "पुस्तक उसने भूमि पर रख दी।"


def sample(language):
    return pd.read_csv(SAMPLES / f"{language}-test.tsv", sep="\t")


@pytest.mark.parametrize(
    ("language", "name"),
    [*(("english", f"exp{n}") for n in (4, 6, 7, 8)), ("hindi", "task2"), ("hindi", "task2_plus")],
)
def test_a_detector_reproduces_its_experiment_from_raw_text(request, language, name):
    project = request.getfixturevalue(language)
    detector, rows = Detector.load(project.detector(name)), project.predictions(name)
    found = detector.predict_proba(sample(language))
    errors = abs(found[:, detector.positive_index] - [float(row["probability"]) for row in rows])
    assert errors.max() <= 0.01
    assert np.quantile(errors, 0.9) <= 1e-4
    assert detector.classes_[found.argmax(1)].astype(str).tolist() == [r["predicted"] for r in rows]


@pytest.mark.parametrize("name", ["exp6", "exp7", "exp8"])
def test_order_does_not_matter(english, name):
    detector = Detector.load(english.detector(name))
    assert (detector.predict_proba([PAIR]) == detector.predict_proba([PAIR[::-1]])).all()


def test_load_by_id_and_predict(english, monkeypatch):
    monkeypatch.chdir(english.folder)
    detector = Detector.load("exp1")
    assert detector.classes_.tolist() == [0, 1]
    assert detector.predict([PAIR]).tolist() == detector.predict_proba([PAIR]).argmax(1).tolist()
    assert detector.predict_proba([]).shape == (0, 2)
    with pytest.raises(UserError, match="These are here: exp1, exp2"):
        Detector.load("exp44")


def test_effects_sum_to_the_distance_from_a_typical_pair(english):
    detector = Detector.load(english.detector("exp4"))
    contributions = detector.explain(*PAIR)
    typical = detector._scorer.from_features(np.array([[*detector.manifest.typical.values()]]))
    distance = detector.predict_proba([PAIR])[0, 1] - typical[0, 1]
    assert sum(c.effect for c in contributions) == pytest.approx(distance)
    assert detector.explain(*PAIR) == contributions
    assert {c.feature: c.description for c in contributions}["wmd"] == "Word Mover's Distance"


def test_another_script_is_refused_but_a_foreign_name_is_not(english, hindi):
    latin, devanagari = (
        Detector.load(english.detector("exp1")),
        Detector.load(hindi.detector("task2")),
    )
    with pytest.raises(UserError, match=r"in Devanagari script.*trained on Latin"):
        latin.predict([(PAIR[0], HINDI[0])])
    with pytest.raises(UserError, match=r"in Latin script.*trained on Devanagari"):
        devanagari.predict([PAIR])
    assert latin.objection(("The word दिन means day.", "2024")) is None
    assert devanagari.objection((f"NASA {HINDI[0]}", HINDI[1])) is None


def test_hindi_spelling_variants_get_one_answer(hindi):
    a, b = HINDI
    variants = [
        a,
        unicodedata.normalize("NFD", a),
        a.replace("\u093c", ""),
        a.replace("त", "त\u200d"),
    ]
    detector = Detector.load(hindi.detector("task2_plus"))
    assert len({detector.predict_proba([(text, b)]).tobytes() for text in variants}) == 1


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_every_classifier_survives_saving(name, classes):
    X, y = np.random.default_rng(0).normal(size=(90, 3)), np.arange(90) % classes
    model = fit(name, grid(name, {})[-1], Training.of(pd.DataFrame(X), y), seed=0)
    assert (
        estimators.loads(estimators.dumps(model)).predict_proba(X) == model.predict_proba(X)
    ).all()


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return target


def test_a_newer_format_is_named(english, tmp_path):
    def newer(name, data):
        return json.dumps({"format": 2}) if name == "manifest.json" else data

    with pytest.raises(UserError, match="format 2, which is newer"):
        Detector.load(rewritten(english.detector("exp1"), tmp_path / "d.zip", newer))


def test_a_file_that_holds_code_is_refused(english, tmp_path):
    code = skops.io.dumps(partial(print, "ran"))
    path = rewritten(
        english.detector("exp1"), tmp_path / "d.zip", lambda n, data: code if "skops" in n else data
    )
    with pytest.raises(UserError, match="no detector needs"):
        Detector.load(path)


@pytest.mark.parametrize("damage", ["cut", "flipped", "empty", "text"])
def test_damage_is_named(english, tmp_path, damage):
    data = bytearray(english.detector("exp1").read_bytes())
    half = len(data) // 2
    data[half] ^= 0xFF
    (tmp_path / "d.zip").write_bytes(
        {"cut": data[:half], "flipped": data, "empty": b"", "text": b"hi"}[damage]
    )
    with pytest.raises(UserError, match="is damaged, or is no detector"):
        Detector.load(tmp_path / "d.zip")
