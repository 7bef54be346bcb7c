"""Write the report, which holds no corpus's text."""

import json
from typing import Any

import numpy as np
import pandas as pd

from paraphrase.general.detector import General
from paraphrase.general.study.settings import ANSWERS, DATA, HELD_OUT, SCORED, Study
from paraphrase.learning import statistics
from paraphrase.reporting import files
from paraphrase.reporting.blocks import Estimate
from paraphrase.reporting.document import Document
from paraphrase.reporting.measures import curves
from paraphrase.reporting.plots import unit_curves
from paraphrase.runtime import Workers

RESAMPLES, ALPHA = 2000, 0.05
AVERAGED = ("msrp", "parade", "pit")
CATEGORIES = ["cut", "light", "heavy", "non"]
Draws = dict[str, np.ndarray]
"""Each score on the pairs themselves, and then on each resample."""


def _weights(count: int, seed: int) -> np.ndarray:
    return np.vstack([np.ones((1, count), "f4"), *statistics.resample(count, RESAMPLES, seed)])


def _estimate(draws: np.ndarray) -> Estimate:
    return Estimate(float(draws[0]), *statistics.percentile_interval(draws[1:], ALPHA))


def _draws(pairs: pd.DataFrame, seed: int) -> Draws:
    labels, chances = pairs["label"].to_numpy(), pairs["probability"].to_numpy()
    weights, answers = _weights(len(pairs), seed), np.array([chances > 0.5, pairs["mutual"]], int)
    found = statistics.scores(statistics.Tally(labels, answers, 2).count(weights), 1)
    return {
        "Accuracy": found["accuracy"][:, 0],
        "Balanced accuracy": found["balanced_accuracy"][:, 0],
        "AUC": 100 * statistics.roc_auc(labels == 1, chances, weights),
        "Brier": statistics.brier(labels == 1, chances, weights),
        "Balanced, no head": found["balanced_accuracy"][:, 1],
    }


def _by_set(table: pd.DataFrame, seed: int) -> dict[str, Draws]:
    sets = enumerate(table.groupby("set", sort=False), seed)
    return {name: _draws(pairs, own_seed) for own_seed, (name, pairs) in sets}


def _add_scores(
    document: Document, name: str, caption: str, table: pd.DataFrame, sets: dict[str, Draws]
) -> None:
    sizes = table["set"].value_counts()
    rows = (
        {"Set": key, "Pairs": sizes[key], **{title: _estimate(d) for title, d in draws.items()}}
        for key, draws in sets.items()
    )
    digits = dict.fromkeys(next(iter(sets.values())), 1) | {"Brier": 3}
    document.table(name, caption, rows, digits)


def _add_tests(document: Document, tests: pd.DataFrame, sets: dict[str, Draws]) -> None:
    document.heading("Test sets")
    caption = (
        "With 95% bootstrap intervals. Without a head, a pair is a paraphrase if the frozen "
        "network labels both orders as entailment."
    )
    _add_scores(document, "tests", caption, tests, sets)
    right = ((tests["probability"] > 0.5) == tests["label"])[tests["kind"] != ""]
    kinds = (
        {
            "Kind": kind,
            "Paraphrase": "yes" if label else "no",
            "Pairs": len(own),
            "Right": own.sum(),
        }
        for (label, kind), own in right.groupby([tests["label"], tests["kind"]])
    )
    document.table("kinds", "The challenge set, by kind of pair.", kinds)
    bins = {}
    for name, pairs in tests.groupby("set", sort=False):
        bins[name] = curves(pairs["label"].to_numpy(), pairs["probability"].to_numpy())[
            "calibration"
        ]
        rows = pairs[["id", "label", "probability"]].to_dict("records")
        document.data(name, rows, folder="predictions")
    caption = (
        "Calibration, in ten bins of equal width. A larger mark holds more pairs. Above the "
        "diagonal, a corpus calls more pairs paraphrases than the detector does."
    )
    axes = "Mean probability given", "Share of paraphrases"
    document.figure("calibration", caption, unit_curves, bins, *axes)


def _add_answers(document: Document, answers: pd.DataFrame) -> None:
    document.heading("Plagiarised short answers")
    means = answers.groupby("category").mean(numeric_only=True)
    means.insert(0, "answers", answers["category"].value_counts())
    caption = (
        "Mean shares of an answer's words that are matched. The baseline is the share of "
        "its distinct words that the source has. The categories are Clough and Stevenson's. "
        "Their answer g4pD_taskb is labelled cut, but shares almost no wording with its source."
    )
    document.table("answers", caption, means.loc[CATEGORIES].reset_index().to_dict("records"))
    document.data("answers", answers.to_dict("records"), folder="predictions")


def _headline(sets: dict[str, Draws], answers: pd.DataFrame, seed: int) -> dict[str, Estimate]:
    copied, weights = (answers["category"] != "non").to_numpy(), _weights(len(answers), seed)
    draws = {
        "paws_accuracy": sets["paws"]["Accuracy"],
        "challenge_accuracy": sets["challenge"]["Accuracy"],
        "mean_balanced_accuracy": np.mean([sets[s]["Balanced accuracy"] for s in AVERAGED], 0),
    } | {
        f"answers_{column}_auc": 100 * statistics.roc_auc(copied, answers[column].values, weights)
        for column in ("score", "baseline")
    }
    return {name: _estimate(values) for name, values in draws.items()}


def run(study: Study) -> None:
    tests, held_out, answers = map(pd.read_parquet, (SCORED, HELD_OUT, ANSWERS))
    sets, signature = _by_set(tests, study.seed), General(study.head.file).signature
    headline = _headline(sets, answers, study.seed)
    paws, challenge, mean, score, baseline = (
        "{:.1f} ({:.1f}–{:.1f})".format(*e) for e in headline.values()
    )
    opening = [
        f"Accuracy is {paws} on PAWS, and {challenge} on the challenge set.",
        f"Mean balanced accuracy is {mean} on MSRP, PARADE and PIT, which it did not learn from.",
        f"Comparing documents tells plagiarised answers from honest ones with an AUC of {score}. "
        f"Counting shared words gives {baseline}.",
    ]
    document = Document("The detector general")
    document.bullets(opening)
    document.paragraph(
        "Its settings were chosen with other parts of MSRP, PARADE and PIT in view. "
        "The challenge set and the written pairs are model-written and model-labelled, to one "
        "definition, so they flatter the detector. The other sets are their publishers'."
    )
    _add_tests(document, tests, sets)
    document.heading("Sets that the settings were chosen on")
    caption = "Each training pair is scored by the one member of the head that did not see it."
    _add_scores(document, "development", caption, held_out, _by_set(held_out, study.seed))
    _add_answers(document, answers)
    document.heading("Signature")
    document.bullets(f"{key}: {value}" for key, value in signature.items())

    metrics: dict[str, Any] = {name: round(each.value, 2) for name, each in headline.items()}
    text = json.dumps({"general": metrics | {"signature": signature}}, indent=2) + "\n"
    written = document.files(Workers()) | {"metrics.json": text.encode()}
    files.publish(written, study.reports, DATA / files.HISTORY)
    print(*opening, sep="\n")
