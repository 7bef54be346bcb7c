"""Fitted estimators as bytes that load without running code, through skops."""

import hashlib
import io
import json
import sys
from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from typing import Any, cast
from zipfile import ZipFile, ZipInfo

from paraphrase.resources.libraries import import_library

# The metrics of scikit-learn's neighbour trees, but for the one that calls a Python function.
METRICS = (
    "BrayCurtis Canberra Chebyshev Dice Euclidean Hamming Haversine Jaccard Mahalanobis Manhattan "
    "Minkowski RogersTanimoto RussellRao SEuclidean SokalMichener SokalSneath"
)
# What our classifiers and learners hold beyond the types that skops trusts by itself.
TRUSTED = [
    "collections.OrderedDict",
    "lightgbm.basic.Booster",
    "lightgbm.sklearn.LGBMClassifier",
    "paraphrase.features.probe.Probe",
    "paraphrase.features.tfkld_learner.TfKldLearner",
    "paraphrase.learning.nystroem.NystroemSVC",
    "sklearn.calibration._CalibratedClassifier",
    "sklearn.calibration._SigmoidCalibration",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    *(f"sklearn.metrics._dist_metrics.{name}Distance64" for name in METRICS.split()),
    "sklearn.neighbors._ball_tree.BallTree",
    "sklearn.neighbors._kd_tree.KDTree",
    "sklearn.tree._tree.Tree",
]


@cache
def _skops() -> Any:
    """On import skops walks all of scikit-learn, where one unused folder would load PyTorch."""
    unused = "sklearn.externals.array_api_compat.torch"
    blocked = sys.modules.setdefault(unused, cast(Any, None)) is None
    try:
        import skops.io
    finally:
        if blocked:
            del sys.modules[unused]
    return skops.io


def dumps(estimator: Any, unchanged: Callable[[Any], bool] = lambda copy: True) -> bytes | str:
    """Equal estimators give equal bytes. For one that does not load again `unchanged`, the reason.

    skops loses the content of some containers without a word, such as a dict's keys True and False.
    """
    steps = getattr(estimator, "steps", None)
    if steps and type(steps[-1][1]) is getattr(sys.modules.get("xgboost"), "XGBClassifier", None):
        # XGBoost promises to read its model format in later versions, but not its object state.
        estimator = copy(estimator)
        name, classifier = steps[-1]
        estimator.steps = [*steps[:-1], (name, bytes(classifier.get_booster().save_raw("ubj")))]
    try:
        data = _canonical(_skops().dumps(estimator))
        if not unchanged(loads(data, unlisted_types(data))):
            raise ValueError("a loaded copy answers differently")
    except Exception as error:  # skops passes on whatever an object raises.
        name = type(steps[-1][1] if steps else estimator).__name__
        return f"{name} can't be saved so that it loads without running code ({error})."
    return data


def _canonical(data: bytes) -> bytes:
    """The archive without skops' memory addresses, random names and times."""
    source, target, files = ZipFile(io.BytesIO(data)), io.BytesIO(), {}

    def by_content(node: dict[str, Any]) -> dict[str, Any]:
        if isinstance(node.get("__loader__"), str):
            node.pop("__id__", None)
            if node["__loader__"] == "SetNode":
                node["content"].sort(key=json.dumps)
            if "file" in node:
                content = source.read(node["file"])
                node["file"] = hashlib.sha256(content).hexdigest()
                files[node["file"]] = content
        return node

    schema = json.dumps(json.loads(source.read("schema.json"), object_hook=by_content))
    with ZipFile(target, "w") as archive:
        for name, content in {**files, "schema.json": schema.encode()}.items():
            archive.writestr(ZipInfo(name), content)
    return target.getvalue()


def unlisted_types(data: bytes) -> list[str]:
    """Those in it that are loaded only on the caller's word. Nothing is imported to find them."""
    return sorted(set(_skops().get_untrusted_types(data=data)) - set(TRUSTED))


def loads(data: bytes, trusted: Iterable[str] = ()) -> Any:
    if b'"lightgbm.sklearn"' in data:  # skops would import it with no word on a missing OpenMP.
        import_library("lightgbm")
    estimator = _skops().loads(data, trusted=[*TRUSTED, *trusted])
    steps = getattr(estimator, "steps", None)
    if steps and isinstance(steps[-1][1], bytes):
        classifier = import_library("xgboost").XGBClassifier(n_jobs=1)
        classifier.load_model(bytearray(steps[-1][1]))
        steps[-1] = (steps[-1][0], classifier)
    return estimator
