"""Every published figure that a report shows, with its source. Nothing here was recomputed."""

from typing import NamedTuple

from paraphrase.spec import Spec

SAHA = (
    'Saha and Bharadwaja Kumar, "A Novel Approach for Developing Paraphrase Detection System '
    'using Machine Learning"'
)
SAINI = (
    'Saini (2016), "Anuj@DPIL-FIRE2016: A Novel Paraphrase Detection Method in Hindi Language '
    'using Machine Learning"'
)


class Figures(NamedTuple):
    """Percent, on the test set. None where the source gives no value."""

    accuracy: float
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None


class Row(NamedTuple):
    """What a source ran, with the voters that it chose and its figures."""

    spec: Spec
    voters: tuple[str, ...] = ()
    figures: Figures = Figures(float("nan"))


_FAMILIES = {
    "lexical": {"orders": [1, 2, 3], "fuzzy_backend": "fuzzywuzzy"},
    "semantic": {"measures": ["wmd", "embedding", "wordnet"]},
    "mt": {"metrics": ["ter", "chrf", "nist", "meteor"]},
    "tfkld": {"max_order": 1, "dependencies": False, "smoothing": 100, "dimensions": 200},
}


def _ran(corpus: str, *families: str, **keys: object) -> Spec:
    """A `Spec` has the English paper's settings wherever none is given."""
    features = {family: _FAMILIES.get(family) for family in families}
    return Spec.model_validate({"corpus": {"name": corpus}, "features": features, **keys})


POSITIVE = {"msrp": "1", "dpil-task1": "P", "dpil-task2": "P"}
_ALL = ("lexical", "semantic", "syntactic")
_LR, _RF, _SVM = "logistic_regression", "random_forest", "svm"

# Saha and Bharadwaja Kumar, Tables 1, 2 and 3.
TABLE_1 = {
    "exp1": Row(_ran("msrp", "lexical"), (_SVM, _LR, _RF), Figures(76.23, 78.19, 89.10, 83.29)),
    "exp2": Row(_ran("msrp", "semantic"), (_SVM, _RF, "knn"), Figures(71.42, 74.12, 87.62, 80.30)),
    "exp3": Row(
        _ran("msrp", "syntactic"),
        ("gradient_boosting", _LR, "xgboost"),
        Figures(69.62, 70.84, 92.33, 80.17),
    ),
    "exp4": Row(
        _ran("msrp", *_ALL, prune={}), (_LR, _RF, _SVM), Figures(77.10, 79.42, 88.49, 83.71)
    ),
    "exp5": Row(
        _ran("msrp", *_ALL, prune={}, augment={}),
        (_RF, _SVM, "knn"),
        Figures(74.72, 75.05, 92.85, 83.01),
    ),
}
CLAIMED = TABLE_1 | {"exp4_unpruned": Row(_ran("msrp", *_ALL))}
TABLE_2 = {
    _LR: Figures(76.87, 79.78, 87.36, 83.40),
    _RF: Figures(75.65, 78.42, 87.45, 82.69),
    _SVM: Figures(76.46, 78.83, 88.32, 83.31),
}
TABLE_3 = {
    "Qiu et al. 2006": Figures(72.00, 72.50, 93.40, 81.63),
    "Kozareva and Montoyo 2006": Figures(76.64, 94.42, 68.76, 79.57),
    "Ul-Qayyum and Altaf 2012": Figures(74.67, 78.22, 85.78, 81.83),
    "Finch et al. 2005": Figures(74.96, 76.58, 89.80, 82.66),
    "Wan et al. 2006": Figures(75.63, 77.00, 90.00, 82.99),
    "Madnani et al. 2012": Figures(77.40, f1=84.10),
    "Das and Smith 2009": Figures(76.06, 79.57, 86.05, 82.68),
    "Ji and Eisenstein 2013": Figures(80.41, f1=85.96),
    "Filice et al. 2015": Figures(79.13, 80.70, 90.10, 85.14),
    "Chitra and Rajkumar 2013": Figures(76.97, 80.47, 88.09, 84.11),
    "Zhang and Patrick 2012": Figures(71.90, 74.30, 88.20, 80.66),
    "Heilman and Smith 2010": Figures(73.20, 75.70, 87.80, 81.30),
    "Malakasiotis 2009": Figures(76.17, 79.35, 86.75, 82.89),
    "Saha and Bharadwaja Kumar": TABLE_1["exp4"].figures,
}
PRUNED = ["fuzz_partial_token_set_ratio", "wn_res", "emb_euclidean", "emb_jaccard"]

# The system in Table 3 that each of these families follows.
FOLLOWS = {"mt": "Madnani et al. 2012", "tfkld": "Ji and Eisenstein 2013"}
SINGLE_FAMILIES = {family: Row(_ran("msrp", family)) for family in FOLLOWS}

# The GLUE leaderboard's MRPC column: the same test pairs, tokenised.
FINE_TUNED = {
    "BERT-large (GLUE)": Figures(85.4, f1=89.3),
    "DeBERTa (GLUE)": Figures(92.0, f1=94.0),
}

AVERAGE = "Avg/Total"


class Task(NamedTuple):
    experiment: str
    number: int  # Of the task, and of its figure in the paper.
    table: int
    cv_accuracy: float
    scores: dict[str, dict[str, tuple[float, float, float]]]  # Precision, recall and F1.
    best_fine_tuned: tuple[str, float]

    @property
    def row(self) -> Row:
        forest = {
            "n_estimators": 500,
            "max_depth": 10,
            "min_samples_leaf": 4,
            "min_samples_split": 4,
        }
        keys = {"classifiers": list(self.scores), "voters": [_RF], "settings": {_RF: forest}}
        return Row(
            _ran(f"dpil-task{self.number}", "overlap", preprocess={"language": "hi"}, **keys)
        )


# Saini, Tables 4 and 5, as printed. The fine-tuned accuracies are the best of IndicBERT, mBERT and
# XLM-R in Kakwani et al. (2020), Table 9.
DPIL = {
    "dpil-task1": Task(
        "task1", 1, 4, 92.0,
        {
            _RF: {"P": (.94, .93, .94), "NP": (.90, .91, .90), AVERAGE: (.92, .92, .92)},
            "gradient_boosting": {
                "NP": (.93, .91, .92), "P": (.87, .89, .88), AVERAGE: (.90, .90, .90),
            },
            _SVM: {"NP": (.92, .84, .88), "P": (.79, .89, .84), AVERAGE: (.87, .86, .86)},
            "naive_bayes": {"NP": (.92, .94, .93), "P": (.91, .88, .90), AVERAGE: (.92, .92, .92)},
        },
        ("mBERT", 93.22),
    ),
    "dpil-task2": Task(
        "task2", 2, 5, 85.0,
        {
            _RF: {
                "NP": (.90, .91, .91), "P": (.81, .80, .80), "SP": (.83, .82, .82),
                AVERAGE: (.85, .85, .85),
            },
            "gradient_boosting": {
                "NP": (.89, .90, .89), "P": (.79, .80, .79), "SP": (.84, .81, .83),
                AVERAGE: (.85, .85, .85),
            },
            _SVM: {
                "NP": (.89, .82, .86), "P": (.74, .67, .70), "SP": (.68, .82, .74),
                AVERAGE: (.79, .78, .78),
            },
            "naive_bayes": {
                "NP": (.87, .93, .90), "P": (.68, .73, .71), "SP": (.76, .62, .68),
                AVERAGE: (.78, .79, .78),
            },
        },
        ("XLM-R", 88.20),
    ),
}  # fmt: skip
