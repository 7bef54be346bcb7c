import json

import pytest
from projects import SAMPLES, read_csv

from paraphrase.features.lexical import Lexical

A, B = "The lawyer spoke to the press on Monday.", "On Monday the attorney talked to reporters."


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_features_are_csv_with_ids_as_text(cli, tmp_path):
    (tmp_path / "p.csv").write_text("ID;Text A;Text B\n007;a b c;a b d\n\n=1+1;Stop;Stop\n")
    rows = read_csv(cli("features", "p.csv", "--family", "lexical"))
    assert list(rows[0]) == ["id", *Lexical().features()]
    assert [(r["id"], float(r["jaccard_1gram"])) for r in rows] == [("007", 0.5), ("'=1+1", 1)]
    assert "'lexical'" in cli("features", "p.csv", "--family", "lexicl", fails=True)
    assert "learn from labels" in cli("features", "p.csv", "--family", "tfkld", fails=True)


def test_predict_a_pair(cli, english, monkeypatch):
    monkeypatch.chdir(english.folder)
    verdict = json.loads(cli("predict", A, B, "--json", "--explain", "--model", "exp4"))
    assert verdict["predicted"] == verdict["paraphrase"] == (verdict["probability"] > 0.5)
    text = cli("predict", A, B, "--explain", "--model", "exp4")
    assert f"{verdict['probability']:.3f}" in text.splitlines()[0]
    assert verdict["explanation"][0]["description"] in text
    assert "no features" in cli("predict", A, B, "--explain", "--model", "exp8", fails=True)


def test_predict_a_hindi_pair_in_three_classes(cli, hindi):
    pair = "उसने किताब पढ़ी।", "कल शहर में तेज़ बारिश हुई।"
    verdict = json.loads(cli("predict", *pair, "--json", "--model", hindi.detector("task2")))
    assert verdict["predicted"] == "NP"
    assert verdict["probability"] == verdict["probabilities"]["P"]
    assert sum(verdict["probabilities"].values()) == pytest.approx(1, abs=1e-5)


def test_predict_a_file_keeps_order_and_ids(cli, english, monkeypatch):
    monkeypatch.setattr("paraphrase.cli.predict.BATCH", 16)
    file, model = SAMPLES / "english-test.tsv", english.detector("exp1")
    rows, expected = (
        read_csv(cli("predict", "--input", file, "--model", model)),
        english.predictions("exp1"),
    )
    assert list(rows[0]) == ["id", "predicted", "probability"]
    assert [(r["id"], r["predicted"]) for r in rows] == [
        (r["id"], r["predicted"]) for r in expected
    ]


def test_a_pair_in_another_script_keeps_its_row_and_fails_the_command(cli, english, tmp_path):
    (tmp_path / "p.csv").write_text(f"sentence1,sentence2\nदिन,दान\n{A},{B}\n", encoding="utf-8")
    message = cli("predict", "--input", "p.csv", "--model", english.detector("exp1"), fails=True)
    assert "1 of 2 pairs have no verdict" in message
    assert [bool(row["predicted"]) for row in read_csv(cli.output.out)] == [False, True]


def test_a_bad_row_stops_predict_before_any_output(cli, english, tmp_path):
    (tmp_path / "p.csv").write_text("sentence1,sentence2\n" + "a b,c d\n" * 600 + "a b,\n")
    assert "602" in cli(
        "predict", "--input", "p.csv", "--model", english.detector("exp1"), fails=True
    )
    assert not cli.output.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", A], "Give two sentences"),
        (["predict", A, " "], "The second sentence is empty"),
        (["predict", A, "x" * 5001], "the limit is 5,000"),
        (["predict", A, B, "--model", "exp4"], "Run `dvc repro`"),
        (["predict", A, B, "--input", "p.csv"], "takes no sentences"),
        (["check"], "There is no params.yaml"),
        (["init", "new", "--file", "missing.csv"], "There is no file missing.csv"),
        (["compare", "missing.txt", "missing.txt"], "missing.txt"),
        (["bench", "--step", "wordnt"], "'wordnet'"),
    ],
)
def test_mistakes_get_a_message(cli, arguments, message):
    assert message in cli(*arguments, fails=True)


def test_bench_compares_both_sides(cli, tmp_path):
    params = "corpus: {name: sample}\nexperiments: {a: {families: [mt]}}\nruntime: {workers: 1}"
    (tmp_path / "params.yaml").write_text(params)
    found = json.loads(cli("bench", "--json", "--pairs", 50, "--step", "lexical"))
    assert list(found) == ["lexical"]
    row = found["lexical"]
    assert row["speedup"] == row["baseline_seconds"] / row["seconds"]
    assert row["max_difference"] < 1e-9 < row["peak_mb"]
