"""The one way from text to features, for stages, detectors and the transformer alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from itertools import chain, tee
from typing import Any, Self, cast

import pandas as pd

from paraphrase.errors import PairError, UserError
from paraphrase.features.base import Need, PairReader, State
from paraphrase.features.given import Given
from paraphrase.features.names import finite, other_names
from paraphrase.features.spec import ANNOTATORS, FeatureSpec
from paraphrase.features.table import as_table, feature_columns, settle_order, tabulate
from paraphrase.models.cost import foretell_reading
from paraphrase.models.device import has_gpu
from paraphrase.models.readability import require_language, require_readable
from paraphrase.runtime import Workers, chunks
from paraphrase.settings import Settings
from paraphrase.text.preprocess import preprocess
from paraphrase.text.sentence import Pair, Sentence, TextPairs

CHUNK = 500


def as_numbers(given: Any, columns: list[str]) -> pd.DataFrame | None:
    """Those columns of a table of pairs, if it has them."""
    if not (columns and isinstance(given, pd.DataFrame) and set(columns) <= set(given)):
        return None
    for column in columns:
        for number, value in enumerate(given[column], 1):
            if not finite(value):
                raise UserError(f"Pair {number}: {column} is {value!r}, not a finite number.")
    return given[list(dict.fromkeys(columns))].astype(float)


def in_chunks(
    pairs: TextPairs, given: pd.DataFrame | None, size: int = CHUNK
) -> list[tuple[TextPairs, pd.DataFrame | None]]:
    parts = (slice(start, start + size) for start in range(0, len(pairs), size))
    return [(pairs[part], None if given is None else given.iloc[part]) for part in parts]


def distinct(pairs: Iterable[tuple[str, str]]) -> list[str]:
    return list(dict.fromkeys(text for pair in pairs for text in pair))


def _annotations(need: Need, settings: Settings, texts: list[str]) -> list[Any]:
    module, function = ANNOTATORS[need]
    return list(getattr(import_module(module), function)(texts, settings))


@dataclass
class Featurizer:
    spec: FeatureSpec
    states: dict[str, State] = field(default_factory=dict)
    workers: Workers = field(default_factory=Workers)
    _named: dict[str, list[str]] = field(default_factory=dict)

    def require_readable(self, pairs: TextPairs) -> None:
        require_language(self.spec.readers(), self.spec.preprocess.language)
        require_readable(self.spec.readers(), pairs)

    def prepare(self, pairs: TextPairs) -> list[Pair]:
        texts = distinct(pairs)
        work = partial(preprocess, settings=self.spec.preprocess)
        found = self.workers.each(work, list(chunks(texts, 10 * CHUNK)), [], "preprocess")
        sentences = dict(zip(texts, chain.from_iterable(found), strict=True))
        return [(sentences[a], sentences[b]) for a, b in pairs]

    def fit(self, sentences: Iterable[Sentence]) -> Self:
        """On the distinct training sentences, which are drawn only if a family asks for them."""
        families = self.spec.features
        copies = zip(families.items(), tee(sentences, len(families)), strict=True)
        self.states = {name: family.fit(copy) for (name, family), copy in copies}
        return self

    def fit_texts(self, pairs: TextPairs) -> Self:
        work = partial(preprocess, settings=self.spec.preprocess)
        return self.fit(chain.from_iterable(map(work, [distinct(pairs)])))

    def _by_network(
        self, work: Any, items: list[Any], module: str, settings: Settings, title: str, **more: Any
    ) -> list[Any]:
        """Items of like length share a chunk. The longest come first, so no worker ends late."""
        ordered = sorted(set(items), key=lambda item: (-len(str(item)), item))
        scope = self.workers.memo.key([module], [settings])
        gpu = title != "parse" and has_gpu()
        found = self.workers.batched(work, ordered, scope, CHUNK, title, gpu=gpu, **more)
        return list(map(dict(zip(ordered, found, strict=True)).get, items))

    def annotate(self, pairs: Sequence[Pair]) -> None:
        """Give the sentences the parses and embeddings that the families read."""
        sentences = list(chain.from_iterable(pairs))
        for need in self.spec.needs():
            settings = self.spec.annotator(need)
            texts = [getattr(s, getattr(settings, "input", "text")) for s in sentences]
            work = partial(_annotations, need, settings)
            found = self._by_network(work, texts, ANNOTATORS[need][0], settings, need)
            for sentence, value in zip(sentences, found, strict=True):
                setattr(sentence, need, value)

    def readings(self, name: str, pairs: Sequence[Pair]) -> list[Any]:
        """What the network of a `PairReader` makes of each pair."""
        reader = cast(PairReader, self.spec.features[name]).reading()
        texts, module = [(a.surface, b.surface) for a, b in pairs], type(reader).__module__
        foretell = partial(foretell_reading, reader)
        return self._by_network(reader.read, texts, module, reader, name, foretell=foretell)

    def _table(
        self, name: str, pairs: Sequence[Pair], both_orders: bool, given: pd.DataFrame | None
    ) -> pd.DataFrame:
        family = self.spec.features[name]
        if isinstance(family, Given) and given is not None:
            return given[family.columns].reset_index(drop=True)
        if isinstance(family, PairReader):
            return as_table(family, family.columns(self.readings(name, pairs)))
        state, folded = self.states[name], self.spec.preprocess.ascii_only
        work = partial(tabulate, family, state, ascii_only=folded, both_orders=both_orders)
        tables = self.workers.each(work, list(chunks(pairs, CHUNK)), [], name)
        for table, (a, b) in zip(tables, pairs[::CHUNK], strict=True) if family.named_late else ():
            names = feature_columns(table)
            if set(names) != set(first := self._named.setdefault(name, names)):
                raise PairError(other_names(name, names, first), (a.surface, b.surface))
        return pd.concat(tables, ignore_index=True)

    def tabulate(
        self, pairs: Sequence[Pair], *, both_orders: bool, given: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        """The features and material of prepared pairs. The caller bounds their number."""
        self.annotate(pairs)
        tables = [self._table(name, pairs, both_orders, given) for name in self.spec.features]
        return pd.concat(tables, axis=1)

    def transform(self, pairs: TextPairs, given: pd.DataFrame | None = None) -> pd.DataFrame:
        """`given` has a row for each pair, with any features that come with it."""
        table = self.tabulate(self.prepare(pairs), both_orders=self.spec.symmetric, given=given)
        return settle_order(table, symmetric=self.spec.symmetric)
