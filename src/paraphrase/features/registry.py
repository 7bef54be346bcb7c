"""The table of feature families. A new family is one module and one line here."""

from importlib import import_module

from paraphrase.errors import UserError, nearest
from paraphrase.features.base import Family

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
