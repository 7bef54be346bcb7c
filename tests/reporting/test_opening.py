"""The first screen, and the page of mistakes. Of the 400 pairs, the odd ones are paraphrases."""

import html
import re

import numpy as np
import pytest
from scipy.stats import binomtest

BETTER, USUAL, WORSE = range(20), range(80), range(160)


def opening(report):
    first = report.files["index.html"].decode().partition("<h2")[0]
    return [html.unescape(item) for item in re.findall(r"<li>([^<]*)</li>", first)]


def ideas(maker, **corpus):
    made = maker(**corpus).add("base", USUAL, description="Words alone")
    for name, wrong in (("good", BETTER), ("idle", range(4, 86)), ("bad", WORSE)):
        made.add(name, wrong, keys={"extends": "base"}, description=f"A {name} idea")
    return made


@pytest.mark.parametrize("classes", [("0", "1"), ("1", "NP", "SP")])
def test_it_says_what_helped_and_what_did_not(maker, write, classes):
    report = write(ideas(maker, classes=classes).results)
    best, better, noise, worse = opening(report)
    assert best.startswith("good (A good idea) has the highest test accuracy, 95.00 [")
    assert best.endswith("It leads every other system beyond noise.")
    assert better.endswith("beyond noise: good against base (accuracy +15.00, p < 0.001).")
    p = binomtest(4, 10).pvalue  # The largest of three, so Holm leaves it alone.
    assert noise == f"Within noise of its base: idle against base (accuracy -0.50, p = {p:.3f})."
    assert report.table("paired_base")["Accuracy Holm p"][1] == pytest.approx(p, abs=1e-4)
    assert worse.startswith("Worse than its base, beyond noise: bad against base (accuracy -20.00")
    assert all(" ".join(report.closing.split()).count(line) == 1 for line in opening(report))


def test_a_lead_within_noise_is_not_called_one(maker, write):
    made = maker().add("one", USUAL).add("two", range(3, 85)).add("three", WORSE)
    best, others = opening(write(made.results))
    assert best.endswith("Within noise of it: two.")
    assert others == (
        "In accuracy against one, two (-0.50) is within noise; "
        "three (-20.00) is worse beyond noise."
    )


def test_an_entrys_variants_share_one_sentence(maker, write):
    made = maker().add("base", USUAL, keys={"vary": {"seed": [1, 2]}}, variants=[BETTER, USUAL])
    report = write(made.results)
    assert opening(report)[1] == (
        "Of the variants of base, in accuracy, seed: 1 (+15.00) is better beyond noise; "
        "seed: 2 (+0.00) is within noise."
    )
    assert "base (seed: 1) is right and base wrong: 60 pairs" in report.mistakes.read_text()


def test_a_useless_system_is_called_so(maker, write):
    [only] = opening(write(maker().add("coin", range(198)).results))
    assert only.endswith("It does not beat the majority class (50.00) beyond noise.")


def test_the_sentences_follow_the_metric_of_the_choices(maker, write):
    keys = {"metric": "f1"}
    made = (
        maker().add("strict", range(1, 120, 2), keys=keys).add("lax", range(0, 128, 2), keys=keys)
    )
    f1 = 100 * 2 * 200 / (2 * 200 + 64)
    assert opening(write(made.results))[0].startswith(f"lax has the highest test F1, {f1:.2f} [")


def test_the_headline_has_descriptions_and_the_best_in_bold(maker, write):
    report = write(ideas(maker).results)
    rows = {line.split(" | ")[0][2:]: line for line in reversed(report.readme.splitlines())}
    assert "| A good idea | **95.00**" in rows["good"]
    assert not any("**" in rows[name] for name in ("base", "idle", "bad", "Majority class"))
    latex = report.files["tables/headline.tex"].decode()
    assert r"\textbf{95.00}" in latex
    assert r"\label{tab:headline}" in latex
    assert report.table("headline")["Accuracy"][1] == 95


def test_own_results_come_before_the_papers_and_those_only_where_they_apply(maker, write):
    known = maker("msrp").add("exp4", USUAL).add("exp4_unpruned", USUAL)
    report = write([*known.results, *ideas(maker, n=300).results])
    assert opening(report)[0].startswith("good (")
    assert report.readme.index("On Made-up custom:") < report.readme.index("On Made-up msrp:")
    headings = re.findall(r"^##+ (.*)", report.readme, re.M)
    first = next(n for n, heading in enumerate(headings) if "paper" in heading)
    assert "Made-up custom" in headings[1]
    assert max(n for n, heading in enumerate(headings) if "custom" in heading) < first

    own = {"families": ["overlap"]}
    alone = write(maker().add("exp4", USUAL, keys=own).add("exp1", WORSE, keys=own).results)
    assert "paper" not in alone.readme


def test_a_rival_without_probabilities_has_no_score_that_needs_them(maker, write):
    made = maker().add("base", USUAL).add("llm", BETTER, given_in="llm.csv", cv_accuracy=None)
    rival = made.results[-1]
    rival.test[rival.test.select_dtypes(float).columns] = np.nan
    report = write(made.results)
    assert report.metrics["llm"]["accuracy"] == 95
    assert report.metrics["llm"]["roc_auc"] is report.metrics["llm"]["brier"] is None
    assert "llm (+15.00) is better beyond noise" in opening(report)[1]
    assert "nan" not in report.readme.split()
    assert "llm is right and base wrong: 60 pairs" in report.mistakes.read_text()
    made.results[0].summary.spec = made.results[0].summary.spec.model_copy(
        update={"metric": "roc_auc"}
    )
    assert not any("llm" in sentence for sentence in opening(write(made.results)))


def test_the_page_of_mistakes_has_the_pairs_on_which_two_systems_differ(maker, write):
    report = write(ideas(maker).results)
    page = report.mistakes.read_text()
    section = page.partition("idle against base")[2].partition("bad against base")[0]
    won, _, lost = section.partition("base is right and idle wrong: 6 pairs")
    assert "idle is right and base wrong: 4 pairs" in won
    for text, pairs in ((won, range(4)), (lost, range(80, 86))):
        assert sorted(map(int, re.findall(r"Zebras met (\d+) otters", text))) == list(pairs)
    assert "data/mistakes.html" in report.readme
    assert f"{report.mistakes}\nReport: " in report.closing
    assert not any(b"otters" in content for content in report.files.values())
