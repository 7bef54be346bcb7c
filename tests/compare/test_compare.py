import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from projects import SAMPLES, read_csv

from paraphrase import Detector, compare_documents
from paraphrase.compare import comparison, shortlist

TRAIN = pd.read_csv(SAMPLES / "english-train.tsv", sep="\t").query("label == 1")
UNRELATED = """Fold the egg whites gently into the batter. Bake until a skewer comes out clean.
A prime number has exactly two divisors. The knight is the only chess piece that can jump."""
SOURCE = """The council approved the new bridge on Monday. It will cost forty million pounds.
Residents had asked for a crossing since the flood of 2009, which destroyed the old one."""
REWORDED = "On Monday, councillors gave the go-ahead for a new bridge."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(**texts):
    for name, text in texts.items():
        path = Path(name.replace("_", "/") + ".txt")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.fixture
def compare(cli):
    def call(source, suspect, *options, **more):
        write(source=source, suspect=suspect)
        return cli("compare", "source.txt", "suspect.txt", *options, **more)

    return call


def test_a_trained_detector_finds_paraphrases_among_other_sentences(compare, english):
    source = "\ufeff" + "\r\n".join(TRAIN["sentence1"][:10])
    suspect = " ".join([UNRELATED, "Use <b>x</b> here, he said.", *TRAIN["sentence2"].iloc[[7, 1]]])
    rows = read_csv(compare(source, suspect, "--model", english.detector("exp4")))
    assert {(row["suspect"], row["source"]) for row in rows} == {("6", "8"), ("7", "2")}
    assert "&lt;b&gt;x&lt;/b&gt;" in Path("comparison.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("probability", "least", "count"), [(0.9, 0.5, 1), (0.9, -1, 5), (0.1, -1, 0)]
)
def test_a_match_needs_both_the_shortlist_and_the_detector(
    compare, english, monkeypatch, probability, least, count
):
    def verdicts(detector, pairs):
        return np.tile([1 - probability, probability], (len(pairs), 1))

    monkeypatch.setattr(Detector, "predict_proba", verdicts)
    Path("comparison.html").write_text("earlier")
    options = "--min-similarity", least, "--model", english.detector("exp4")
    assert len(read_csv(compare(SOURCE, f"{UNRELATED} {REWORDED}", *options))) == count
    assert Path("comparison.html").read_text() == "earlier"
    assert Path("comparison-2.html").read_text("utf-8").count('class="sides match"') == count


@pytest.mark.parametrize(
    ("suspect", "sources"),
    [
        (REWORDED, ["1"]),
        ("A flood in 2009 wrecked the earlier crossing.", ["3"]),
        ("A new bridge costing £40 million was approved.", ["1"]),
        ("On Monday, the new bridge was rejected by councillors.", []),
        ("The council will build a new school next to the bridge.", []),
    ],
    ids=["reworded", "shortened", "joined", "denied", "same topic"],
)
def test_general_accepts_what_the_source_implies(compare, suspect, sources):
    rows = read_csv(compare(SOURCE, suspect))
    assert [(row["kind"], row["source"]) for row in rows] == [("reworded", n) for n in sources]


def test_a_far_rewording_counts_only_beside_another_match(compare):
    def found(suspect):
        rows = read_csv(compare(SOURCE, suspect, "--min-similarity", 0.9))
        return [row["kind"] for row in rows]

    copied = "It will cost forty million pounds."
    assert found(REWORDED) == []
    assert found(f"{REWORDED} {copied}") == ["reworded", "verbatim"]
    assert found(f"{copied} {REWORDED}") == ["verbatim"]


