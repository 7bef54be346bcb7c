"""Validation pairs, shares of the training pairs, columns of numbers and files of predictions."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from projects import SAMPLES

from paraphrase.corpus.info import CorpusInfo
from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.predictions import read_predictions
from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import CorpusSettings, ReadSettings
from paraphrase.errors import UserError

TRAIN, TEST = (pd.read_csv(SAMPLES / f"english-{s}.tsv", sep="\t") for s in ("train", "test"))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sample(seed=0, **keys):
    return load_corpus(CorpusSettings(name="sample", **keys), seed)


def test_validation_pairs_leave_training_however_they_are_typed_and_test_pairs_leave_them():
    spaced = TRAIN[:20].rename(columns={"sentence1": "sentence2", "sentence2": "sentence1"})
    spaced["sentence1"] = spaced["sentence1"].str.upper().str.replace(".", " .")
    pd.concat([spaced, TEST[:3]]).drop(columns="id").to_csv("dev.csv", index=False)
    corpus = sample(validation="dev.csv")
    assert (len(corpus.train), len(corpus.validation), len(corpus.test)) == (130, 20, 50)
    assert [tuple(dict(left).values()) for left in corpus.info.left_out] == [
        ("Validation", "also test pairs", 3),
        ("Training", "also validation pairs", 20),
    ]
    whole = sample().info
    assert (corpus.info.name, corpus.info.test_checksum) == ("sample", whole.test_checksum)
    assert corpus.info.checksum != whole.checksum


def test_a_validation_file_does_not_move_the_split_of_one_file():
    TRAIN.to_csv("all.csv", index=False)
    TRAIN[:30].to_csv("dev.csv", index=False)
    plain, held = (
        load_corpus(CorpusSettings(file="all.csv", validation=v), 1) for v in (None, "dev.csv")
    )
    assert held.test.equals(plain.test)
    assert sorted(pd.concat([held.train, held.validation])["id"]) == sorted(plain.train["id"])


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (TEST, "50 of the 50 validation pairs are test pairs too"),
        (TRAIN, "150 of the 150 training pairs are validation pairs too"),
        (TRAIN[:9].drop(columns="label"), "has no labels"),
        (TRAIN[:9].assign(label=[*"ababababa"]), "which no training pair has"),
    ],
)
def test_a_bad_validation_file_is_named(pairs, message):
    pairs.to_csv("dev.csv", index=False)
    with pytest.raises(UserError, match=message):
        sample(validation="dev.csv")


@pytest.mark.parametrize("seed", range(3))
def test_shares_are_nested_and_stratified(seed):
    corpora = [sample(seed, train_share=share) for share in (0.1, 0.3, 0.8, 1)]
    assert all(set(a.train["id"]) < set(b.train["id"]) for a, b in pairwise(corpora))
    counts = TRAIN["label"].value_counts().sort_index()
    assert list(corpora[1].info.train_counts.values()) == [-(-3 * n // 10) for n in counts]
    assert len({corpus.info.test_checksum for corpus in corpora}) == 1
    assert not corpora[0].train.equals(sample(seed + 1, train_share=0.1).train)


def numbers(*cells, name="LLM score", **settings):
    rows = [f"One {n};Two {n};{n % 2};{cell}" for n, cell in enumerate(cells)]
    Path("p.csv").write_text("\n".join(["sentence1;sentence2;label;llm_score", *rows]))
    return read_pairs("p.csv", ReadSettings(**settings), numbers=[name]).pairs[name].tolist()


def test_columns_are_read_as_people_write_numbers():
    assert numbers("0,5", " -2 ", "1e-3", "TRUE", "no", "40%") == [0.5, -2, 0.001, 1, 0, 0.4]


def test_a_comma_that_could_mark_thousands_is_not_guessed():
    assert numbers("0,125", "1,005") == [0.125, 1.005]
    assert numbers("1,250.5", "-1.250,5", "1\xa0250,5") == [1250.5, -1250.5, 1250.5]
    with pytest.raises(UserError, match=r"line 3: .* '1,005', where the comma could mark"):
        numbers("998", "1,005")


@pytest.mark.parametrize("cell", ["", "NA", "nan", "inf", "1e99", "high"])
def test_a_bad_number_names_its_line_and_is_never_skipped(cell):
    with pytest.raises(UserError, match=r"p.csv, line 3: LLM score is .* not a finite number"):
        numbers("1", cell, "2", "3", skip_bad_rows=True)


def test_a_missing_column_and_the_labels_are_refused():
    with pytest.raises(UserError, match=r"no column is 'llm'.* 'llm_score'"):
        numbers("1", "2", name="llm")
    with pytest.raises(UserError, match="holds the labels"):
        numbers("1", "2", name="Label")


def rival(text, classes=("0", "1"), positive="1", name="r.csv"):
    Path(name).write_text(text, "utf-8")
    corpus = CorpusInfo.model_construct(classes=list(classes), positive=positive)
    return read_predictions(Path(name), ["007", "b", "c"], corpus)


@pytest.mark.parametrize(
    "text",
    [
        "id,probability\nc,0.5\n007,0.9\nb,0.2\n",
        "\ufeffMy run\n\nProbability;ID\r\n0,9;007\r\n\r\n20%;b\r\n.5; c \r\n",
        ",id,label,predicted,probability\n0,007,0,True,0.9\n1,b,0,no,0.2\n2,c,0,1.0,0.5\n",
        '[{"id": "007", "probability": 0.9}, {"id": "b", "probability": 0.2},'
        '{"id": "c", "probability": 0.5}]',
    ],
)
def test_predictions_are_joined_by_id(text):
    answers, chances = rival(text, name="r.json" if text[0] == "[" else "r.csv")
    assert answers.tolist() == [1, 0, 1]
    assert chances == pytest.approx(np.array([[0.1, 0.9], [0.8, 0.2], [0.5, 0.5]]))


def test_what_a_rival_does_not_give_is_not_made_up():
    answers, chances = rival("id,predicted\n007,p\nb,SP\nc,NP", ["NP", "P", "SP"], "P")
    assert (answers.tolist(), np.isnan(chances).all()) == ([1, 2, 0], True)
    answers, _ = rival("id,probability\n007,0.9\nb,0.1\nc,0", ["dup", "other"], "dup")
    assert answers.tolist() == [0, 1, 1]
    with pytest.raises(UserError, match="with 3 classes, it needs a column `predicted`"):
        rival("id,probability\n007,0.9\nb,0.1\nc,0", ["NP", "P", "SP"], "P")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,predicted\n007,1\nb,0", "1 of the 3 test pairs are missing, such as the id 'c'"),
        ("id,predicted\n7,1\nb,0\nc,1", "line 2: the id '7' is extra"),
        ("id,predicted\n007,1\nb,0\nb,0\nc,1", "line 4: the id 'b' is repeated"),
        ("id,predicted\n007,1\nb,maybe\nc,1", "line 3: 'maybe' is none of the classes 0, 1"),
        ("id,predicted\n007,1\nb,\nc,1", "line 3: '' is none of the classes"),
        ("id,probability\n007,90\nb,0\nc,1", "line 2: the probability '90' is no number from 0"),
        ("id,probability\n007,0,9\nb,0\nc,1", "line 2: the row does not have the columns"),
        ("id,predicted,probability\n007,1,0.8\nb,0,0.97\nc,1,0.99", "like the confidence"),
        ("id,answer\n007,1\nb,0\nc,1", "needs a header with one column `id`"),
        ("007,1\nb,0\nc,1", "needs a header with one column `id`"),
        ("predicted\n1\n0\n1", "needs a header with one column `id`"),
    ],
)
def test_bad_predictions_are_named(text, message):
    with pytest.raises(UserError, match=f"r.csv: .*{message}"):
        rival(text)
