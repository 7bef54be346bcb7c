"""Features from a user's file: a function of two strings, or a `Family`.

Each stands in for the user's code, and is resolved once, by `declare`. So only what computes its
values runs that code, and every fault in it is put down to a line and a pair.
"""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import Any, ClassVar, Literal, Self

from pydantic import ConfigDict, Field

from paraphrase.errors import PairError, UserError
from paraphrase.features.base import MATERIAL, Columns, Family, Need, State
from paraphrase.features.names import base_name, check_name, finite, other_names
from paraphrase.paramfile import validate
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import user_path
from paraphrase.settings import Settings
from paraphrase.text.sentence import Pair, Sentence
from paraphrase.usercode import Code, read_code

_instances: dict[str, Family] = {}


class Found(Settings):
    """What `declare` found out."""

    name: str
    code: Code
    features: dict[str, str] = Field(default_factory=dict)
    learned: dict[str, str] = Field(default_factory=dict)
    needs: list[Need] = Field(default_factory=list)
    paths: list[str] = Field(default_factory=list)
    models: dict[str, str] = Field(default_factory=dict)
    checksums: dict[str, str] = Field(default_factory=dict)
    """In a detector: those of the data files, by path."""


class Own(Family):
    """Its other keys are the settings of the function or the class."""

    model_config = ConfigDict(extra="allow", serialize_by_alias=True)
    one_sided: ClassVar[bool] = True

    file: str
    deps: list[str] = Field(default_factory=list)
    found: Found

    def needs(self) -> set[Need]:
        return set(self.found.needs)

    def features(self) -> dict[str, str]:
        return self.found.features

    def learned_features(self) -> dict[str, str]:
        return self.found.learned

    def modules(self) -> list[str]:
        return [__name__, *self.found.code.libraries]

    def files(self) -> list[Path]:
        return list(map(user_path, [*self.deps, *self.found.paths]))

    def signature(self) -> dict[str, str]:
        read = (describe_local(path).rpartition("@") for path in self.files())
        files = {name: checksum for name, _, checksum in read}
        return self.found.code.signature() | files | self.found.models

    def with_code(self, code: Code) -> Self:
        """As a detector has it, which carries no data file but knows each by its checksum."""
        read = {path: describe_local(user_path(path)) for path in (*self.deps, *self.found.paths)}
        kept = {"code": code, "paths": [], "checksums": self.found.checksums | read}
        found = self.found.model_copy(update=kept)
        return self.model_copy(update={"file": code.file, "deps": [], "found": found})

    def _place(self, function: Any) -> str:
        code = getattr(inspect.unwrap(function), "__code__", None)
        own = code and code.co_filename in {file for file, _ in self.found.code.sources.values()}
        return f"{code.co_filename}, line {code.co_firstlineno}" if code and own else self.file

    def _each(self, work: Callable[[Any], Any], items: Any, pairs: Iterable[Any]) -> list[Any]:
        """`work` on one item after another. A fault names its pair."""
        done = []
        for item, pair in zip(items, pairs, strict=True):
            try:
                done.append(work(item))
            except (Exception, SystemExit) as error:
                raise PairError(self.found.code.blame(error), pair) from error
        return done


def _texts(pairs: Sequence[Pair]) -> list[tuple[str, str]]:
    return [(a.surface, b.surface) for a, b in pairs]


def _numbers(place: str, row: Mapping[str, Any]) -> dict[str, float]:
    for name, value in row.items():
        if not finite(value):
            raise UserError(f"{place}: {name} is {value!r:.40}, which is not a finite number.")
    return {name: float(value) for name, value in row.items()}


class OwnFunction(Own):
    named_late: ClassVar[bool] = True

    function: str
    input: Literal["surface", "text"] = "surface"

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        function = self.found.code.get(self.function)
        place, columns = self._place(function), dict[str, list[float]]()

        def add(pair: Pair) -> None:
            found = function(*(getattr(s, self.input) for s in pair), **self.model_extra or {})
            row = _numbers(place, found if isinstance(found, Mapping) else {self.found.name: found})
            if not columns:
                columns.update({check_name(name, place): [] for name in row})
            if not row:
                raise UserError(f"{place}: {self.function} gave no feature.")
            if row.keys() != columns.keys():
                raise UserError(other_names(f"{place}: {self.function}", [*row], [*columns]))
            for name, value in row.items():
                columns[name].append(value)

        self._each(add, pairs, _texts(pairs))
        return columns


