"""Each family's time on one pair of long texts, of the kinds that cost most."""

import time
from collections.abc import Iterator
from random import Random

from paraphrase.config import Sections
from paraphrase.corpus.limits import MAX_SENTENCE_LENGTH
from paraphrase.corpus.load import load_corpus
from paraphrase.features.featurizer import Featurizer
from paraphrase.features.registry import FAMILIES
from paraphrase.progress import progress
from paraphrase.text.pairs import as_pairs

LENGTHS = {"ten times": 1200, "limit": MAX_SENTENCE_LENGTH}  # MSRP's sentences have about 120.


def _long_pairs(pairs: list[tuple[str, str]], length: int) -> Iterator[tuple[str, str]]:
    """Prose, its words shuffled, and as many short tokens as fit, of several kinds."""
    random = Random(0)
    first, second = (" ".join(side * length)[:length] for side in zip(*pairs[:200], strict=True))
    yield first, second
    yield first, " ".join(random.sample(words := first.split(), len(words)))
    nouns = [f"{a}{b}{c} " for a in "bcdfghlmprst" for b in "aeiou" for c in "bdgmnpt"]
    han = [chr(0x4E00 + n) for n in range(500)]
    for units in (["a ", "i "], ["!", "?"], nouns, [f"{n} " for n in range(1000)], han):
        a, b = ("".join(random.choices(units, k=length))[:length] for _ in "ab")
        yield from ((a, b), (a, b[: length // 2]))


def time_long_pairs(config: Sections) -> dict[str, dict[str, float]]:
    """The slowest kind at each length, in both orders, once the models are loaded."""
    pairs, rows = as_pairs(load_corpus(config.corpus, config.seed).train), {}
    for name in progress(FAMILIES, "long pairs", unit="family"):
        spec = config.feature_spec(name).model_copy(update={"symmetric": True})
        featurizer = Featurizer(spec).fit_texts(pairs[:200])
        featurizer.transform(pairs[:1])
        for title, length in LENGTHS.items():
            times = []
            for pair in _long_pairs(pairs, length):
                start = time.perf_counter()
                featurizer.transform([pair])
                times.append(time.perf_counter() - start)
            rows[f"{name}, {title}"] = {"seconds": max(times)}
    return rows
