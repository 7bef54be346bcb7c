"""The English paper's claims, each with a verdict computed from the run."""

from collections import Counter
from dataclasses import dataclass

from paraphrase.reporting import names, published
from paraphrase.reporting.agreement import namesakes
from paraphrase.reporting.comparisons import Difference, compare, voters
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation, Model

SUPPORTED, NOISE, CONTRADICTED = "supported", "not distinguishable from noise", "contradicted"
_BETTER = {"accuracy": 1, "f1": 1}
_SIDES = {1: "above", -1: "below"}


@dataclass
class Part:
    """That one model scores higher (`sign` 1) or lower (-1) than another, in one metric."""

    text: str
    sign: int
    difference: Difference

    @property
    def verdict(self) -> str:
        if not self.difference.significant:
            return NOISE
        return SUPPORTED if self.sign * self.difference.estimate.value > 0 else CONTRADICTED


@dataclass
class Claim:
    text: str
    parts: list[Part]

    @property
    def verdict(self) -> str:
        """A claim holds only if all its parts do, and falls with any one of them."""
        verdicts = {part.verdict for part in self.parts}
        return next(v for v in (CONTRADICTED, NOISE, SUPPORTED) if v in verdicts)

    @property
    def tally(self) -> str:
        counts = Counter(part.verdict for part in self.parts)
        words = {SUPPORTED: SUPPORTED, NOISE: "within noise", CONTRADICTED: CONTRADICTED}
        return ", ".join(f"{counts[v]} {word}" for v, word in words.items() if counts[v])


def _ids(evaluation: Evaluation) -> dict[str, str]:
    """The id of each of the paper's experiments, which may all have a prefix: `pan_exp4`."""
    return {name: evaluation.reference.removesuffix("exp4") + name for name in published.CLAIMED}


def judge(evaluation: Evaluation) -> list[Claim]:
    """The claims whose experiments are in the run, with the paper's families."""
    ids = _ids(evaluation)
    votes = {
        name: evaluation.votes[ids[name]]
        for name, row in published.CLAIMED.items()
        if ids[name] in evaluation.votes
        and evaluation.summaries[ids[name]].spec.features.keys() == row.spec.features.keys()
    }
    if "exp4" not in votes:
        return []

    def all_of(*needed: str) -> dict[str, Model]:
        return {ids[name]: votes[name] for name in needed} if votes.keys() >= set(needed) else {}

    members = {names.classifier(m): model for m, model in voters(evaluation, ids["exp4"]).items()}
    eda = all_of("exp4") if "exp5" in votes else {}
    claims = [
        ("Combining families beats each alone", "exp4", all_of("exp1", "exp2", "exp3"), _BETTER),
        ("Pruning helps", "exp4", all_of("exp4_unpruned"), _BETTER),
        ("The vote beats its members", "exp4", members, _BETTER),
        ("EDA lowers accuracy and raises recall", "exp5", eda, {"accuracy": -1, "recall": 1}),
    ]
    return [
        Claim(text, _parts(evaluation, ids[subject], others, signs))
        for text, subject, others, signs in claims
        if others
    ]


def add_verdicts(document: Document, evaluations: list[Evaluation]) -> None:
    judged = [(each, claims) for each in evaluations if (claims := judge(each))]
    if not judged:
        return
    document.heading("The paper's claims")
    elsewhere = " They were made for MSRP, and are tested here on other pairs."
    document.paragraph(
        f"The claims of {published.SAHA}."
        f"{elsewhere * any(each.corpus.name != 'msrp' for each, _ in judged)} "
        "A claim is supported if every part of it is, and contradicted if any part is. “Not "
        "distinguishable from noise” means that these test pairs cannot settle it, not that it "
        "is false."
    )
    for evaluation, claims in judged:
        if len(evaluations) > 1:
            document.heading(evaluation.corpus.title, 3)
        _add_claims(document, evaluation, claims)


def _add_claims(document: Document, evaluation: Evaluation, claims: list[Claim]) -> None:
    for caveat in caveats(evaluation):
        document.paragraph(caveat, prominent=True)
    document.table(
        f"verdicts{evaluation.suffix}",
        "Verdicts, computed from this run.",
        [{"Claim": c.text, "Verdict": c.verdict, "Parts": c.tally} for c in claims],
    )
    document.table(
        f"verdict_parts{evaluation.suffix}",
        f"The parts of each claim. Differences are in points, with uncorrected {evaluation.level} "
        "paired bootstrap intervals. Accuracy and recall are tested by McNemar's exact test and "
        "F1 by the paired bootstrap, all two-sided. Holm's family is the parts of one claim, at "
        f"level {evaluation.settings.alpha:g}.",
        [
            {
                "Part": part.text,
                "Verdict": part.verdict,
                "Difference": part.difference.estimate,
                "p": part.difference.p,
                "Holm p": part.difference.adjusted,
                "Claim": claim.text,
            }
            for claim in claims
            for part in claim.parts
        ],
    )


def _parts(
    evaluation: Evaluation, subject: str, others: dict[str, Model], signs: dict[str, int]
) -> list[Part]:
    tested = [(other, metric) for other in others for metric in signs]
    vote = evaluation.votes[subject]
    differences = compare(evaluation, [(vote, others[other], metric) for other, metric in tested])
    return [
        Part(
            f"{names.METRICS[metric]}: {subject} {_SIDES[signs[metric]]} {other}",
            signs[metric],
            difference,
        )
        for (other, metric), difference in zip(tested, differences, strict=True)
    ]


def caveats(evaluation: Evaluation) -> list[str]:
    """Where the experiments no longer stand for what the claims are about."""
    summaries, ids = evaluation.summaries, _ids(evaluation)
    if found := namesakes({ids[name]: row for name, row in published.CLAIMED.items()}, summaries):
        found = [" ".join([*found, "The verdicts are about the experiments as configured."])]
    pruned, whole = ids["exp4"], ids["exp4_unpruned"]
    if whole in summaries:
        if not summaries[pruned].pruned:
            found.append(f"Pruning removed no feature from {pruned}, so this run cannot test it.")
        if summaries[whole].pruned:
            found.append(f"{whole} is pruned too, so this run compares two prunings.")
    return found
