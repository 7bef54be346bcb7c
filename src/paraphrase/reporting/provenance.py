"""How a report's figures were made: its methods and its signature."""

from collections import defaultdict

from paraphrase import __version__
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation


def add_provenance(document: Document, evaluations: list[Evaluation]) -> None:
    first = evaluations[0]
    document.heading("How to read this report")
    document.bullets(
        [
            f"Bootstrap intervals are {first.level} percentile intervals from "
            f"{first.settings.resamples:,} resamples of the test pairs. Every model is scored on "
            "the same resamples, so differences are paired.",
            "Intervals and tests cover the luck of the test sample, with pairs taken as "
            "independent. They do not cover the seed, the training sample or wrong labels.",
            "Holm's correction is applied within the family that each caption names. One "
            "comparison can therefore have different corrected p-values in two tables.",
            "Cross-validation and validation scores are somewhat optimistic: grid points and "
            "voters are chosen on the same pairs, as is pruning under cross-validation. Test "
            "scores are free of that.",
            "A precision, recall, F1 or MCC whose denominator is zero counts as 0. A dash marks a "
            "value that does not exist or was not published.",
        ]
    )
    document.heading("Signature")
    rows = [{"Item": key, "Value": value} for key, value in _signature(evaluations).items()]
    document.table("signature", "What produced this report.", rows)


def _signature(evaluations: list[Evaluation]) -> dict[str, str]:
    """Each item once. Where experiments differ in it, each value names those that used it."""
    users: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for evaluation in evaluations:
        for name in (name for name in evaluation.results if name not in evaluation.guests):
            for key, value in evaluation.results[name].summary.signature.items():
                users[key][value].append(name)
    digests = [
        f"{', '.join(names)}: {digest}" for digest, names in users.pop("settings", {}).items()
    ]
    items = {
        key if len(values) == 1 else f"{key} ({', '.join(names)})": value
        for key, values in users.items()
        for value, names in values.items()
    }
    return items | {"settings": "; ".join(digests), "package version": __version__}