class OwnFamily(Own):
    class_name: str = Field(alias="class")

    def _family(self) -> Family:
        """One for each process, so that it can keep a model that it has loaded."""
        kind, settings = self.found.code.get(self.class_name), self.model_extra or {}
        if not (isinstance(kind, type) and issubclass(kind, Family)):
            raise UserError(f"{self.class_name} in {self.file} must extend paraphrase.Family.")
        if (key := repr((id(kind), settings))) not in _instances:
            with self.found.code.running():
                _instances[key] = validate(kind, settings)
        return _instances[key]

    def fetch(self) -> None:
        family = self._family()
        with self.found.code.running():
            family.fetch()

    def fit(self, sentences: Iterable[Sentence]) -> State:
        """As JSON gives it back, so that a detector has the very same."""
        family = self._family()
        with self.found.code.running():
            state = family.fit(sentences)
        try:
            return json.loads(json.dumps(state))
        except (TypeError, ValueError) as error:
            raise UserError(f"{self._place(family.fit)}: give JSON values. {error}") from None

    def _all(self, work: Callable[[Any], Any], items: Any, pairs: Iterable[Any]) -> Any:
        """`work` on all items at once. After a fault, on each alone, to find the pair."""
        try:
            with self.found.code.running():
                return work(items)
        except UserError:
            self._each(work, (items[n : n + 1] for n in range(len(items))), pairs)
            raise

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        family = self._family()
        place, features = self._place(family.score), list(self.features())

        def work(some: Sequence[Pair]) -> Columns:
            columns = dict(family.score(some, state, ascii_only=ascii_only))
            material = [name for name in columns if str(name).startswith(MATERIAL)]
            lengths = set(map(len, columns.values()))
            if set(columns) != {*features, *material} or lengths != {len(some)}:
                raise UserError(
                    f"{place}: give one value a pair for each of {features}, and for any "
                    f"material. It gave {list(columns)}, of lengths {sorted(lengths)}."
                )
            if self.learned_features() and not material:
                raise UserError(f"{place}: give the learner columns whose names start with _.")
            rows = (dict(zip(features, row, strict=True)) for row in _rows(columns, features))
            checked = [_numbers(place, row) for row in rows]
            return {name: [row[name] for row in checked] for name in features} | {
                self.material_prefix(self.found.name) + name: list(columns[name])
                for name in material
            }

        return self._all(work, pairs, _texts(pairs))

    def material_prefix(self, name: str) -> str:
        return f"{MATERIAL}:{name}:"  # No other family's starts so.

    def _as_given(self, material: Any) -> Any:
        return material.rename(columns=lambda column: column.split(":", 2)[2]).map(_listed)

    def learn(self, material: Any, y: Any, seed: int) -> Any:
        family = self._family()
        with self.found.code.running():
            learner = family.learner(seed)
            learner.fit(self._as_given(material), y.copy())
        return learner

    def apply(self, learner: Any, material: Any) -> Any:
        import pandas as pd

        self._family()
        place, names = self._place(getattr(learner, "transform", None)), self.learned_features()

        def work(rows: Any) -> Any:
            table = learner.transform(self._as_given(rows))
            if not isinstance(table, pd.DataFrame | Mapping):
                table = pd.DataFrame(table, columns=list(names))
            table = pd.DataFrame(table)
            if {base_name(str(c), names) for c in table} != set(names) or len(table) != len(rows):
                raise UserError(f"{place}: give a row a pair, with the columns {list(names)}.")
            return pd.DataFrame(map(partial(_numbers, place), table.to_dict("records")), rows.index)

        return self._all(work, material, material.index.tolist())


def _listed(value: Any) -> Any:
    """With lists for arrays and tuples, so that it is the same whether or not it was stored."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(map(_listed, value)) if isinstance(value, list | tuple) else value


def _rows(columns: Columns, names: list[str]) -> Iterable[tuple[Any, ...]]:
    return zip(*(columns[name] for name in names), strict=True)


def kind_of(section: Mapping[str, Any]) -> type[Own]:
    return OwnFamily if "class" in section else OwnFunction


def declare(name: str, section: dict[str, Any]) -> Own:
    """From its section in `params.yaml`. Only a class is imported for this."""
    if ("function" in section) == ("class" in section) or not isinstance(section.get("file"), str):
        raise UserError("give one `file`, and either a `function` or a `class` in it.")
    stem = "".join(filter(str.isalnum, PurePath(section["file"]).stem))
    found = Found(name=name, code=read_code(section["file"], f"_own_{stem}"))
    own = validate(kind_of(section), section | {"found": found})
    if not isinstance(own, OwnFamily):
        if json.loads(json.dumps(own.model_extra, default=str)) != own.model_extra:
            raise UserError("a function's settings are JSON values, so quote every key and date.")
        return own
    family = own._family()
    with found.code.running():
        told = {
            "features": family.features(),
            "learned": family.learned_features(),
            "needs": sorted(family.needs()),
            "paths": list(map(str, family.files())),
            "models": family.signature(),
        }
    found = validate(Found, dict(found) | told)
    if not [check_name(feature, own.file) for feature in (*found.features, *found.learned)]:
        raise UserError(f"{own.class_name} in {own.file} names no feature.")
    if found.learned and type(family).learner is Family.learner:
        raise UserError(f"{own.class_name} in {own.file} has learned features, but no `learner`.")
    return own.model_copy(update={"found": found})
