"""Each study's committed parameters, cut down to size, on the sample pipelines."""

import json
import shutil
from types import SimpleNamespace

import pytest
from projects import REPO, read_csv
from ruamel.yaml import YAML

from paraphrase.reporting.run import Run
from paraphrase.stages import transfer
from paraphrase.studies import (
    ablations,
    ablations_report,
    augmentation,
    augmentation_report,
    hindi_report,
    seeds,
    seeds_report,
)


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def prepare(name):
        params = YAML(typ="safe").load(REPO / "experiments" / name / "params.yaml")
        params["report"]["resamples"] = 200
        return params | {"runtime": {"workers": 1}}

    return prepare


def save(params):
    with open("params.yaml", "w") as file:  # noqa: PTH123
        YAML().dump(params, file)


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text())


def test_ablations(study, english, tmp_path):
    params = study("ablations")
    for ablation in params["ablations"].values():
        ablation |= {"pipeline": str(english.folder), "classifiers": ["logistic_regression"]}
    save(params)
    for name in params["ablations"]:
        ablations.main(name)
    ablations_report.main("out")
    found = {name: scores["cv_accuracy"] for name, scores in metrics(tmp_path / "out").items()}
    assert len(found) == 13 + 14
    summary = json.loads((english.folder / "data/results/exp1/summary.json").read_text())
    expected = summary["classifiers"]["logistic_regression"]["cv_accuracy"]
    assert found["preprocessing_unchanged"] == pytest.approx(expected, abs=1e-3)
    assert (
        found["preprocessing_accents_to_ascii_off"] != found["preprocessing_remove_stop_words_on"]
    )


def test_seeds_repeat_the_pipeline_under_its_own_seed(study, english, tmp_path):
    params = study("seeds")
    params["study"] = {"pipeline": str(english.folder), "seeds": [42, 1], "experiments": ["exp3"]}
    save(params)
    seeds.main("exp3")
    seeds_report.main("out")
    same, other = (
        read_csv((tmp_path / f"out/predictions/exp3_seed{n}.csv").read_text()) for n in (42, 1)
    )
    assert same == english.predictions("exp3") != other
    assert (
        sum(int(row["exp3"]) for row in read_csv((tmp_path / "out/tables/voters.csv").read_text()))
        == 6
    )


def test_leaky_folds_inflate_cross_validation_and_are_labelled(study, english, tmp_path):
    params = study("augmentation")
    params["study"] |= {"pipeline": str(english.folder), "classifiers": ["knn"]}
    params["variants"] = {n: params["variants"][n] for n in ("none", "copies_2", "leaky_copies_2")}
    save(params)
    for name in params["variants"]:
        augmentation.main(name)
    augmentation_report.main("out")
    found = metrics(tmp_path / "out")
    assert found["leaky_copies_2"]["cv_accuracy"] > found["copies_2"]["cv_accuracy"]
    assert "wrong on purpose" in (tmp_path / "out/README.md").read_text()


def test_the_hindi_report_holds_its_ablations(study, hindi, tmp_path):
    params = study("hindi")
    params["ablations"] = {"task2": params["ablations"]["task2"] | {"pipeline": str(hindi.folder)}}
    save(params)
    synonyms = hindi.folder / "data/raw/all.hindi"
    synonyms.write_text("1\tकिताब,पुस्तक\t-\tnoun\n", encoding="utf-8")
    ablations.main("task2")
    synonyms.unlink()
    hindi_report.main("out", str(hindi.folder))
    assert list(metrics(tmp_path / "out")) == ["task2", "task2_plus"]
    assert len(read_csv((tmp_path / "out/tables/ablation_task2.csv").read_text())) == 7


def test_pipelines_on_one_corpus_are_reported_together():
    def run(checksum, name):
        return Run(SimpleNamespace(checksum=checksum), {name: None}, None, {name: None}, 0)

    first, second = hindi_report.by_corpus([run("x", "a"), run("y", "b"), run("x", "c")])
    assert (list(first.results), list(first.shap)) == (["a", "c"], ["c"])
    assert list(second.results) == ["b"]


def test_a_transferred_detector_is_matched_by_its_paraphrase_class(study, english, tmp_path):
    import pandas as pd

    shutil.copytree(english.folder / "data/corpus", tmp_path / "data/corpus")
    info = json.loads((tmp_path / "data/corpus/info.json").read_text())
    info |= {"classes": ["duplicate", "other"], "positive": "duplicate"}
    (tmp_path / "data/corpus/info.json").write_text(json.dumps(info))
    save({"transfer": {"moved": str(english.detector("exp1"))}})
    transfer.main("moved")
    found = pd.read_parquet(tmp_path / "data/results/moved/test.parquet")["p:duplicate"]
    expected = [float(row["probability"]) for row in english.predictions("exp1")]
    assert found.tolist() == pytest.approx(expected, abs=1e-5)
