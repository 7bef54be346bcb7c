"""The lexical features as one would first write them: fuzzywuzzy and NLTK, pair by pair."""

from fuzzywuzzy import fuzz
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from nltk.util import ngrams, skipgrams

from paraphrase.features.fuzzy import SCORERS


def _lcs(a: list[str], b: list[str]) -> int:
    row = [0] * (len(b) + 1)
    for word in a:
        above, row = row, [0]
        for j, other in enumerate(b):
            row.append(above[j] + 1 if word == other else max(above[j + 1], row[j]))
    return row[-1]


def lexical(text_a: str, text_b: str) -> dict[str, float]:
    a, b = text_a.split(), text_b.split()
    found = {f"fuzz_{name}": getattr(fuzz, name)(text_a, text_b) for name in SCORERS}
    grams = {f"{n}gram": [set(ngrams(words, n)) for words in (a, b)] for n in (1, 2, 3)}
    grams |= {f"skip{k}": [set(skipgrams(words, 2, k)) for words in (a, b)] for k in (1, 2)}
    for kind, (x, y) in grams.items():
        found[f"common_{kind}"] = len(x & y) / max(1, len(a + b))
        found[f"jaccard_{kind}"] = len(x & y) / max(1, len(x | y))
    for n in (1, 2, 3, 4):
        weights = [1 / n] * n + [0] * (4 - n)
        found[f"bleu_{n}"] = sentence_bleu([a], b, weights, SmoothingFunction().method7)
    found["lcs_norm"] = _lcs(a, b) / max(1, len({*a, *b}))
    return found | {"length_diff": abs(len(text_a) - len(text_b))}
