"""One suite for every family, through the scikit-learn transformer."""

import numpy as np
import pandas as pd
import pytest
from projects import SAMPLES
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from paraphrase import PairFeatures
from paraphrase.errors import UserError
from paraphrase.features.registry import FAMILIES, family_class

TRAIN = pd.read_csv(SAMPLES / "english-train.tsv", sep="\t").head(30)
LONG = " ".join(TRAIN["sentence1"][:8])
HARD = [
    ("The lawyer spoke.", "The attorney spoke."),
    ("?!", "..."),  # Preprocessing leaves nothing.
    ("?!", "Stop the car now"),
    ("Stop", "Stop the car now"),
    ("Yes", "Yes"),
    ("zxqv", "vbnk"),
    ("दिन", "दान"),
    ("😀 中文", "9" * 400),
    (LONG, LONG.upper()),
]


@pytest.fixture(scope="module", params=FAMILIES)
def fitted(request, tiny_model):
    settings = {"model": tiny_model} if request.param == "entailment" else None
    unchecked = {"check_language": False}  # Even text that a model cannot read gives numbers.
    return PairFeatures(request.param, settings, unchecked).fit(TRAIN, TRAIN["label"])


def test_values_are_named_finite_and_independent_of_other_pairs(fitted):
    table = fitted.transform(HARD)
    assert list(table) == list(fitted.get_feature_names_out())
    assert np.isfinite(table.to_numpy(np.float32)).all()
    alone = fitted.transform(HARD[:1]).iloc[0].to_numpy()
    assert alone == pytest.approx(table.iloc[0].to_numpy(), rel=1e-4, abs=1e-4)


def test_a_pair_at_the_limit_gives_finite_values(fitted):
    a, b = ((" ".join(TRAIN[side]) * 4)[:4999] for side in ("sentence1", "sentence2"))
    assert np.isfinite(fitted.transform([(a, b)]).to_numpy(np.float32)).all()


def test_a_family_says_truly_whether_order_matters(fitted):
    family = fitted.featurizer_.spec.features[fitted.family]
    pairs = TRAIN[["sentence1", "sentence2"]].to_numpy()[:12]
    same = np.allclose(fitted.transform(pairs), fitted.transform(pairs[:, ::-1]), atol=1e-5)
    assert same != family.one_sided


def test_no_two_families_share_a_feature_name():
    families = [family_class(name)() for name in FAMILIES]
    names = [name for f in families for name in (*f.features(), *f.learned_features())]
    assert len(names) == len(set(names))


def test_symmetric_features_are_the_mean_of_both_orders():
    pair = [("one two three", "one two three four five")]
    plain, symmetric = (PairFeatures(symmetric=s).fit(pair) for s in (False, True))
    mean = (plain.transform(pair) + plain.transform([pair[0][::-1]])) / 2
    pd.testing.assert_frame_equal(symmetric.transform(pair), mean)


def test_families_work_in_a_grid_search():
    model = make_pipeline(PairFeatures(), StandardScaler(), LogisticRegression())
    grid = [
        {"pairfeatures__settings": [{"orders": [1]}, {"orders": [1, 2]}]},
        {"pairfeatures__family": ["tfkld"]},
    ]
    search = GridSearchCV(clone(model), grid, cv=2, error_score="raise").fit(TRAIN, TRAIN["label"])
    assert len(search.cv_results_["params"]) == 3
    assert search.predict([("a cat", "a cat")])[0] in (0, 1)


@pytest.mark.parametrize("pairs", [["ab", "cd"], [("a", None)], [("a", "b", "c")], [("a", " ")]])
def test_what_is_no_list_of_pairs_is_refused(pairs):
    with pytest.raises(UserError, match="Pair 1"):
        PairFeatures().fit(pairs)
