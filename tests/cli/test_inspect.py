import json

import pytest
import typer
from typer.testing import CliRunner

from paraphrase.cli.inspect import inspect
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

PAIRS = """My pairs
id;text1;text2;label;notes
a;It rained.;Rain fell.;yes;
b;rain fell.;It  rained.;no;
c;[b]He won.[/b];He lost.;no;
d;She left.;She went.;yes;
d;She left.;She went.;yes;
f;It rose.;It fell.;no;
"""


def run(*arguments):
    app = typer.Typer()
    app.command()(inspect)
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)
    return tmp_path / "pairs.csv"


@pytest.fixture
def other(tmp_path):
    text = "text1,text2\nIt fell.,It rose.\nHe lost.,New.\nNew.,Newer.\n"
    (tmp_path / "other.csv").write_text(text)
    return tmp_path / "other.csv"


def test_json(pairs, other):
    summary = json.loads(run(pairs, other, "--json").stdout)
    preview = summary["preview"]
    assert (summary["rows"], summary["labels"], len(preview)) == (6, {"0": 3, "1": 3}, 5)
    assert preview[0] == {
        "id": "a",
        "sentence1": "It rained.",
        "sentence2": "Rain fell.",
        "label": "1",
    }
    assert (summary["duplicates"], summary["duplicate_ids"], summary["sentences"]) == (2, 1, 8)
    assert (summary["conflicting_labels"], summary["conflicting_ids"]) == (1, ["a", "b"])
    assert (summary["unused_columns"], summary["title_rows"]) == (["notes"], 1)
    assert summary["overlap"] == {
        "rows": 3,
        "same_pairs": 1,
        "pairs_sharing_a_sentence": 2,
        "shared_sentences": 3,
    }


def test_unlabelled(other):
    summary = json.loads(run(other, "--json").stdout)
    assert (summary["labels"], summary["preview"][0]["label"]) == ({}, None)
    assert "none (unlabelled)" in run(other).stdout


def test_text(pairs, other):
    text = " ".join(run(pairs, other).stdout.split())
    for fact in (
        "semicolon-separated",
        "Classes 0: 3 (50.0%), 1: 3 (50.0%)",
        "Conflicting labels 1 (see ids a, b)",
        "share a sentence 2",
        "[b]He won.[/b]",
    ):
        assert fact in text


def test_options_reach_the_reader(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_text("-1~k~Café~Bar\n1~m~~Empty\n", "cp1252")
    options = (
        "--json --no-header --encoding cp1252 --delimiter ~ --quoting none --sentence1 3 "
        "--sentence2 4 --label 1 --id 2 --classes=-1,1 --skip-bad-rows"
    )
    result = run(path, *options.split())
    summary = json.loads(result.stdout)
    assert summary["preview"] == [
        {"id": "k", "sentence1": "Café", "sentence2": "Bar", "label": "-1"}
    ]
    assert summary["skipped"] == 1
    assert "line 2" in result.stderr


def test_every_setting_is_an_option():
    assert set(ReadSettings.model_fields) <= set(inspect.__annotations__)


def test_a_bad_option_is_a_user_error(pairs):
    with pytest.raises(UserError, match=r"^--encoding: 'utf-9' is not a text encoding"):
        run(pairs, "--encoding", "utf-9")
