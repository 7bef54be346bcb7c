"""Easy Data Augmentation (Wei and Zou 2019) for sentence pairs."""

import re
from collections.abc import Callable
from functools import lru_cache
from random import Random

from pandas import DataFrame

from paraphrase.progress import note, progress
from paraphrase.text.settings import AugmentSettings
from paraphrase.text.visible import visible
from paraphrase.text.words import segment

_WORD = re.compile(r"(\W*)([A-Za-z]+(?:-[A-Za-z]+)*)(\W*)")


def augment(pairs: DataFrame, settings: AugmentSettings, seed: int) -> DataFrame:
    """Copies of the pairs, each with one sentence changed by one operation.

    A pair that none of the operations can change has no copies.
    """
    copies = []
    rows = zip(pairs["id"], pairs["sentence1"], pairs["sentence2"], strict=True)
    for source, *sentences in progress(rows, "Augmenting", unit="pair", total=len(pairs)):
        for number in range(1, settings.copies + 1):
            # A text seed goes through SHA-512, so it does not depend on PYTHONHASHSEED.
            if copy := _copy(sentences, settings, Random(f"{seed}:{number}:{source}")):
                copies.append((f"{source}#eda{number}", source, *copy))
    if missing := len(pairs) - len(copies) // settings.copies:
        note(f"No augmentation operation can change {missing} pairs, so they have no copies.")
    columns = ["id", "source", "operation", "sentence1", "sentence2"]
    return DataFrame(copies, columns=columns, dtype=str)


def _copy(sentences: list[str], settings: AugmentSettings, random: Random) -> list[str] | None:
    """The operation and the two sentences. Where a draw cannot apply, the next one is tried."""
    operations = sorted(set(settings.operations))
    for operation in random.sample(operations, len(operations)):
        for side in random.sample((0, 1), 2):
            words = segment(visible(sentences[side])).split()
            changed = OPERATIONS[operation](words, settings.rate, random)
            if changed != words:
                copy = list(sentences)
                copy[side] = " ".join(changed)
                return [operation, *copy]
    return None


def synonym_replacement(words: list[str], rate: float, random: Random) -> list[str]:
    """Replace words other than stop words by synonyms, keeping the punctuation around them."""
    changed = list(words)
    found = _with_synonyms(words)
    for position, match in random.sample(found, min(len(found), _changes(words, rate))):
        before, word, after = match.groups()
        synonym = random.choice(_synonyms(word.lower()))
        if word[0].isupper():
            synonym = synonym[0].upper() + synonym[1:]
        changed[position] = before + synonym + after
    return changed


def random_insertion(words: list[str], rate: float, random: Random) -> list[str]:
    """Insert synonyms of the sentence's words at random places."""
    changed = list(words)
    if found := _with_synonyms(words):
        for _, match in random.choices(found, k=_changes(words, rate)):
            synonym = random.choice(_synonyms(match[2].lower()))
            changed.insert(random.randint(0, len(changed)), synonym)
    return changed


def random_swap(words: list[str], rate: float, random: Random) -> list[str]:
    """Swap two words at a time, and once more whenever the swaps have cancelled out."""
    changed = list(words)
    swaps = _changes(words, rate)
    while len(set(words)) > 1 and (swaps > 0 or changed == words):
        i, j = random.sample(range(len(words)), 2)
        changed[i], changed[j] = changed[j], changed[i]
        swaps -= 1
    return changed


def random_deletion(words: list[str], rate: float, random: Random) -> list[str]:
    """Delete each word with probability `rate`: at least one, and never all."""
    if len(words) < 2:
        return words
    count = sum(random.random() < rate for _ in words)
    deleted = set(random.sample(range(len(words)), min(max(count, 1), len(words) - 1)))
    return [word for position, word in enumerate(words) if position not in deleted]


OPERATIONS: dict[str, Callable[[list[str], float, Random], list[str]]] = {
    "synonym_replacement": synonym_replacement,
    "random_insertion": random_insertion,
    "random_swap": random_swap,
    "random_deletion": random_deletion,
}


def _changes(words: list[str], rate: float) -> int:
    return max(1, int(rate * len(words)))


def _with_synonyms(words: list[str]) -> list[tuple[int, re.Match[str]]]:
    matches = enumerate(map(_WORD.fullmatch, words))
    return [(i, match) for i, match in matches if match and _synonyms(match[2].lower())]


@lru_cache(2**17)
def _synonyms(word: str) -> list[str]:
    """Sorted, so that a seed gives the same draw in every process. A stop word has none."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    from paraphrase.models.wordnet import load_wordnet

    if word in ENGLISH_STOP_WORDS:
        return []
    names = {name.lower() for s in load_wordnet().synsets(word) for name in s.lemma_names()}
    return sorted(name.replace("_", " ") for name in names - {word})
