"""The table of feature families. A new family is one module and one line here."""

from importlib import import_module
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from paraphrase.errors import UserError, nearest
from paraphrase.features.base import Family
from paraphrase.paramfile import validate
from paraphrase.settings import one_of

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


FamilyName = Annotated[str, one_of(FAMILIES)]


def families_from(sections: Any, key: str) -> dict[str, Family]:
    named = validate(dict[FamilyName, Any], sections or {}, key)
    return {n: validate(family_class(n), s, f"{key}.{n}".strip(".")) for n, s in named.items()}


Families = Annotated[
    dict[str, SerializeAsAny[Family]], BeforeValidator(lambda given: families_from(given, ""))
]
