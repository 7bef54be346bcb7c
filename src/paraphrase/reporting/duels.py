"""Each system against the one that it is meant to improve on, in the metric that it chose by.

Every test has the family of the table that shows it, so the two give the same p.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from paraphrase.reporting import names
from paraphrase.reporting.comparisons import Difference, all_pairs, tested
from paraphrase.reporting.evaluation import Evaluation, Model, same_test_pairs
from paraphrase.results import Result

Pairs = Mapping[tuple[str, str], tuple[Model, Model]]


class Duel(NamedTuple):
    first: str
    second: str
    models: tuple[Model, Model]
    metric: str
    difference: Difference

    @property
    def sign(self) -> int:
        """1 if the first leads beyond noise, -1 if the second does, and otherwise 0."""
        return self.difference.significant * (1 if self.difference.estimate.value > 0 else -1)

    def seen_from(self, name: str) -> "Duel":
        if name == self.first:
            return self
        return Duel(name, self.first, self.models[::-1], self.metric, self.difference.negated())


def base_pairs(evaluations: list[Evaluation]) -> Pairs:
    """Each experiment and the one that it extends, where the two share test pairs."""
    results = {name: result for each in evaluations for name, result in each.results.items()}
    pairs = {}
    for each in evaluations:
        for name, summary in each.summaries.items():
            if (base := results.get(summary.extends or "")) and same_test_pairs(
                results[name], base
            ):
                pairs[name, base.summary.id] = each.votes[name], each.votes_of([base])[0]
    return pairs


def variant_pairs(evaluation: Evaluation, base: Result) -> list[tuple[Model, Model] | None]:
    origin, *votes = evaluation.votes_of([base, *base.variants])
    both = zip(base.variants, votes, strict=True)
    return [(vote, origin) if same_test_pairs(variant, base) else None for variant, vote in both]


def variant_metric(base: Result) -> str:
    """The entry's, unless that is what varies."""
    metrics = {result.summary.spec.metric for result in (base, *base.variants)}
    return metrics.pop() if len(metrics) == 1 else "accuracy"


def _duels(evaluation: Evaluation, pairs: Pairs, metric: str) -> Iterator[Duel]:
    tests = tested(evaluation, list(pairs.values()), metric)
    for (both, models), test in zip(pairs.items(), tests, strict=True):
        if test:
            yield Duel(*both, models, metric, test)


def against_bases(evaluation: Evaluation, evaluations: list[Evaluation]) -> list[Duel]:
    """Of this run's entries with `extends`."""
    pairs, metrics = base_pairs(evaluations), evaluation.metrics
    by_metric = {m: {d.first: d for d in _duels(evaluation, pairs, m)} for m in metrics}
    own = (by_metric[s.spec.metric].get(name) for name, s in evaluation.summaries.items())
    return [duel for duel in own if duel]


def of_variants(evaluation: Evaluation) -> list[Duel]:
    """Each variant, by its label, against its entry."""
    found = []
    for name, base in evaluation.results.items():
        paired, metric = variant_pairs(evaluation, base), variant_metric(base)
        tests = tested(evaluation, paired, metric)
        for variant, models, test in zip(base.variants, paired, tests, strict=True):
            label = names.variant(variant.summary)
            if models and test:
                found.append(Duel(label, name, models, metric, test))
    return found


def against(evaluation: Evaluation, name: str) -> list[Duel]:
    """Every other system of the run against this one."""
    duels = _duels(evaluation, all_pairs(evaluation), evaluation.metric)
    return [d.seen_from(d.second if d.first == name else d.first) for d in duels if name in d[:2]]


def against_reference(evaluation: Evaluation) -> list[Duel]:
    """Of the systems that extend none: other experiments, and rivals."""
    duels = against(evaluation, evaluation.reference)
    return [duel for duel in duels if not evaluation.summaries[duel.first].extends]
