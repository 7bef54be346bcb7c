"""Whether an experiment is the one that a published row is about."""

from collections.abc import Mapping
from typing import Any

from paraphrase.reporting.published import POSITIVE, Row
from paraphrase.results import Summary
from paraphrase.spec import Spec, spelled

_STAND_INS = ("parser.model", "encoder.model", "features.semantic.vectors")
# The corpus is told by its content, and word lists and models by what they do.
_FREE = (
    *("seed", "corpus.", "encoder.revision", "encoder.precision", *_STAND_INS),
    *("preprocess.english.lemmatizer", "preprocess.hindi.wordnet_file"),
)


def departures(summary: Summary, row: Row) -> dict[str, Any]:
    """The settings in which the experiment's method is not the row's, on whichever corpus."""
    if summary.trained_on:
        return {"trained on": summary.trained_on}
    if summary.given_in:
        return {"predictions": summary.given_in}
    spec, theirs = summary.spec, row.spec.flat()
    idle = {
        "folds": row.spec.corpus.name == "msrp",  # The English paper does not give their number.
        "leave_out": not spec.left_out(),
        "prune_threshold": not spec.prune,
        "voters": _same(spec.voters, list(row.voters)),
        "stop_words_file": not spec.preprocess.steps.remove_stop_words,
    }

    def agrees(key: str, ours: Any) -> bool:
        searched = key.startswith("settings.") and key in theirs and isinstance(ours, list)
        same = theirs[key] in ours if searched else _same(ours, theirs.get(key))
        free = key.startswith(_FREE) and key not in ("corpus.validation", "corpus.train_share")
        return same or free or idle.get(key.rpartition(".")[2], False)

    return {k: v for k, v in spec.differences(row.spec).items() if not agrees(k, v)}


def _same(a: Any, b: Any) -> bool:
    return isinstance(a, list) and isinstance(b, list) and set(map(str, a)) == set(map(str, b))


def beside(row: Row, summaries: Mapping[str, Summary]) -> list[str]:
    """The experiments that may stand beside the row."""
    corpus = str(row.spec.corpus.name)
    return [
        name
        for name, summary in summaries.items()
        if (summary.corpus.name, summary.corpus.positive) == (corpus, POSITIVE[corpus])
        and summary.spec.features.keys() == row.spec.features.keys()
        and not departures(summary, row)
    ]


def namesakes(rows: Mapping[str, Row], summaries: Mapping[str, Summary]) -> list[str]:
    """A line for each experiment that has a row's id, but not its method."""
    found = (
        (name, departures(summaries[name], r)) for name, r in rows.items() if name in summaries
    )
    return [f"{name} differs from the published one in {spelled(d)}." for name, d in found if d]


def stand_ins(spec: Spec) -> list[str]:
    """The parser, encoder and word vectors that it reads."""
    used = ("parse" in spec.needs(), "embedding" in spec.needs(), "wmd" in spec.feature_names())
    flat = spec.flat()
    return [f"{key}: {flat[key]}" for key, read in zip(_STAND_INS, used, strict=True) if read]
