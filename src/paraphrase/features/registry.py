"""The table of feature families. A new family is one module and one line here."""

import re
from importlib import import_module
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from paraphrase.errors import UserError, nearest
from paraphrase.features.base import Family
from paraphrase.features.given import Given
from paraphrase.paramfile import BadKeys, validate

# Name -> class in the module `paraphrase.features.<name>`, which is imported on demand so that
# a stage depends on its own family's code alone.
FAMILIES = {
    "lexical": "Lexical",
    "semantic": "Semantic",
    "syntactic": "Syntactic",
    "overlap": "Overlap",
    "mismatch": "Mismatch",
    "mt": "TranslationMetrics",
    "tfkld": "TfKld",
    "alignment": "Alignment",
    "entailment": "Entailment",
}


def family_class(name: str) -> type[Family]:
    if name not in FAMILIES:
        raise UserError(f"There is no feature family '{name}'. {nearest(name, FAMILIES)}")
    return getattr(import_module(f"paraphrase.features.{name}"), FAMILIES[name])


def _checked(key: str, name: Any, section: Any, declaring: bool) -> Family:
    if name in FAMILIES and not {"file", "columns"} & set(section if type(section) is dict else ()):
        return validate(family_class(name), section, key)
    if isinstance(section, Family):
        return section
    if not (
        isinstance(section, dict) and section.keys() & {"file", "columns", "function", "class"}
    ):
        raise BadKeys(
            f"{key}: '{name}' is not known. {nearest(name, FAMILIES)} A family of your own needs "
            "a `file` or `columns`."
        )
    if name in FAMILIES or not re.fullmatch(r"[A-Za-z][\w-]*", str(name)):
        raise BadKeys(
            f"{key}: name your own family with a letter, then letters, digits, _ or -, and not as "
            "a built-in one."
        )
    if "columns" in section and "file" not in section:
        return validate(Given, section, key)
    own = import_module("paraphrase.features.own")
    if not declaring:
        return validate(own.kind_of(section), section, key)
    try:
        return own.declare(name, section)
    except UserError as error:
        raise BadKeys(f"{key}: {str(error).removeprefix('top level: ')}") from error.__cause__


def families_from(sections: Any, key: str = "", *, declaring: bool = False) -> dict[str, Family]:
    """Only `declaring`, which is for parameters, reads a user's file or runs any of its code."""
    named = validate(dict[Any, Any], sections or {}, key)
    return {n: _checked(f"{key}.{n}".strip("."), n, s, declaring) for n, s in named.items()}


Families = Annotated[
    dict[str, SerializeAsAny[Family]], BeforeValidator(lambda given: families_from(given))
]
DeclaredFamilies = Annotated[
    dict[str, SerializeAsAny[Family]],
    BeforeValidator(lambda given: families_from(given, declaring=True)),
]
