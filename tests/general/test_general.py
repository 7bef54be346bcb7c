import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from projects import SAMPLES, read_csv

from paraphrase import Detector
from paraphrase.detector.locate import locate

BITES = "The dog bit the postman.", "The postman bit the dog."
ADDED = "Mira sold her flat and moved to Lisbon.", "Mira sold her flat."
CASES = [
    ("The dog bit the postman.", "The postman was bitten by the dog.", 1),
    ("Tom met Ana in June.", "In June, Ana met Tom.", 1),
    ("The film was enormously long.", "It was a really long movie.", 1),
    ("Kindly refrain from smoking here.", "Please don't smoke here.", 1),
    ("Hello", "Hello", 1),
    (*BITES, 0),
    (*ADDED, 0),
    ("The fire destroyed 12 homes.", "The fire destroyed 40 homes.", 0),
    ("The meeting is on Monday.", "The meeting is on Friday.", 0),
    ("She signed the contract.", "She did not sign the contract.", 0),
    ("Prices rose last year.", "Prices fell last year.", 0),
    ("Cats sleep for most of the day.", "Cats were sacred in ancient Egypt.", 0),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_everyday_pairs_get_the_same_right_answer_in_either_order():
    detector, pairs = Detector.load(), [case[:2] for case in CASES]
    assert detector.classes_.tolist() == [0, 1]
    assert detector.predict(pairs).tolist() == [case[2] for case in CASES]
    found = detector.predict_proba(pairs + [pair[::-1] for pair in pairs])
    assert (found[: len(pairs)] == found[len(pairs) :]).all()
    assert found.sum(1) == pytest.approx(1)
    assert detector.predict_proba([]).shape == (0, 2)


def test_the_explanation_names_the_direction_and_the_words(cli):
    forward, backward = json.loads(cli("predict", *ADDED, "--explain", "--json"))["explanation"]
    assert (forward["premise"], forward["holds"], forward["words"]) == (1, True, [])
    assert (backward["holds"], backward["words"]) == (False, ["and moved to Lisbon"])
    shown = cli("predict", *BITES, "--explain")
    assert "Fails: the first sentence contradicts the second" in shown
    assert "in the second: postman | dog" in shown


def test_a_direction_fails_just_when_the_pair_is_no_paraphrase():
    detector = Detector.load("general")
    pairs = pd.read_csv(SAMPLES / "english-test.tsv", sep="\t")[:12]
    explained = map(detector.explain, pairs["sentence1"], pairs["sentence2"])
    assert [a.holds and b.holds for a, b in explained] == detector.predict(pairs).tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("वह कल घर आया था।", "Devanagari"),
        ("Der Hund hat gestern den Briefträger gebissen.", "language 'de'"),
        ("?!", "no words"),
        ("Sheep jump over it. " * 150, "paraphrase compare"),
    ],
)
def test_text_that_it_cannot_read_is_refused(cli, text, message):
    assert message in cli("predict", text, BITES[0], fails=True)


def test_a_file_keeps_its_order(cli):
    pd.DataFrame(CASES[3:7], columns=["sentence1", "sentence2", "label"]).to_csv("pairs.csv")
    rows = read_csv(cli("predict", "--input", "pairs.csv"))
    assert [row["predicted"] for row in rows] == ["1", "1", "0", "0"]
    assert "general" in cli.output.err


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not fork by default.")
def test_it_works_after_a_fork_and_under_another_default_type():
    code = f"""
import multiprocessing, torch
from paraphrase import Detector
torch.set_num_threads(2)
torch.set_default_dtype(torch.float64)
def verdicts(_=None):
    return Detector.load().predict([{BITES}, {ADDED}]).tolist()
print(verdicts(), torch.get_num_threads())
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(verdicts).get(120))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[0, 0] 2\n[0, 0]\n"


def test_a_slip_in_the_parameters_does_not_change_the_detector():
    Path("params.yaml").write_text("corpus: [")
    assert locate(None) is None
    Path("data/detectors").mkdir(parents=True)
    Path("data/detectors/exp4.zip").touch()
    with pytest.raises(ValueError, match="not valid YAML"):
        locate(None)


def test_predict_imports_only_what_it_needs():
    code = (
        "import sys; from paraphrase.cli.main import app; "
        f"app(['predict', *{BITES}], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "torch" in loaded
    assert not {"transformers", "sklearn", "pandas", "spacy", "scipy"} & set(loaded)


@pytest.mark.parametrize(
    ("params", "own"),
    [
        ("corpus: {train: a.csv, test: b.csv}\nexperiments: {exp4: {families: [lexical]}}", True),
        ("experiments: {exp4: {corpus: {file: a.csv}}}", True),
        ("corpus: {name: msrp}\nexperiments: {exp4: {families: [lexical]}}", False),
        ("experiments: {exp4: {families: [lexical]}}", False),
        ("experiments: {exp4: {extends: b}, b: {corpus: {file: a.csv}}}", True),
        ("experiments: [another program's]", False),
    ],
)
def test_the_default_is_exp4_only_on_a_corpus_of_the_users(params, own):
    Path("params.yaml").write_text(params)
    Path("data/detectors").mkdir(parents=True)
    Path("data/detectors/exp4.zip").touch()
    assert locate(None) == (Path("data/detectors/exp4.zip") if own else None)
    assert locate("general") is None
    if own:
        shutil.rmtree("data")
        with pytest.raises(ValueError, match="dvc repro"):
            locate(None)
