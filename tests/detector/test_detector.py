import json
import shutil
import unicodedata
import zipfile
from functools import partial

import numpy as np
import pandas as pd
import pytest
import skops.io
from projects import RELEASED, SAMPLES

from paraphrase import Detector
from paraphrase.detector.manifest import Manifest, migrated
from paraphrase.errors import UserError
from paraphrase.features.featurizer import Featurizer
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
def test_a_detector_reproduces_its_experiment_from_raw_text(english, hindi, language, name):
    project = english if language == "english" else hindi
    detector, rows = Detector.load(project.detector(name)), project.predictions(name)
    found = detector.predict_proba(sample(language))
    errors = abs(found[:, detector.positive_index] - [float(row["probability"]) for row in rows])
    assert errors.max() <= 0.01
    assert np.quantile(errors, 0.9) <= 1e-4
    assert detector.classes_[found.argmax(1)].astype(str).tolist() == [r["predicted"] for r in rows]


@pytest.mark.parametrize(
    ("name", "symmetric"), [("exp1", False), ("exp6", True), ("exp7", True), ("exp8", True)]
)
def test_a_symmetric_model_itself_scores_both_orders_alike(english, name, symmetric):
    """Below `predict_proba`, which puts a symmetric detector's pairs in one order."""
    scorer = Detector.load(english.detector(name))._scorer
    pairs = [*sample("english")[["sentence1", "sentence2"]].head(8).itertuples(index=False)]
    given, swapped = scorer.score(pairs), scorer.score([(b, a) for a, b in pairs])
    assert np.allclose(given, swapped, atol=1e-5) == symmetric


def test_at_an_svms_boundary_the_label_follows_the_probability(english):
    detector = Detector.load(english.detector("exp1"))
    pairs = [*sample("english")[["sentence1", "sentence2"]].itertuples(index=False)]
    table = detector._scorer.features(pairs)
    # With so few of one class, Platt's scaling moves the boundary far from the SVM's own.
    y = (np.arange(len(table)) % 5 == 0) | (table["bleu_1"] > table["bleu_1"].quantile(0.9))
    svm = fit("svm", {"C": 0.1}, Training.of(table, y.to_numpy(int)), seed=0)
    detector._scorer.members, detector.manifest.vote.members = {"svm": svm}, ["svm"]
    own = svm[-1].calibrated_classifiers_[0].estimator.predict(svm[0].transform(table.to_numpy()))
    labels = detector.predict(pairs)
    assert (labels != own).any()
    assert (labels == (detector.predict_proba(pairs)[:, 1] > 0.5)).all()


def test_a_released_manifest_is_migrated_whole(english, tmp_path):
    released = json.loads((RELEASED / "manifest.json").read_bytes())
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, len(released["typical"]))))
    model = fit("logistic_regression", {}, Training.of(table, np.arange(40) % 2), seed=0)
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        archive.write(RELEASED / "manifest.json", "manifest.json")
        for name in released["vote"]["members"]:
            archive.writestr(f"members/{name}.skops", skops.io.dumps(model))
    detector = Detector.load(tmp_path / "d.zip")
    loaded = detector.manifest.model_dump(mode="json")
    text = loaded["steps"]["text"]
    added = {key: text.pop(key) for key in ("segment", "check_language", "other")}
    assert loaded["vote"].pop("threshold") is None
    assert loaded == released | {"format": 2, "code": {}}
    assert added["segment"] is False  # It goes on seeing Chinese as it did in training.
    [(clause, _)] = detector._scorer.featurizer.prepare([("图书馆开门", "图书馆")])
    assert clause.words == ["图书馆开门"]
    features = detector._scorer.features([PAIR]).to_numpy()
    assert detector.predict_proba([PAIR]) == pytest.approx(model.predict_proba(features))
    new = json.loads(zipfile.ZipFile(english.detector("exp4")).read("manifest.json"))
    released["steps"]["text"] |= added | {"segment": True}
    assert (new["steps"], new["families"]) == (released["steps"], released["families"])


