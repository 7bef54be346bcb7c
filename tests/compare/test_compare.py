import numpy as np
import pandas as pd
import pytest
from projects import SAMPLES, read_csv

from paraphrase import Detector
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


@pytest.mark.parametrize(
    ("probability", "least", "sources"),
    [(0.9, 0.5, ["2"]), (0.9, -1, ["any"] * 5), (0.1, -1, [])],
)
def test_a_match_needs_both_the_shortlist_and_the_detector(
    compare, tmp_path, monkeypatch, probability, least, sources
):
    def verdicts(detector, pairs):
        return np.tile([1 - probability, probability], (len(pairs), 1))

    monkeypatch.setattr(Detector, "predict_proba", verdicts)
    (tmp_path / "comparison.html").write_text("earlier")
    suspect = f"{UNRELATED} {TRAIN['sentence2'].iloc[1]}"
    rows = read_csv(compare(" ".join(TRAIN["sentence1"][:5]), suspect, "--min-similarity", least))
    assert [row["source"] if least > 0 else "any" for row in rows] == sources
    assert (tmp_path / "comparison.html").read_text() == "earlier"
    assert f"{len(sources)} of 5" in (tmp_path / "comparison-2.html").read_text()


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


def test_the_shortlist_needs_an_encoder_that_reads_the_text(compare):
    swahili = "Maktaba inafunguliwa saa ngapi mwishoni mwa wiki?"
    assert "Set encoder.model" in compare(swahili, swahili, model="exp1", fails=True)