def test_folders_are_ranked_and_a_bad_file_stops_nothing(cli, monkeypatch):
    write(in_bridge=SOURCE, in_film=" ".join(TRAIN["sentence1"][:5]))
    half = f"It will cost forty million pounds. {REWORDED} Bake it slowly tonight."
    write(out_honest=UNRELATED, out_half=half, out_copy=SOURCE.encode("utf-16"), out_empty="")
    write(out_hindi="वह कल शाम घर आया था।")
    Path("out/broken.pdf").write_text("no PDF")
    read, original = [], comparison.read_text
    monkeypatch.setattr(
        comparison, "read_text", lambda path, *a, **k: read.append(path) or original(path, *a, **k)
    )
    cli("compare", "in", "out", "--summary", "ranks.csv")
    assert len(read) == len(set(read)) == 8

    table = pd.read_csv("ranks.csv")
    assert list(table) == ["suspect", "source", "verbatim", "reworded", "score"]
    assert [Path(name).stem for name in table["suspect"]] == ["copy", "half", "hindi", "honest"]
    assert list(map(Path, table["source"][:2])) == [Path("in/bridge.txt")] * 2
    shares = table[["verbatim", "reworded", "score"]][:3].to_numpy()
    assert shares == pytest.approx(np.array([[21, 0, 21], [6, 11, 17], [0, 0, 0]]) / 21, abs=1e-4)
    page = Path("comparison.html").read_text("utf-8")
    assert page.index("copy.txt") < page.index("half.txt") < page.index("<section>")
    for name in ("broken.pdf", "empty.txt", "hindi.txt"):
        assert name in cli.output.err
        assert name in page
    pd.testing.assert_frame_equal(compare_documents("in", "out").summary, table)


def test_in_one_folder_a_file_is_not_its_own_source():
    write(all_a=SOURCE, all_b=SOURCE, all_c=UNRELATED)
    rows = compare_documents("all", "all").summary
    found = [(Path(a).stem, Path(b).stem, score) for a, b, *_, score in rows.to_numpy()]
    assert found[:2] == [("a", "b", 1), ("b", "a", 1)]
    assert found[2][::2] == ("c", 0)


def test_the_source_is_no_suspect_and_no_submission_is_overwritten(cli):
    write(all_source=SOURCE, all_copy=SOURCE)
    Path("all/essay.odt").write_text("an essay")
    for _ in range(2):
        cli("compare", "all/source.txt", "all", "--summary", "all/r.csv", "--html", "all/r.html")
        assert list(map(Path, pd.read_csv("all/r.csv")["suspect"])) == [Path("all/copy.txt")]
    options = "--summary", "all/essay.odt"
    assert "would overwrite" in cli("compare", "all/source.txt", "all", *options, fails=True)


def test_among_many_sources_shared_words_pick_the_right_one(monkeypatch):
    monkeypatch.setattr(shortlist, "ALL_UP_TO", 5)
    write(suspect=REWORDED, in_x=SOURCE)
    write(**{f"in_{n}": " ".join(TRAIN["sentence1"][3 * n : 3 * n + 3]) for n in range(8)})
    [match] = compare_documents("in", "suspect.txt").matches.itertuples()
    assert (Path(match.source_file).stem, match.source) == ("x", 1)


def test_a_copy_is_found_in_a_language_that_the_detector_cannot_read(compare):
    text = "वह कल शाम घर आया था। उसने खाना खाया और सो गया।"
    assert [row["kind"] for row in read_csv(compare(text, text))] == ["verbatim"] * 2


def test_text_and_names_stay_text(cli):
    text = "=1+1 is <script>alert(1)</script> what the long line says here"
    write(source=text)
    shutil.copy("source.txt", "=a&b.txt")
    [row] = read_csv(cli("compare", "source.txt", "=a&b.txt", "--summary", "ranks.csv"))
    assert row["suspect_text"] == f"'{text}"
    assert pd.read_csv("ranks.csv")["suspect"][0] == "'=a&b.txt"
    page = Path("comparison.html").read_text("utf-8")
    assert "<script" not in page
    assert "=a&amp;b.txt" in page


@pytest.mark.parametrize(
    ("suspect", "options", "message"),
    [
        ("café au lait".encode("cp1252"), ["--encoding", "utf-8"], "--encoding"),
        (UNRELATED, ["--encoding", "rot13"], "not a text encoding"),
        (" \n", [], "holds no text"),
        ("वह कल घर आया था।", [], "Devanagari"),
        (UNRELATED, ["--html", "source.txt"], "would overwrite"),
        (UNRELATED, ["--summary", "suspect.txt"], "would overwrite"),
        (UNRELATED, ["--summary", "no/ranks.csv"], "a folder that exists"),
    ],
)
def test_bad_input_is_named(compare, suspect, options, message):
    assert message in compare(UNRELATED, suspect, *options, fails=True)


def test_the_shortlist_needs_an_encoder_that_reads_the_text(compare, english):
    source = "Maktaba inafunguliwa saa ngapi mwishoni mwa wiki?"
    suspect = "Mwishoni mwa juma maktaba hufunguliwa wakati gani?"
    options = "--model", english.detector("exp1")
    assert "Set encoder.model" in compare(source, suspect, *options, fails=True)
