"""The entries under `experiments`, as plain mappings: `extends`, `vary`, and how keys merge."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from paraphrase.errors import UserError, nearest
from paraphrase.learning.settings import SweepSettings
from paraphrase.paramfile import validate
from paraphrase.settings import dotted

Keys = dict[str, Any]
SWITCHES = ("prune", "augment")
SOURCES = ("name", "file", "train", "test")
MAX_VARIANTS = 1000


def merged(base: Any, over: Any, path: tuple[str, ...] = ()) -> Any:
    """`over` key by key over `base`. Null leaves a section as it is, and clears a classifier's."""
    # A classifier's own parameter, such as `class_weight`, is one value.
    if not isinstance(base, dict) or path[-3:-2] == ("settings",):
        return over
    if over is None:
        return {} if path[-2:-1] == ("settings",) else base
    if not isinstance(over, dict):
        return over
    inner = {key: merged(base.get(key), value, (*path, key)) for key, value in over.items()}
    return base | inner


def overlaid(base: Keys, own: Keys, where: str) -> Keys:
    """An entry's own keys over those it inherits. A switch is a mapping, or None for off."""
    if "sweep" in own:  # Its keys are the entry's too, and so go over the inherited ones.
        sweep = validate(SweepSettings, own["sweep"], f"{where}.sweep").model_dump(
            exclude_unset=True
        )
        base, own = merged(base, sweep), {k: v for k, v in own.items() if k != "sweep"}
    own = {key: value for key, value in own.items() if (key, value) != ("corpus", None)}
    if isinstance(own.get("corpus"), dict) and not own["corpus"].keys() & SOURCES:
        raise UserError(
            f"{where}.corpus: this replaces the whole section, so it must say which corpus. Add "
            "`name`, or `file`, or `train` and `test`."
        )
    found = merged(base, own) | {key: own[key] for key in ("corpus", "vary") if key in own}
    for key in own.keys() & SWITCHES:
        if not isinstance(own[key], dict):
            on = validate(bool, own[key] or False, f"{where}.{key}")
            found[key] = (base.get(key) or {}) if on else None
    if "finetune" in own and own["finetune"] is None:
        found["finetune"] = None
    return found


def inherited(entries: dict[str, Keys], name: str, below: tuple[str, ...] = ()) -> Keys:
    """The entry's keys over those of each entry that it extends."""
    own, where = entries[name], f"experiments.{name}"
    base: Keys = {}
    if (parent := own.get("extends")) is not None:
        if not isinstance(parent, str) or parent not in entries:
            others = [other for other in entries if other != name]
            raise UserError(f"{where}.extends: there is no '{parent}'. {nearest(parent, others)}")
        if parent in (*below, name):
            circle = " extends ".join((*below, name, parent))
            raise UserError(f"{where}.extends: this goes round in a circle: {circle}.")
        base = inherited(entries, parent, (*below, name))
    return overlaid(base | {"description": ""}, own, where)


def variations(vary: Any, where: str) -> Iterator[list[Keys]]:
    """For each mapping under `vary`, every combination of its values, by dotted keys."""
    count = 0
    for mapping in vary if isinstance(vary, list) else [] if vary in (None, {}) else [vary]:
        if not isinstance(mapping, dict) or not mapping:
            raise UserError(f"{where}: give keys with lists of values, as in {{seed: [1, 2, 3]}}.")
        axes = {key: v if isinstance(v, list) else [v] for key, v in dotted(mapping)}
        for key, values in axes.items():
            fixed = ["extends", "vary", *["description"] * (len(values) > 1)]
            if not values or key.split(".")[0] in fixed:
                problem = "can't be varied" if values else "has no values to try"
                raise UserError(f"{where}: '{key}' {problem}.")
        count += prod(map(len, axes.values()))
        if count > MAX_VARIANTS:
            raise UserError(f"{where}: {count:,} variants are past the limit of {MAX_VARIANTS:,}.")
        yield [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _parts(key: str, classifiers: list[str]) -> list[str]:
    """A classifier's dotted name is one part."""
    for name in sorted(classifiers, key=len, reverse=True):
        if found := re.fullmatch(rf"((?:sweep\.)?settings)\.{re.escape(name)}(?:\.(.+))?", key):
            return [*found[1].split("."), name, *(found[2].split(".") if found[2] else ())]
    return key.split(".")


def nested(varied: Keys, *sections: Keys | None) -> Keys:
    """Dotted keys as the mappings that they stand for. A switch that is off stays off.

    `sections` are those that may list classifiers.
    """
    lists = (v for s in sections for k, v in (s or {}).items() if k.endswith("classifiers"))
    classifiers = [str(name) for names in lists if isinstance(names, list) for name in names]
    found: Keys = {}
    for key in sorted(varied, key=lambda key: key.count(".")):
        value, parts = varied[key], _parts(key, classifiers)
        if parts[0] in (*SWITCHES, "finetune") and found.get(parts[0], True) in (False, None):
            continue
        for part in reversed(parts):
            value = {part: value}
        found = merged(found, value)
    return found
