"""Verdicts on made-up predictions. Of the 400 pairs, the odd ones are paraphrases."""

import pytest

from paraphrase.reporting.claims import CONTRADICTED, NOISE, SUPPORTED, add_verdicts, judge
from paraphrase.reporting.comparisons import add_comparisons
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.settings import ReportSettings
from paraphrase.runtime import Workers

BETTER, USUAL, WORSE = range(20), range(80), range(160)
AS_GOOD = range(10, 90)


def evaluate(made):
    return Evaluation(made.results, ReportSettings(resamples=1000), Workers())


def only_claim(made):
    (claim,) = judge(evaluate(made))
    return claim


@pytest.mark.parametrize(
    ("others", "verdict"),
    [
        ((WORSE, WORSE, WORSE), SUPPORTED),
        ((AS_GOOD, WORSE, WORSE), NOISE),
        ((WORSE, WORSE, BETTER), CONTRADICTED),
        ((AS_GOOD, BETTER, WORSE), CONTRADICTED),
    ],
)
def test_a_claim_about_several_rivals_needs_every_part(maker, others, verdict):
    families = maker().add("exp4", USUAL)
    for name, wrong in zip(("exp1", "exp2", "exp3"), others, strict=True):
        families.add(name, wrong)
    assert only_claim(families).verdict == verdict
    vote = maker().add("exp4", USUAL, dict(zip(("svm", "knn", "xgboost"), others, strict=True)))
    assert only_claim(vote).verdict == verdict


@pytest.mark.parametrize(
    ("unpruned", "verdict"),
    [(WORSE, SUPPORTED), (USUAL, NOISE), (range(83), NOISE), (BETTER, CONTRADICTED)],
)
def test_pruning(maker, unpruned, verdict):
    assert only_claim(maker().add("exp4", USUAL).add("exp4_unpruned", unpruned)).verdict == verdict


@pytest.mark.parametrize(
    ("augmented", "parts", "verdict"),
    [
        (range(0, 300, 2), [SUPPORTED, SUPPORTED], SUPPORTED),
        (range(0, 160, 2), [NOISE, SUPPORTED], NOISE),
        (WORSE, [SUPPORTED, CONTRADICTED], CONTRADICTED),
        (BETTER, [CONTRADICTED, SUPPORTED], CONTRADICTED),
    ],
)
def test_eda_lowers_accuracy_and_raises_recall(maker, augmented, parts, verdict):
    claim = only_claim(maker().add("exp4", USUAL).add("exp5", augmented))
    assert ([part.verdict for part in claim.parts], claim.verdict) == (parts, verdict)


def test_a_part_that_passes_only_before_correction_is_noise(maker):
    members = {"svm": range(86), "knn": AS_GOOD, "xgboost": AS_GOOD}
    part = only_claim(maker().add("exp4", USUAL, members)).parts[0]
    assert part.difference.p == pytest.approx(2 / 2**6)
    assert part.verdict == NOISE


def test_no_verdict_without_the_experiments_it_needs(maker):
    assert judge(evaluate(maker().add("exp1", WORSE).add("exp5", WORSE))) == []
    assert judge(evaluate(maker().add("exp1", WORSE).add("exp4", USUAL, {"svm": USUAL}))) == []


def test_experiments_that_no_longer_fit_a_claim_are_flagged(maker):
    made = maker().add("exp4", USUAL, pruned=[]).add("exp4_unpruned", USUAL)
    document = Document("")
    add_verdicts(document, [evaluate(made.add("exp5", WORSE, keys={"augment": {"copies": 4}}))])
    assert "exp5 differs from the published one in augment.copies: 4." in document.html()
    assert document.html().count("differs from") == 1
    assert "Pruning removed no feature" in document.html()


def test_paired_tables_name_the_leader_and_correct_over_all_pairs(maker):
    made = maker().add("a", range(90)).add("exp4", USUAL).add("b", BETTER)
    document = Document("")
    add_comparisons(document, evaluate(made))
    first, second = document.blocks[1].rows
    assert (first["First"], first["Second"], first["Accuracy lead"]) == ("a", "exp4", "exp4")
    assert first["Accuracy difference"].value == pytest.approx(-2.5)
    assert first["Accuracy Holm p"] == pytest.approx(2 / 2**10)  # The largest of three.
    assert (second["First"], second["Accuracy lead"], second["F1 lead"]) == ("b", "b", "b")
    assert second["Accuracy Holm p"] / (2 / 2**60) == pytest.approx(2)
