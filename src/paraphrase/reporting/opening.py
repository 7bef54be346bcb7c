"""The sentences that open a report: the best system, and what helped beyond noise."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from paraphrase.reporting import claims, duels, names
from paraphrase.reporting.blocks import decimal
from paraphrase.reporting.comparisons import tested
from paraphrase.reporting.duels import Duel
from paraphrase.reporting.evaluation import Evaluation

_NAMED = 6  # Systems in one sentence. The tables have the rest.
_OF_BASES = {
    1: "Better than its base, beyond noise",
    0: "Within noise of its base",
    -1: "Worse than its base, beyond noise",
}
_OF_OTHERS = {1: "better beyond noise", 0: "within noise", -1: "worse beyond noise"}


def _some(items: list[str]) -> str:
    more = len(items) - _NAMED
    return names.listed(items if more < 2 else [*items[:_NAMED], f"{more} more"])


def _gap(duel: Duel) -> str:
    digits = names.digits(duel.metric)
    return f"{round(duel.difference.estimate.value, digits) + 0.0:+.{digits}f}"


def _evidence(duel: Duel) -> str:
    p = duel.difference.adjusted
    shown = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
    return f"{names.in_prose(duel.metric)} {_gap(duel)}, {shown}"


def _best(evaluation: Evaluation) -> str:
    metric, votes, best = evaluation.metric, evaluation.votes, evaluation.best
    digits, title = names.digits(metric), names.in_prose(metric)
    value, low, high = (decimal(x, digits) for x in evaluation.interval(votes[best].draws[metric]))
    description = evaluation.summaries[best].description
    has = f"the highest test {title}," if len(votes) > 1 else f"a test {title} of"
    text = f"{best}{description and f' ({description})'} has {has} {value} [{low}, {high}]."
    met = duels.against(evaluation, best)
    if close := [duel.first for duel in met if not duel.sign]:
        text += f" Within noise of it: {_some(close)}."
    elif met:
        led = "every other system" if len(votes) - 1 == len(met) > 1 else _some([d[0] for d in met])
        text += f" It leads {led} beyond noise."
    tests = tested(evaluation, [(vote, evaluation.baseline) for vote in votes.values()], metric)
    test = tests[list(votes).index(best)]
    if not (test and test.significant and test.estimate.value > 0):
        score = decimal(evaluation.baseline.score(metric), digits)
        text += f" It does not beat the majority class ({score}) beyond noise."
    return text


def _standing(met: list[Duel]) -> str:
    return "; ".join(
        f"{_some(own)} {'is' if len(own) == 1 else 'are'} {verdict}"
        for sign, verdict in _OF_OTHERS.items()
        if (own := [f"{duel.first} ({_gap(duel)})" for duel in met if duel.sign == sign])
    )


def sentences(evaluation: Evaluation, evaluations: list[Evaluation]) -> Iterator[str]:
    yield _best(evaluation)
    based = duels.against_bases(evaluation, evaluations)
    for sign, verdict in _OF_BASES.items():
        if own := [
            f"{d.first} against {d.second} ({_evidence(d)})" for d in based if d.sign == sign
        ]:
            yield f"{verdict}: {_some(own)}."
    if others := duels.against_reference(evaluation):
        title = names.in_prose(evaluation.metric)
        yield f"In {title} against {evaluation.reference}, {_standing(others)}."
    for name, group in groupby(duels.of_variants(evaluation), attrgetter("second")):
        met = list(group)
        yield f"Of the variants of {name}, in {names.in_prose(met[0].metric)}, {_standing(met)}."
    if verdicts := Counter(claim.verdict for claim in claims.judge(evaluation)):
        counts = (f"{n} {'is' if n == 1 else 'are'} {verdict}" for verdict, n in verdicts.items())
        yield f"Of the paper's claims, {names.listed(counts)}."
