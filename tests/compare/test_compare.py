import pandas as pd
import pytest
from projects import SAMPLES, read_csv

from paraphrase.compare.matching import split_sentences

TRAIN = pd.read_csv(SAMPLES / "english-train.tsv", sep="\t").query("label == 1")
UNRELATED = """Fold the egg whites gently into the batter. Bake until a skewer comes out clean.
A prime number has exactly two divisors. The knight is the only chess piece that can jump."""


@pytest.fixture
def compare(cli, english, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(source, suspect, *options, model="exp4", **more):
        for name, text in (("source.txt", source), ("suspect.txt", suspect)):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli(
            "compare",
            "source.txt",
            "suspect.txt",
            "--model",
            english.detector(model),
            *options,
            **more,
        )

    return call


def test_sentences_survive_wrapping_abbreviations_and_dandas():
    text = "A title\n\nDr. Rao paid 3.5 dollars\nfor it. He left.\n \n***\n\nवह आया। वह गया।"
    assert split_sentences(text, "x") == [
        *("A title", "Dr. Rao paid 3.5 dollars for it.", "He left.", "वह आया।", "वह गया।")
    ]


def test_paraphrases_are_found_among_other_sentences(compare, tmp_path):
    source = "\ufeff" + "\r\n".join(TRAIN["sentence1"][:10])
    suspect = " ".join([UNRELATED, "Use <b>x</b> here, he said.", *TRAIN["sentence2"].iloc[[7, 1]]])
    rows = read_csv(compare(source, suspect))
    assert [(row["suspect"], row["source"]) for row in rows] == [("6", "8"), ("7", "2")]
    page = (tmp_path / "comparison.html").read_text()
    assert page.count("<mark") == 4
    assert "&lt;b&gt;x&lt;/b&gt;" in page


@pytest.mark.parametrize("model", ["exp4", "exp6", "exp7", "exp8"])
def test_unrelated_documents_give_no_matches(compare, tmp_path, model):
    (tmp_path / "comparison.html").write_text("earlier")
    assert read_csv(compare(" ".join(TRAIN["sentence1"][:20]), UNRELATED, model=model)) == []
    assert (tmp_path / "comparison.html").read_text() == "earlier"
    assert "0 of 4" in (tmp_path / "comparison-2.html").read_text()


@pytest.mark.parametrize(
    ("suspect", "options", "message"),
    [
        ("café au lait".encode("cp1252"), [], "--encoding"),
        (" \n", [], "suspect.txt holds no text"),
        ("word " * 1100, [], "the limit is 5,000"),
        ("वह कल घर आया था।", [], "Devanagari"),
        (UNRELATED, ["--html", "source.txt"], "would overwrite"),
    ],
)
def test_bad_input_is_named(compare, suspect, options, message):
    assert message in compare(UNRELATED, suspect, *options, fails=True)
