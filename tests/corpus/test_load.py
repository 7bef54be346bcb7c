import itertools
import random
import subprocess
import sys

import pandas as pd
import pytest
from pydantic import ValidationError

from paraphrase.corpus.identity import checksum
from paraphrase.corpus.known import KNOWN
from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import CorpusSettings
from paraphrase.corpus.split import split
from paraphrase.errors import UserError

SERIAL = itertools.count()
BOTH = "text1\ttext2\tlabel\nOn both.\tOn each.\t1\n"


def load(seed=0, **given):
    given = {key: str(v) if key in ("train", "test", "file") else v for key, v in given.items()}
    return load_corpus(CorpusSettings(**given), seed)


def table(labels, ids=None):
    """No two tables share a pair."""
    rows = zip(ids or range(len(labels)), labels, strict=True)
    return "id\ttext1\ttext2\tlabel\n" + "".join(
        f"{pair_id}\tLeft {n}.\tRight {next(SERIAL)}.\t{label}\n"
        for n, (pair_id, label) in enumerate(rows)
    )


def sentences(pairs):
    return {text.lower().strip() for text in (*pairs["sentence1"], *pairs["sentence2"])}


@pytest.mark.parametrize(
    ("name", "sizes", "classes", "positive"),
    [("sample", (150, 50), ["0", "1"], "1"), ("sample-hindi", (75, 30), ["NP", "P", "SP"], "P")],
)
def test_samples(name, sizes, classes, positive):
    corpus = load(name=name)
    info = corpus.info
    assert (info.name, info.classes, info.positive) == (name, classes, positive)
    assert (info.n_train, info.n_test) == (len(corpus.train), len(corpus.test)) == sizes
    assert "model-written and model-labelled" in info.title
    assert len(sentences(pd.concat([corpus.train, corpus.test]))) == 2 * sum(sizes)
    assert not info.from_msrp


def test_a_copy_in_another_format_is_the_same_corpus(tmp_path):
    sample = load(name="sample")
    paths = {"train": tmp_path / "a.parquet", "test": tmp_path / "b.csv"}
    sample.train.to_parquet(paths["train"])
    sample.test.to_csv(paths["test"])
    assert load(**paths).info == sample.info
    sample.test[1:].to_csv(paths["test"])
    edited = load(**paths).info
    assert (edited.name, edited.title) == ("custom", "a.parquet and b.csv")
    assert edited.checksum != sample.info.checksum


@pytest.mark.parametrize(
    ("train", "test", "expected"),
    [
        (["yes", "no"], ["1.0", "0"], ["1", "0"]),
        (["TRUE", "FALSE"], ["true", "false"], ["1", "0"]),
        (["Paraphrase", "Other"], ["paraphrase ", "OTHER"], ["Paraphrase", "Other"]),
        (["yes", "no", "maybe"], ["Yes", "No"], ["yes", "no"]),
    ],
)
def test_labels_spelt_differently_agree(write, train, test, expected):
    corpus = load(train=write(table(train), "a.tsv"), test=write(table(test), "b.tsv"))
    assert corpus.test["label"].tolist() == expected
    assert corpus.info.positive == expected[0]


@pytest.mark.parametrize(
    ("train", "test", "message"),
    [
        (table("11"), table("10"), r"a\.tsv has a single class"),
        (table("10"), table("00"), r"b\.tsv has a single class"),
        (table("10"), table(["P", "NP"]), r"b\.tsv has the class 'P', which no training pair has"),
        (table("10", ids="77"), table("10"), r"a\.tsv has duplicate ids, such as '7'"),
        (table("10"), table([-1, -1]), r"b\.tsv has no labels"),
        ("text1\ttext2\na\tb\n", table("10"), r"a\.tsv has no labels"),
        (table("ab"), table("ab"), r"corpus\.positive"),
    ],
)
def test_refusals(write, train, test, message):
    with pytest.raises(UserError, match=message):
        load(train=write(train, "a.tsv"), test=write(test, "b.tsv"))


def test_one_file_is_split_by_the_seed_and_not_by_labels(write):
    path = write(table("10" * 20))
    corpus = load(file=path, test_share=0.25)
    assert (corpus.info.n_train, corpus.info.n_test) == (30, 10)
    assert not load(1, file=path, test_share=0.25).test["id"].equals(corpus.test["id"])
    flipped = load(file=write(table("01" * 20), "flipped.tsv"), test_share=0.25)
    assert flipped.test["id"].equals(corpus.test["id"])


@pytest.mark.parametrize("seed", range(10))
def test_no_sentence_is_on_both_sides(seed):
    pick = random.Random(seed)
    texts = [pick.choice(["text {}", "Text {} "]).format(pick.randrange(300)) for _ in range(200)]
    pairs = pd.DataFrame({"id": range(100), "sentence1": texts[:100], "sentence2": texts[100:]})
    train, test = split(pairs, 0.3, seed)
    assert sentences(train).isdisjoint(sentences(test))
    assert sorted([*train["id"], *test["id"]]) == list(range(100))
    assert len(test) == 30
    assert test["id"].is_monotonic_increasing


def test_a_file_that_cannot_be_split(write):
    chain = "".join(f"s{n}\ts{n + 1}\t{n % 2}\n" for n in range(20))
    with pytest.raises(UserError, match="linked by shared sentences has 20"):
        load(file=write("text1\ttext2\tlabel\n" + chain))
    with pytest.raises(UserError, match="without a class"):
        load(file=write(table("101")))


