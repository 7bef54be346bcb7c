import pytest
from scipy.stats import spearmanr

ALL = ["lexical", "semantic", "syntactic"]
MEMBERS = {"svm": range(100), "knn": range(100), "xgboost": range(100)}


def study(maker, name, fourth, features, n):
    """`fourth` is the number of exp4's mistakes, against 100 of every other system."""
    made = maker(name, n=n).add(f"{name}_exp1", range(100))
    for number, family in ((2, "semantic"), (3, "syntactic")):
        made.add(f"{name}_exp{number}", range(100), keys={"families": [family]})
    made.add(f"{name}_exp4", range(fourth), MEMBERS, {"families": ALL, "prune": True})
    return made.explain("lexical", features)


@pytest.fixture
def studies(maker):
    paws, pan = study(maker, "paws", 20, "abcd", 400), study(maker, "pan", 180, "bdac", 600)
    rival = {"trained_on": "paws", "detector": "data/detectors/paws_exp4.zip"}
    pan.add("paws_on_pan", range(0, 600, 2), own_experiment="paws_exp4", **rival)
    return paws, pan


def test_the_report_opens_with_each_claim_on_each_corpus(studies, write):
    report = write([result for made in studies for result in made.results])
    table = report.table("claims", index_col="Claim")
    assert table.loc["Combining families beats each alone"].to_dict() == {
        "paws": "supported",
        "pan": "contradicted (6 contradicted)",
    }
    assert report.readme.index("| Claim") < report.readme.index("\n## ")
    assert report.readme.count("## The paper's claims") == 1
    assert "Accuracy: pan_exp4 above pan_exp1" in report.readme


def test_shap_ranks_and_their_agreement(studies, write):
    report = write([result for made in studies for result in made.results])
    ranks = report.table("shap_ranks", index_col="Feature").sort_index()
    assert (ranks["paws"].tolist(), ranks["pan"].tolist()) == ([1, 2, 3, 4], [3, 1, 4, 2])
    expected = spearmanr([1, 2, 3, 4], [3, 1, 4, 2]).statistic
    assert report.table("shap_agreement")["lexical (4)"][0] == pytest.approx(expected, abs=0.005)


def test_a_detector_has_one_row_with_its_own_test_set_in_it(studies, write):
    [row] = (
        write([r for made in studies for r in made.results]).table("transfer").to_dict("records")
    )
    assert (row["Detector"], row["Trained on"]) == ("paws_exp4", "paws")
    assert (row["paws"], row["pan"]) == (95, 50)  # On pan it always answers "paraphrase".


def test_one_corpus_has_nothing_to_set_side_by_side(studies, write):
    files = write(studies[1].results).files
    assert not {f"tables/{name}.csv" for name in ("claims", "shap_ranks", "transfer")} & set(files)


def test_the_heat_maps_are_drawn(studies, drawn, tmp_path):
    files = drawn([result for made in studies for result in made.results], tmp_path).files
    assert all(files[f"figures/{n}.png"].startswith(b"\x89PNG") for n in ("shap_ranks", "transfer"))
