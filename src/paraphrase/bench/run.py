"""The benchmark: both sides of each step on the same pairs and the same cores."""

from functools import partial
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from paraphrase.bench import steps, timing
from paraphrase.bench.steps import FEATURE_STEPS
from paraphrase.bench.timing import Measurement, measure
from paraphrase.config import Sections
from paraphrase.corpus.load import load_corpus
from paraphrase.errors import UserError
from paraphrase.features.featurizer import CHUNK, Featurizer
from paraphrase.features.semantic import Semantic
from paraphrase.features.spec import FeatureSpec
from paraphrase.progress import progress
from paraphrase.text.pairs import as_pairs
from paraphrase.text.sentence import Pair

WARM_UP = "The old farmer quickly sold two horses.", "A trader bought some animals yesterday."
Row = dict[str, float]


def _row(
    name: str, ours: Measurement, plain: Measurement, tolerance: float, overall: Any = np.max
) -> Row:
    theirs = plain.values[ours.values.columns].to_numpy(float)
    difference = float(overall(np.abs(ours.values.to_numpy(float) - theirs)))
    if not difference <= tolerance:
        raise UserError(f"Step {name}: our values and the baseline's differ by {difference:.3g}.")
    return {
        "seconds": ours.seconds,
        "baseline_seconds": plain.seconds,
        "speedup": plain.seconds / ours.seconds,
        "peak_mb": ours.peak_mb,
        "baseline_peak_mb": plain.peak_mb,
        "max_difference": difference,
    }


def _feature_step(name: str, warm_up: Pair, pairs: list[Pair], cores: int) -> Row:
    step = FEATURE_STEPS[name]
    texts = sorted({s.text for pair in pairs for s in pair}, key=lambda text: (len(text), text))
    first: list[Any] = [s.text for s in warm_up] if step.per_sentence else [warm_up]
    items: list[Any] = texts if step.per_sentence else pairs
    size = min(CHUNK, ceil(len(items) / (4 * cores)))
    plain = partial(timing.on_workers, step.plain, first, items, size, cores)
    if name == "encoder":  # PyTorch spreads one call over the cores by itself.
        plain = partial(timing.on_threads, step.plain, first, items, cores)
    ours = measure(partial(timing.on_workers, step.ours, first, items, size, cores))
    return _row(name, ours, measure(plain), step.tolerance)


def _sweep_step(pairs: list[Pair], y: np.ndarray, cores: int) -> Row:
    table = pd.concat([work(pairs) for work in (steps.lexical, steps.wordnet, steps.wmd)], axis=1)
    ours, plain = (measure(partial(timing.sweep, table, y, cores, plain=p)) for p in (False, True))
    return _row("sweep", ours, plain, steps.SWEEP_TOLERANCE)


def _general_step(pairs: list[tuple[str, str]], cores: int) -> Row:
    """Its difference is the share of the verdicts that differ."""
    from paraphrase.bench import general

    ours, plain = (
        measure(partial(timing.on_threads, work, [WARM_UP], pairs, cores))
        for work in (general.ours, general.plain)
    )
    return _row("general", ours, plain, general.MOST_CHANGED, np.mean)


def _total(rows: list[Row]) -> Row:
    total = {key: (sum if "seconds" in key else max)(row[key] for row in rows) for key in rows[0]}
    return total | {"speedup": total["baseline_seconds"] / total["seconds"]}


def benchmark(config: Sections, count: int, names: set[str]) -> dict[str, Row]:
    """`config` gives the corpus and the number of cores. `features` sums the steps before it."""
    if config.preprocess.language != "en":
        raise UserError("The benchmark times the English features, so it needs an English corpus.")
    train = load_corpus(config.corpus, config.seed).train
    train = train.sample(min(count, len(train)), random_state=steps.SEED)
    cores, rows = config.runtime.worker_count(), dict[str, Row]()
    if names - {"general"}:
        rows |= _pipeline_steps(train, names, cores)
    if "general" in names:
        rows["general"] = _general_step(as_pairs(train), cores)
    return rows


def _pipeline_steps(train: pd.DataFrame, names: set[str], cores: int) -> dict[str, Row]:
    family = Semantic(measures=("wmd", "wordnet"))
    family.fetch()
    featurizer = Featurizer(FeatureSpec(features={"semantic": family}))
    warm_up, *pairs = featurizer.prepare([WARM_UP, *as_pairs(train)])
    featurizer.annotate([warm_up, *pairs])

    rows = {}
    for name in progress(list(FEATURE_STEPS), "benchmark", unit="step"):
        if name in names or "features" in names:
            rows[name] = _feature_step(name, warm_up, pairs, cores)
    if "features" in names:
        rows["features"] = _total(list(rows.values()))
    if "sweep" in names:
        rows["sweep"] = _sweep_step(pairs, np.unique(train["label"], return_inverse=True)[1], cores)
    return rows