def test_a_released_mismatch_counts_as_it_did_in_training():
    stored = json.loads((RELEASED / "manifest.json").read_bytes()) | {"families": {"mismatch": {}}}
    spec = Manifest(**migrated(stored)).features()
    pairs = [("She is No. 1 at -5 and 3,14.", "I dont say 5, 1 or 314.")]
    [row] = Featurizer(spec).fit_texts(pairs).transform(pairs).to_dict("records")
    assert (row["negations_unmatched_max"], row["numbers_unmatched_max"]) == (1, 0)


def test_load_by_id_and_predict(english, monkeypatch):
    monkeypatch.chdir(english.folder)
    detector = Detector.load("exp1")
    assert detector.classes_.tolist() == [0, 1]
    assert detector.predict([PAIR]).tolist() == detector.predict_proba([PAIR]).argmax(1).tolist()
    assert detector.predict_proba([]).shape == (0, 2)
    with pytest.raises(UserError, match="These are here: exp1, exp4"):
        Detector.load("exp44")


def test_a_study_that_is_gone_does_not_answer(english, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for study in ("experiments/hindi", "experiments/hindi/task1"):
        (tmp_path / study / "data/detectors").mkdir(parents=True)
        shutil.copy(english.detector("exp1"), tmp_path / study / "data/detectors/task1.zip")
    (tmp_path / "experiments/hindi/params.yaml").write_text("experiments: {task1: {}}")
    assert Detector.load("task1").manifest.experiment == "exp1"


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
    assert "Chinese" in latin.objection(("我今天在商店买了一台新的iPhone", PAIR[0]))
    assert latin.objection(("The word दिन means day.", "2024")) is None
    assert devanagari.objection((f"NASA {HINDI[0]}", HINDI[1])) is None


@pytest.mark.parametrize("pair", [("!!!", "???"), (PAIR[0], "..."), ("😀", "😀")])
def test_no_verdict_without_words(english, cli, pair):
    path = english.detector("exp1")
    with pytest.raises(UserError, match="no words to compare"):
        Detector.load(path).predict([pair])
    assert "no words to compare" in cli("predict", *pair, "--model", path, fails=True)


def test_a_language_in_the_same_script_is_refused_by_the_models_that_cannot_read_it(english):
    french = "Le conseil a approuvé le projet lundi.", "Lundi, le projet a été approuvé."
    with pytest.raises(UserError, match=r"exp4 uses, cannot read .* the language 'fr'"):
        Detector.load(english.detector("exp4")).predict([french])
    assert Detector.load(english.detector("exp1")).objection(french) is None  # It has no model.


def test_a_test_set_may_hold_a_few_strays(english):
    detector, strays = Detector.load(english.detector("exp1")), [("!!!", "???"), HINDI]
    assert detector.score_test_set([PAIR] * 60 + strays).shape == (62, 2)
    with pytest.raises(UserError, match="2 test pairs can't be judged"):
        detector.score_test_set([PAIR, *strays])


def test_invisible_characters_change_no_answer(english):
    hidden = PAIR[0].replace("law", "law\xad").replace(" to", "\u200b to")
    found = Detector.load(english.detector("exp6")).predict_proba([PAIR, (hidden, PAIR[1])])
    assert found[0] == pytest.approx(found[1])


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


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return target


def test_a_newer_format_is_named(english, tmp_path):
    def newer(name, data):
        return json.dumps({"format": 3}) if name == "manifest.json" else data

    with pytest.raises(UserError, match="format 3, which is newer"):
        Detector.load(rewritten(english.detector("exp1"), tmp_path / "d.zip", newer))


def test_a_file_that_holds_code_is_refused(english, tmp_path):
    code = skops.io.dumps(partial(print, "ran"))
    path = rewritten(
        english.detector("exp1"), tmp_path / "d.zip", lambda n, data: code if "skops" in n else data
    )
    with pytest.raises(UserError, match=r"holds builtins.print.* only if you trust it"):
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
