"""The entries under `experiments`, as plain mappings: `extends`, `vary`, and how keys merge."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from paraphrase.errors import UserError, nearest
from paraphrase.paramfile import validate
from paraphrase.settings import dotted

Keys = dict[str, Any]
SWITCHES = ("prune", "augment")
MAX_VARIANTS = 1000


def merged(base: Any, over: Any, path: tuple[str, ...] = ()) -> Any:
    """`over` key by key over `base`. An empty section leaves it as it is."""
    # A classifier's own parameter, such as `class_weight`, is one value.
    if not isinstance(base, dict) or path[-3:-2] == ("settings",):
        return over
    if not isinstance(over, dict):
        return base if over is None else over
    inner = {key: merged(base.get(key), value, (*path, key)) for key, value in over.items()}
    return base | inner


def overlaid(base: Keys, own: Keys, where: str) -> Keys:
    """An entry's own keys over those it inherits. A switch is a mapping, or None for off."""
    found = merged(base, own)
    found |= {key: own[key] for key in ("corpus", "vary") if key in own}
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
            if not values or key.split(".")[0] in ("extends", "vary"):
                problem = "can't be varied" if values else "has no values to try"
                raise UserError(f"{where}: '{key}' {problem}.")
        count += prod(map(len, axes.values()))
        if count > MAX_VARIANTS:
            raise UserError(f"{where}: {count:,} variants are past the limit of {MAX_VARIANTS:,}.")
        yield [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def nested(varied: Keys) -> Keys:
    """Dotted keys as the mappings that they stand for."""
    found: Keys = {}
    for key, value in varied.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        found = merged(found, value)
    return found
