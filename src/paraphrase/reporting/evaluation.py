"""Scores every model of a run, the experiments on one corpus, on the same resamples."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.errors import UserError
from paraphrase.learning import statistics
from paraphrase.reporting import measures
from paraphrase.reporting.blocks import Estimate
from paraphrase.reporting.names import BASELINE, METRICS
from paraphrase.reporting.published import TABLE_1
from paraphrase.reporting.settings import ReportSettings
from paraphrase.results import VOTE, Result, Summary, probability_column
from paraphrase.runtime import Workers

T = TypeVar("T")
UNEVEN = 1.5  # The largest class against the smallest.
_BATCH = 128  # Models that share the cost of drawing the resamples.


@dataclass
class Model:
    """One model's answers, as class numbers, and its scores."""

    predicted: np.ndarray
    right: np.ndarray
    truth: np.ndarray  # Which pairs are paraphrases.
    probabilities: np.ndarray  # A column per class.
    draws: measures.Draws

    def score(self, metric: str) -> float:
        return float(self.draws[metric][0])


def votes_in(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["model"] == VOTE] if len(table) else table


def numbered(labels: pd.Series, corpus: CorpusInfo) -> np.ndarray:
    return pd.Index(corpus.classes).get_indexer(labels)


def same_test_pairs(first: Result, second: Result) -> bool:
    a, b = first.summary.corpus, second.summary.corpus
    return (a.test_checksum, a.positive) == (b.test_checksum, b.positive)


def _only_holds_variants(result: Result, others: dict[str, Result]) -> bool:
    base = others.get(result.summary.extends or "") if result.variants else None
    return bool(base and base.summary.spec.model_dump() == result.summary.spec.model_dump())


def _is_exp4(summary: Summary) -> bool:
    """Under a prefix, as in `pan_exp4`."""
    alike = summary.spec.features.keys() == TABLE_1["exp4"].spec.features.keys()
    return summary.id.endswith("_exp4") and alike and not summary.is_rival


class Evaluation:
    """A run with its scores. `suffix` keeps apart the files of several runs in one report.

    `results` and `models` have every entry. `summaries` and `votes` have those that tables show,
    which an entry is not if it repeats another so as to vary it.
    """

    def __init__(
        self, results: list[Result], settings: ReportSettings, workers: Workers, suffix: str = ""
    ) -> None:
        self.settings, self.workers, self.suffix = settings, workers, suffix
        first = results[0]
        self.corpus, self.seed = first.summary.corpus, first.summary.spec.seed
        self.results = {result.summary.id: result for result in results}
        self.guests: set[str] = set()
        """Rivals that an earlier run has too, and writes the files of."""
        shown = (result for result in results if not _only_holds_variants(result, self.results))
        self.summaries = {result.summary.id: result.summary for result in shown}
        self.pairs = first.pairs[first.pairs["split"] == "test"].reset_index(drop=True)
        self.positive = self.corpus.classes.index(self.corpus.positive)
        self.level = f"{100 * (1 - settings.alpha):g}%"
        # The experiment that others are shown against. No test score has a say in it.
        fourth = [name for name, summary in self.summaries.items() if _is_exp4(summary)]
        self.reference = "exp4" if "exp4" in self.summaries else [*fourth, *self.summaries][0]
        self.metric: str = self.summaries[self.reference].spec.metric
        chosen = (summary.spec.metric for summary in self.summaries.values())
        self.metrics = list(dict.fromkeys(["accuracy", "f1", *chosen]))
        """Those in which experiments are tested against each other."""

        tables = {
            (name, str(model)): rows
            for name, result in self.results.items()
            for model, rows in result.test.groupby("model", sort=False)
        }
        ids = self.pairs["id"].tolist()
        for (name, _), rows in tables.items():
            if rows["id"].tolist() != ids:
                raise UserError(
                    f"The predictions of '{name}' are not for this corpus's test pairs. "
                    "Run `dvc repro` to bring them up to date."
                )
        counts, n_train = self.corpus.train_counts, self.corpus.n_train
        priors = {probability_column(name): count / n_train for name, count in counts.items()}
        always = votes_in(first.test).assign(predicted=self.corpus.majority, **priors)
        self.baseline, *models = self.score([(self.corpus, t) for t in (always, *tables.values())])
        self.models: dict[str, dict[str, Model]] = {name: {} for name in self.results}
        for (name, member), model in zip(tables, models, strict=True):
            self.models[name][member] = model
        self.votes = {name: self.models[name][VOTE] for name in self.summaries}
        self._scored = {id(r): self.models[name][VOTE] for name, r in self.results.items()}
        scores = [vote.score(self.metric) for vote in self.votes.values()]
        self.best = list(self.votes)[np.nan_to_num(scores, nan=-1).argmax()]
        self.labels, self.truth = numbered(always["label"], self.corpus), self.baseline.truth

    def score(self, tables: Sequence[tuple[CorpusInfo, pd.DataFrame]]) -> list[Model]:
        """Each table holds one model's rows. Those on the same pairs are paired, in any call."""
        models, answers = [], []
        for corpus, rows in tables:
            labels, predicted = numbered(rows["label"], corpus), numbered(rows["predicted"], corpus)
            chances = np.array([rows[probability_column(c)] for c in corpus.classes], float)
            positive = corpus.classes.index(corpus.positive)
            probability = chances[positive] if rows["model"].iloc[0] == VOTE else None
            answers.append(measures.Answers(labels, len(chances), positive, predicted, probability))
            models.append((predicted, predicted == labels, labels == positive, chances.T))
        work = partial(measures.bootstrap, self.settings.resamples, self.seed)
        scope = self.workers.memo.key([measures.__name__], [], work)
        draws = self.workers.batched(work, answers, scope, _BATCH, "Bootstrap")
        return [Model(*model, own) for model, own in zip(models, draws, strict=True)]

    def votes_of(self, results: Sequence[Result]) -> list[Model]:
        """Of any results, on this run's resamples."""
        if new := [result for result in results if id(result) not in self._scored]:
            found = self.score([(result.summary.corpus, votes_in(result.test)) for result in new])
            self._scored |= zip(map(id, new), found, strict=True)
        return [self._scored[id(result)] for result in results]

    def recall(self, function: Callable[..., T], *arguments: Any) -> T:
        """The value of a function that depends on its module's code and its arguments alone."""
        call, memo = partial(function, *arguments), self.workers.memo
        return memo.recall(memo.key([function.__module__], [], call), call)

    @property
    def uneven(self) -> bool:
        """Whether the training or the test classes are so unequal that accuracy flatters."""
        sizes = list(self.corpus.train_counts.values()), np.unique_counts(self.labels).counts
        return any(max(counts) > UNEVEN * min(counts) for counts in sizes)

    def with_baseline(self) -> dict[str, Model]:
        return {**self.votes, BASELINE: self.baseline}

    def interval(self, draws: np.ndarray) -> Estimate:
        bounds = statistics.percentile_interval(draws[1:], self.settings.alpha)
        return Estimate(float(draws[0]), *bounds)

    def cells(self, model: Model, metrics: Iterable[str]) -> dict[str, Estimate]:
        return {METRICS[metric]: self.interval(model.draws[metric]) for metric in metrics}

    def binomial(self, accuracy: float, n: int) -> Estimate:
        count = round(accuracy * n / 100), n, self.settings.alpha
        return Estimate(accuracy, *self.recall(measures.binomial_interval, *count))

    def accuracy(self, right: np.ndarray) -> Estimate | None:
        """The accuracy on some pairs, with a binomial interval."""
        return self.binomial(100 * float(right.mean()), len(right)) if len(right) else None
