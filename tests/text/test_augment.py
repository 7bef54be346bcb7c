import pandas as pd
import pytest

from paraphrase.models.wordnet import load_wordnet
from paraphrase.text.augment import OPERATIONS, augment
from paraphrase.text.settings import AugmentSettings

A = "The quick lawyer bought a large house, and then he sold the old car quite cheaply."
B = "An attorney purchased one big home before selling his ancient automobile."


def table(*rows):
    return pd.DataFrame(rows, columns=["id", "sentence1", "sentence2"])


def changes(operation, rate=0.1):
    settings = AugmentSettings(operations=[operation], copies=30, rate=rate)
    copies = augment(table(("1", A, B)), settings, 0)
    assert copies.operation.tolist() == [operation] * 30
    assert ((copies.sentence1 != A) ^ (copies.sentence2 != B)).all()
    assert 0 < (copies.sentence1 != A).sum() < 30
    return [text.split() for text in copies.sentence1 if text != A]


def test_swap_keeps_the_words():
    assert all(sorted(words) == sorted(A.split()) for words in changes("random_swap"))


@pytest.mark.parametrize(
    ("operation", "rate"),
    [("random_deletion", 0.1), ("random_deletion", 1), ("random_insertion", 0.1)],
)
def test_deletion_and_insertion_keep_the_order(operation, rate):
    for words in changes(operation, rate):
        short, long = (words, A.split()) if operation == "random_deletion" else (A.split(), words)
        remaining = iter(long)
        assert 0 < len(short) < len(long)
        assert all(word in remaining for word in short)


def test_replacement_takes_a_wordnet_synonym_and_keeps_stop_words_and_punctuation():
    settings = AugmentSettings(operations=["synonym_replacement"], copies=20, rate=1)
    copies = augment(table(("1", "The (car).", "12")), settings, 0)
    names = {name for synset in load_wordnet().synsets("car") for name in synset.lemma_names()}
    allowed = {f"The ({name.replace('_', ' ')})." for name in names - {"car"}}
    assert copies.sentence1.nunique() > 1
    assert set(copies.sentence1) <= allowed


def test_a_copy_depends_only_on_seed_source_and_number():
    alone = augment(table(("7", A, B)), AugmentSettings(), 1)
    among = augment(table(("8", B, A), ("7", A, B)), AugmentSettings(copies=20), 1)
    assert among.set_index("id").loc[alone.id].reset_index().equals(alone)
    assert set(among.operation) == set(OPERATIONS)
    assert not augment(table(("7", A, B)), AugmentSettings(), 2).equals(alone)


def test_ids_never_collide():
    ids = ["1", "11", "1#eda1", "1#eda"]
    copies = augment(table(*((i, A, B) for i in ids)), AugmentSettings(copies=12), 0)
    assert copies.id.nunique() == 48


@pytest.mark.parametrize("text", ["2024", "?!", "Yes", "no no", "दिन दान"])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_tiny_sentences_are_never_emptied(text, operation):
    copies = augment(table(("1", text, A)), AugmentSettings(operations=[operation], copies=8), 0)
    assert len(copies) == 8
    assert all(sentence.strip() for sentence in copies.sentence1)


def test_a_pair_that_cannot_change_has_no_copies(capsys):
    copies = augment(table(("1", "2024", "?!")), AugmentSettings(), 0)
    assert copies.empty
    assert list(copies) == ["id", "source", "operation", "sentence1", "sentence2"]
    assert "no copies" in capsys.readouterr().err
