import json
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score

from paraphrase.general.detector import General
from paraphrase.general.study.settings import DATA, HELD_OUT, KNOWN, Study
from paraphrase.general.study.train import _families

STUDY = Path(__file__).parents[2] / "experiments/general"
SOURCE = "The council approved the new bridge on Monday. It will cost forty million pounds."
ANSWERS = {
    "cut": SOURCE,
    "light": "The council approved the new bridge yesterday, to loud cheers.",
    "heavy": "On Monday, councillors gave the go-ahead for a new bridge.",
    "non": "Bake the cake until a skewer comes out clean.",
}


def read(path):
    return pd.read_csv(path, sep="\t", quoting=3, keep_default_na=False)


def test_the_challenge_set_is_balanced_and_shares_nothing_with_the_written_pairs():
    challenge, written = read(STUDY / "challenge.tsv"), pd.concat(map(read, STUDY.glob("pairs/*")))
    assert len(challenge) >= 300
    assert challenge["label"].mean() == 0.5
    for columns in (["topic"], ["sentence1", "sentence2"]):
        assert set(challenge[columns].stack()).isdisjoint(written[columns].stack())


def test_variants_of_a_sentence_share_a_fold():
    texts = ["Ann met Bob in Rome", "Prices fell sharply", "Bob met Ann in Rome .", "It rains"]
    assert _families(pd.Series(texts)).tolist() == [0, 1, 0, 2]


def test_the_stages_make_a_head_whose_verdicts_are_the_reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pairs, tests = read(STUDY / "pairs/short.tsv"), ["paws", "challenge", "msrp", "parade", "pit"]
    for number, name in enumerate(["development", *tests]):
        pairs[4 * number : 4 * number + 4].to_csv(f"{name}.tsv", sep="\t", index=False)
    pairs[24:].sample(64, random_state=0).to_csv("train.tsv", sep="\t", index=False)
    for name, text in (ANSWERS | {"orig_taska": SOURCE}).items():
        Path(f"{name}.txt").write_text(text)
    Path("list.csv").write_text(
        "File,Task,Category\n" + "".join(f"{n}.txt,a,{n}\n" for n in ANSWERS)
    )
    roles = {"train": ["train"], "development": ["development"], "test": tests}
    sets = {role: {n: {"paths": [f"{n}.tsv"]} for n in names} for role, names in roles.items()}
    head = {"file": "head", "units": 8, "members": 2, "epochs": 10, "rate": 0.003, "decay": 0}
    head |= {"dropout": 0, "weights": {}, "near_misses": {"added": 0.1}, "margin": 0}
    study = Study(
        seed=0, sets=sets | {"folders": []}, layers=[11], head=head, answers="list.csv", reports="r"
    )
    DATA.mkdir()
    for stage in ("gather", "read", "train", "score", "answers", "report"):
        import_module(f"paraphrase.general.study.{stage}").run(study)

    detector, balanced = General(Path("head")), []
    for name in ("msrp", "parade", "pit"):
        own, reported = read(f"{name}.tsv"), pd.read_csv(f"r/predictions/{name}.csv")
        found = detector.predict_proba(own)[:, 1]
        assert found == pytest.approx(reported["probability"], abs=1e-3)
        balanced.append(100 * balanced_accuracy_score(own["label"], found > 0.5))
    metrics = json.loads(Path("r/metrics.json").read_text())["general"]
    assert metrics["mean_balanced_accuracy"] == pytest.approx(sum(balanced) / 3, abs=0.01)
    assert metrics["answers_baseline_auc"] == 100

    assert set(pd.read_parquet(KNOWN)["set"]) == {"train", "development"}
    held_out = pd.read_parquet(HELD_OUT)
    found = detector.predict_proba(read("development.tsv"))[:, 1]
    assert found == pytest.approx(held_out["probability"][-4:], abs=0.02)
    assert ((held_out["probability"] > 0.5) == held_out["label"]).mean() > 0.7