@pytest.mark.parametrize(
    "given",
    [
        {"name": "msrp", "file": "a"},
        {"train": "a"},
        {"file": "a", "train": "b", "test": "c"},
        {"name": "mrpc"},
        {"read": {"sheet": "a"}},
        {"file": "a", "test_share": 1},
        {"file": "a", "read": {"encoding": "base64"}},
        {"file": "a", "read": {"delimiter": "::"}},
    ],
)
def test_invalid_settings(given):
    with pytest.raises(ValidationError):
        CorpusSettings(**given)


def test_listing_files_needs_no_heavy_library():
    code = (
        "import sys, paraphrase.cli.inspect, paraphrase.corpus.limits\n"
        "from paraphrase.corpus.settings import CorpusSettings\n"
        "print(CorpusSettings(folders=[]).files(), {'pandas', 'numpy', 'pooch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[] set()\n"


def test_test_pairs_leave_the_training_set_in_any_order_and_spelling(write):
    train = "It rained.\tRain fell.\t1\n“Go”\tLeave now\t0\nIt rained.\tRain fell.\t0\n"
    test = 'rain fell\tIT  RAINED!\t1\n"Go"\tLea\xadve now.\t1\nIt rained.\tSun shone.\t0\n'
    paths = (
        write(
            table("1010") + "".join(f"x{n}\t{row}\n" for n, row in enumerate(train.splitlines())),
            "a.tsv",
        ),
        write(test, "b.tsv"),
    )
    corpus = load(train=paths[0], test=paths[1])
    assert corpus.train["id"].tolist() == ["0", "1", "2", "3"]
    info = corpus.info
    assert (info.n_train, info.n_test, info.seen_in_training) == (4, 3, 2)
    assert info.read == {"Training": 7, "Test": 3}
    assert [tuple(dict(left).values()) for left in info.left_out] == [
        ("Training", "also test pairs", 3)
    ]


def test_one_file_on_both_sides_is_refused(write):
    path = write(table("10" * 20))
    with pytest.raises(
        UserError, match=r"40 of the 40 training pairs are test pairs too.*corpus\.file"
    ):
        load(train=path, test=path)


def test_a_known_corpus_keeps_its_split_and_counts_the_pairs_on_both_sides(write, monkeypatch):
    paths = {
        "train": write(BOTH + "a\tb\t0\nc\td\t1\n", "a.tsv"),
        "test": write(BOTH + "e\tf\t0\n", "b.tsv"),
    }
    whole = checksum(*(read_pairs(path).pairs for path in paths.values()))
    monkeypatch.setitem(KNOWN, "sample", KNOWN["sample"]._replace(checksum=whole))
    info = load(**paths).info
    assert (info.name, info.n_train, info.seen_in_training, info.left_out) == ("sample", 3, 1, [])


def test_the_majority_is_the_training_sets(write):
    info = load(train=write(table("0001"), "a.tsv"), test=write(table("0111"), "b.tsv")).info
    assert (info.train_counts, info.majority, info.positive) == ({"0": 3, "1": 1}, "0", "1")


def test_every_row_is_accounted_for(write):
    path = write(table([0.5, 4.5, 2.5, "NA", 5, 1] * 10) + "x\t \tb\t5\n")
    read = {"thresholds": 3, "leave_out": ["2..3", "NA"], "skip_bad_rows": True}
    info = load(file=path, read=read).info
    reasons = {left.reason: left.pairs for left in info.left_out}
    assert reasons == {"bad rows": 1, "labelled “2.5”": 10, "labelled “NA”": 10}
    assert (info.read, info.n_train + info.n_test) == ({"All": 61}, 40)


def test_the_highest_band_of_scores_is_the_paraphrase(write):
    info = load(file=write(table([0.5, 2.5, 4.5] * 10)), read={"thresholds": [4, 2]}).info
    assert (info.classes, info.positive) == (["0", "1", "2"], "2")


def test_a_misspelt_rule_is_refused(write):
    path = write(table(["P", "NP", "SP"] * 10))
    with pytest.raises(UserError, match=r"no pair has the label 'PS'"):
        load(file=path, read={"leave_out": ["PS"]})


@pytest.mark.parametrize(
    ("name", "read", "used", "paraphrases"),
    [
        ("parade", (7550, 1357), (None, 1357), 650),
        ("pan-pairs", (10000, 3000), (None, 3000), 1500),
        ("pit2015", (4727, 972), (4142, 838), 175),
    ],
)
def test_published_corpora_need_no_converter(corpora, name, read, used, paraphrases):
    votes = {1: ["(3, 2)", "(4, 1)", "(5, 0)", 4, 5], 0: ["(1, 4)", "(0, 5)", "0..2"]}
    columns = {"sentence1": 3, "sentence2": 4, "label": 5}
    ends = "_s1.txt", "_s2.txt", ".labels"
    files, options = {
        "parade": ([["PARADE_train.txt"], ["PARADE_test.txt"]], {}),
        "pan-pairs": ([[f"pan-{s}{end}" for end in ends] for s in ("train", "test")], {}),
        "pit2015": (
            [["dev.data"], ["test.data"]],
            columns | {"merge": votes, "leave_out": ["(2,3)", 3]},
        ),
    }[name]
    train, test = ([str(corpora / name / file) for file in source] for source in files)
    corpus = load_corpus(CorpusSettings(train=train, test=test, read=options), 0)
    info = corpus.info
    lost = [
        sum(left.pairs for left in info.left_out if left.file == f) for f in ("Training", "Test")
    ]
    assert (info.n_train + lost[0], info.n_test + lost[1]) == read
    assert (used[0] and info.n_train, info.n_test) == used
    assert (corpus.test["label"] == info.positive).sum() == paraphrases
