"""Fitted estimators as bytes that load without running code, through skops."""

import hashlib
import io
import json
import sys
from copy import copy
from functools import cache
from typing import Any, cast
from zipfile import ZipFile, ZipInfo

from paraphrase.errors import UserError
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


def dumps(estimator: Any) -> bytes:
    """Equal estimators give equal bytes. One that could not be loaded again is refused."""
    steps = getattr(estimator, "steps", None)
    if steps and type(steps[-1][1]).__name__ == "XGBClassifier":
        # XGBoost promises to read its model format in later versions, but not its object state.
        estimator = copy(estimator)
        name, classifier = steps[-1]
        estimator.steps = [*steps[:-1], (name, bytes(classifier.get_booster().save_raw("ubj")))]
    try:
        data = _canonical(_skops().dumps(estimator))
        loads(data)
    except Exception as error:  # skops passes on whatever an object raises.
        name = type(steps[-1][1] if steps else estimator).__name__
        raise UserError(
            f"{name} is not saved with these settings, since it could not be loaded again. "
            f"Change them, or leave it out of the vote. {error}"
        ) from error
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


def loads(data: bytes) -> Any:
    if b'"lightgbm.sklearn"' in data:  # skops would import it with no word on a missing OpenMP.
        import_library("lightgbm")
    try:
        estimator = _skops().loads(data, trusted=TRUSTED)
    except _skops().exceptions.UntrustedTypesFoundException:
        types = sorted(set(_skops().get_untrusted_types(data=data)) - set(TRUSTED))
        raise UserError(
            f"The detector holds {', '.join(types)}, which no detector needs, so it is not loaded."
        ) from None
    steps = getattr(estimator, "steps", None)
    if steps and isinstance(steps[-1][1], bytes):
        classifier = import_library("xgboost").XGBClassifier(n_jobs=1)
        classifier.load_model(bytearray(steps[-1][1]))
        steps[-1] = (steps[-1][0], classifier)
    return estimator
