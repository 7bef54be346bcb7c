"""SHAP importance for each family, as bars beside a beeswarm."""

import pandas as pd

from paraphrase.reporting import names
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.plots import shap_figure
from paraphrase.results import Summary

_FEATURES = 40  # Per figure; the table has them all.


def mean_shap(values: pd.DataFrame) -> pd.Series:
    return values.groupby("feature", sort=False)["magnitude"].mean()


def add_importance(document: Document, evaluation: Evaluation) -> None:
    document.paragraph(
        "Tree SHAP values of an XGBoost model fitted to one family, on the training pairs. Bars "
        "give the mean absolute value, by which pruning judges a feature. Dots are a sample of "
        "pairs: to the right of zero, the feature pushed towards “paraphrase”. A feature that "
        "repeats another can get no credit, so a zero does not show that it is uninformative."
    )
    tables: dict[str, tuple[str, pd.DataFrame, list[Summary]]] = {}
    for summary in evaluation.summaries.values():
        for family, values in evaluation.results[summary.id].shap.items():
            alike = (n for n, (f, v, _) in tables.items() if f == family and values.equals(v))
            name = f"shap_{family}{evaluation.suffix}"
            name = next(alike, f"{name}_{summary.id}" if name in tables else name)
            tables.setdefault(name, (family, values, []))[2].append(summary)
    for name, (family, values, users) in tables.items():
        importance = mean_shap(values).sort_values(ascending=False, kind="stable")
        pruned_in = {f: [s.id for s in users if f in s.pruned] for f in importance.index}
        pruned = [feature for feature, where in pruned_in.items() if where]
        cut = f" The {_FEATURES} most important are shown." if len(importance) > _FEATURES else ""
        subject = f"in the {family} family, for {names.listed(user.id for user in users)}"
        caption = (
            f"SHAP importance {subject}.{cut} "
            f"Pruned in at least one experiment: {names.listed(pruned or ['none'])}."
        )
        shown = values, importance.head(_FEATURES), pruned, evaluation.seed
        document.figure(name, caption, shap_figure, *shown)
        with document.details(f"Importance {subject}, as a table"):
            rows = [
                {"Feature": f, "Mean |SHAP|": value, "Pruned in": ", ".join(pruned_in[f]) or None}
                for f, value in importance.items()
            ]
            document.table(name, f"SHAP importance {subject}.", rows, 4)
