"""From raw pairs to features in one process, by the same steps that the pipeline's stages take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import pandas as pd

from paraphrase.corpus.limits import check_sentence
from paraphrase.errors import UserError
from paraphrase.features.base import Family, State
from paraphrase.features.table import settle_order, tabulate
from paraphrase.models.encoder import encode
from paraphrase.models.parser import parse
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.progress import note
from paraphrase.text.preprocess import preprocess
from paraphrase.text.sentence import Sentence, TextPairs
from paraphrase.text.settings import PreprocessSettings

CHUNK = 500


def as_pairs(given: Any) -> list[tuple[str, str]]:
    """Pairs of strings, from a sequence of them or a table with `sentence1` and `sentence2`."""
    if isinstance(given, pd.DataFrame):
        named = {"sentence1", "sentence2"} <= set(given)
        given = (given[["sentence1", "sentence2"]] if named else given).to_numpy()
    pairs = []
    for number, pair in enumerate(given, 1):
        texts = () if isinstance(pair, str | Mapping) or not isinstance(pair, Iterable) else [*pair]
        if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
            raise UserError(
                f"Pair {number} is not two strings. Give a list such as [(a, b)], or a table "
                "with the columns sentence1 and sentence2."
            )
        for text in texts:
            check_sentence(text, f"Pair {number}")
        pairs.append((str(texts[0]), str(texts[1])))
    return pairs


def distinct(pairs: Iterable[tuple[str, str]]) -> list[str]:
    return list(dict.fromkeys(text for pair in pairs for text in pair))


@dataclass
class Featurizer:
    families: dict[str, Family]
    preprocess: PreprocessSettings = field(default_factory=PreprocessSettings)
    parser: ParserSettings = field(default_factory=ParserSettings)
    encoder: EncoderSettings = field(default_factory=EncoderSettings)
    states: dict[str, State] = field(default_factory=dict)
    symmetric: bool = False
    truncated: int = 0
    """How many texts the encoder has had to truncate so far."""

    def fit(self, pairs: TextPairs) -> Self:
        def sentences() -> Iterable[Sentence]:  # Most families never look.
            yield from preprocess(distinct(pairs), self.preprocess)

        self.states = {name: family.fit(sentences()) for name, family in self.families.items()}
        return self

    def annotate(self, texts: list[str]) -> dict[str, Sentence]:
        sentences = preprocess(texts, self.preprocess)
        needs = {need for family in self.families.values() for need in family.needs()}
        if "parse" in needs:
            parses = parse([sentence.text for sentence in sentences], self.parser)
            for sentence, found in zip(sentences, parses, strict=True):
                sentence.parse = found
        if "embedding" in needs:
            inputs = [getattr(sentence, self.encoder.input) for sentence in sentences]
            vectors = encode(inputs, self.encoder)
            for sentence, vector in zip(sentences, vectors, strict=True):
                sentence.embedding = vector
        return dict(zip(texts, sentences, strict=True))

    def transform(self, pairs: TextPairs) -> pd.DataFrame:
        """Features and material of some hundreds of pairs; `CHUNK` at a time bounds memory."""
        sentences = self.annotate(distinct(pairs))
        annotated = [(sentences[a], sentences[b]) for a, b in pairs]
        options = {"ascii_only": self.preprocess.ascii_only, "both_orders": self.symmetric}
        tables = [
            tabulate(family, self.states[name], annotated, **options)
            for name, family in self.families.items()
        ]
        return settle_order(pd.concat(tables, axis=1), symmetric=self.symmetric)

    def note_truncation(self) -> None:
        if self.truncated:
            note(f"The sentence encoder truncated {self.truncated:,} texts that were too long.")
        self.truncated = 0
