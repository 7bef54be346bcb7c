"""The parameters of a new pipeline: the default ones, changed to suit the user's pairs."""

from collections import Counter
from contextlib import suppress
from typing import Any

import pandas as pd
from ruamel.yaml import YAML

from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import CorpusSettings, ReadSettings
from paraphrase.errors import UserError
from paraphrase.learning.classifiers import CLASSIFIERS, PAPER_CLASSIFIERS
from paraphrase.learning.settings import SweepSettings
from paraphrase.models import readers
from paraphrase.models.readability import STRAYS, sample, unreadable
from paraphrase.models.settings import EncoderSettings
from paraphrase.progress import note
from paraphrase.text.languages import MIXED, likeliest, lists
from paraphrase.text.sentence import TextPairs
from paraphrase.text.settings import AugmentSettings, HindiSettings, OtherSettings

MAIN_LANGUAGE = 0.6  # The share of pairs that makes a language the corpus's.
_ENGLISH_FAMILIES = ("syntactic", "alignment", "entailment")

_PREPROCESS = """
language: {language}        # an ISO 639 code, or mul for several. docs/corpora.md lists what works
segment: true       # find the words of scripts that have no spaces
"""
_EXPERIMENTS = """
exp1:
  description: Lexical features
  families: [lexical]
exp2:
  description: Sentence embeddings
  families: [semantic]
exp4:
  description: Every family that reads this language, pruned
  families: [lexical, semantic, overlap, mismatch, mt, tfkld]
  prune: true
  symmetric: true
  classifiers: [xgboost, logistic_regression, random_forest, lightgbm, svm]
"""


def _reads(reader: readers.Reader, parts: list[TextPairs]) -> bool:
    return all(unreadable(reader, p).total() <= STRAYS * len(p) for p in parts)


def _language(parts: list[TextPairs]) -> str:
    if _reads(readers.FIXED["wordnet"], parts):
        return "en"
    found = sum((likeliest([" ".join(pair) for pair in pairs]) for pairs in parts), Counter[str]())
    [(best, count)] = found.most_common(1)
    return best if best != "en" and count >= MAIN_LANGUAGE * found.total() else MIXED


def _for_another_language(params: Any, language: str, parts: list[TextPairs]) -> None:
    yaml = YAML()
    params["preprocess"] = preprocess = yaml.load(_PREPROCESS.format(language=language).lstrip())
    if language == "hi":
        preprocess["hindi"] = HindiSettings(synonyms=False).model_dump(exclude={"folders"})
    else:
        preprocess["other"] = OtherSettings().model_dump()
    params["experiments"] = experiments = yaml.load(_EXPERIMENTS.lstrip())
    params["augment"]["operations"] = yaml.load("[random_swap, random_deletion]")
    params["encoder"]["input"] = "surface"
    features = params["features"]
    features["semantic"] = yaml.load("{measures: [embedding]}")
    features["mt"] = yaml.load("{metrics: [ter, chrf, nist]}")
    for section, key in ((params, "parser"), *((features, f) for f in _ENGLISH_FAMILIES)):
        section.pop(key, None)
    params.ca.items.pop("report", None)  # The example of an ablation, which is for English.
    params.ca.items.pop("experiments", None)
    for section in ("augment", "encoder", "prune", "report"):
        params.yaml_set_comment_before_after_key(section, before="\n")
    [encoder] = EncoderSettings().readers()
    if not (lists([*(encoder.languages or ()), MIXED], language) and _reads(encoder, parts)):
        del experiments["exp2"]
        experiments["exp4"]["families"].remove("semantic")
        params["encoder"]["model"] = readers.WIDE_ENCODER
        note(
            "The default encoder cannot read these pairs, so no experiment has `semantic`. If you "
            f"add it, it uses {readers.WIDE_ENCODER}, a download of 1.9 GB."
        )


def _for_the_size(params: Any, counts: dict[str, int]) -> None:
    """No more folds than a class has pairs, and no classifier past its limit."""
    sweep = params["sweep"]
    sweep["folds"] = max(2, min(SweepSettings().folds, *counts.values()))
    for entry in params["experiments"].values():
        rows = sum(counts.values()) * (1 + AugmentSettings().copies * bool(entry.get("augment")))
        listed = list(entry.get("classifiers") or PAPER_CLASSIFIERS)
        fitting = [
            CLASSIFIERS[name].instead if rows > (CLASSIFIERS[name].max_rows or rows) else name
            for name in listed
        ]
        if fitting != listed:
            entry["classifiers"] = YAML().load(f"[{', '.join(map(str, fitting))}]")
            for name in set(entry.get("settings", ())) - set(fitting):
                del entry["settings"][name]


def _read(settings: CorpusSettings, seed: int) -> tuple[list[pd.DataFrame], dict[str, int]]:
    """The pairs, and the training classes. With no options, the rest may be left to params.yaml."""
    try:
        corpus = load_corpus(settings, seed)
    except UserError as error:
        if settings.positive or settings.read != ReadSettings():
            raise
        note(f"{error}\nBefore `dvc repro`, mend that in the files or in the new params.yaml.")
    else:
        return [corpus.train, corpus.test], corpus.info.train_counts
    with suppress(UserError):
        return [read_pairs(source, labels=False).pairs for source in settings.sources()], {}
    note("For experiments that suit a language other than English, give `init` those options.")
    return [], {}


def suit(params: Any, settings: CorpusSettings, language: str | None) -> None:
    """Change the default parameters in place. The language is that of the pairs, unless given."""
    tables, counts = _read(settings, params["seed"])
    parts = [sample(list(zip(t["sentence1"], t["sentence2"], strict=True))) for t in tables]
    language = language or _language(parts)
    if language != "en":
        note(f"The pipeline is for the language '{language}', with the families that read it.")
        _for_another_language(params, language, parts)
    if counts:
        _for_the_size(params, counts)
