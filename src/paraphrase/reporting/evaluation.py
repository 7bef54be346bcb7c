"""Scores every model of a run on the same resamples of its test pairs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from paraphrase.errors import UserError
from paraphrase.learning import statistics
from paraphrase.progress import progress
from paraphrase.reporting.blocks import Estimate
from paraphrase.reporting.names import BASELINE, METRICS
from paraphrase.reporting.run import Run
from paraphrase.reporting.settings import ReportSettings
from paraphrase.results import VOTE, probability_column


@dataclass
class Model:
    """One model's answers. In `draws`, item 0 is the score and the rest are its resamples."""

    predicted: np.ndarray
    right: np.ndarray
    probabilities: np.ndarray  # A column per class.
    draws: dict[str, np.ndarray]

    def score(self, metric: str) -> float:
        return float(self.draws[metric][0])


class Evaluation:
    """A run with its scores. `suffix` keeps apart the files of several runs in one report."""

    def __init__(self, run: Run, settings: ReportSettings, suffix: str = "") -> None:
        if not run.results:
            raise UserError("There is nothing to report. Add an experiment to params.yaml.")
        self.run, self.settings, self.suffix = run, settings, suffix
        self.corpus = run.corpus
        self.summaries = {name: result.summary for name, result in run.results.items()}
        self.pairs = run.pairs[run.pairs["split"] == "test"].reset_index(drop=True)
        self.positive = self.corpus.classes.index(self.corpus.positive)
        self.level = f"{100 * (1 - settings.alpha):g}%"
        # The experiment that others are shown against. No test score has a say in it.
        self.reference = "exp4" if "exp4" in run.results else next(iter(run.results))

        first = run.results[self.reference].test
        self.labels = self.numbers(first.loc[first["model"] == VOTE, "label"])
        self.truth = self.labels == self.positive
        self.models = {
            name: {
                str(model): self._model(name, rows)
                for model, rows in result.test.groupby("model", sort=False)
            }
            for name, result in run.results.items()
        }
        self.votes = {name: models[VOTE] for name, models in self.models.items()}
        always = np.full(len(self.labels), self.positive)
        self.baseline = Model(always, self.truth, np.eye(len(self.corpus.classes))[always], {})
        self._bootstrap()

    def numbers(self, labels: pd.Series) -> np.ndarray:
        return pd.Index(self.corpus.classes).get_indexer(labels)

    def with_baseline(self) -> dict[str, Model]:
        return {**self.votes, BASELINE: self.baseline}

    def interval(self, draws: np.ndarray) -> Estimate:
        bounds = statistics.percentile_interval(draws[1:], self.settings.alpha)
        return Estimate(float(draws[0]), *bounds)

    def cells(self, model: Model, metrics: Iterable[str]) -> dict[str, Estimate]:
        return {METRICS[metric]: self.interval(model.draws[metric]) for metric in metrics}

    def binomial(self, accuracy: float, n: int) -> Estimate:
        return Estimate(accuracy, *statistics.wilson_interval(accuracy, n, self.settings.alpha))

    def accuracy(self, right: np.ndarray) -> Estimate | None:
        """The accuracy on some pairs, with a binomial interval."""
        return self.binomial(100 * float(right.mean()), len(right)) if len(right) else None

    def _model(self, name: str, rows: pd.DataFrame) -> Model:
        if rows["id"].tolist() != self.pairs["id"].tolist():
            raise UserError(
                f"The predictions of '{name}' are not for this corpus's test pairs. "
                "Run `dvc repro` to bring them up to date."
            )
        predicted = self.numbers(rows["predicted"])
        columns = [probability_column(label) for label in self.corpus.classes]
        return Model(predicted, predicted == self.labels, rows[columns].to_numpy(float), {})

    def _bootstrap(self) -> None:
        n, resamples = len(self.labels), self.settings.resamples
        models = [model for group in self.models.values() for model in group.values()]
        models.append(self.baseline)
        predicted = np.array([model.predicted for model in models])
        tally = statistics.Tally(self.labels, predicted, len(self.corpus.classes))
        headline = list(self.with_baseline().values())

        def score(weights: np.ndarray) -> dict[str, np.ndarray]:
            scores = statistics.scores(tally.count(weights), self.positive)
            for name, function in (("roc_auc", statistics.roc_auc), ("brier", statistics.brier)):
                columns = (model.probabilities[:, self.positive] for model in headline)
                scores[name] = np.column_stack([function(self.truth, p, weights) for p in columns])
            return scores

        blocks = [score(np.ones((1, n), dtype=np.float32))]
        with progress(None, "Bootstrap", unit="resample", total=resamples) as bar:
            for weights in statistics.resample(n, resamples, self.run.seed):
                blocks.append(score(weights))
                bar.update(len(weights))
        for metric in METRICS:
            scored = headline if metric in ("roc_auc", "brier") else models
            rows = np.concatenate([block[metric] for block in blocks]).T
            for model, draws in zip(scored, rows, strict=True):
                model.draws[metric] = draws
