"""Fitted estimators as bytes that load without running code, through skops."""

from copy import copy
from typing import Any

from paraphrase.errors import UserError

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
    "sklearn.tree._tree.Tree",
]


def dumps(estimator: Any) -> bytes:
    import skops.io

    steps = getattr(estimator, "steps", None)
    if steps and type(steps[-1][1]).__name__ == "XGBClassifier":
        # XGBoost promises to read its model format in later versions, but not its object state.
        estimator = copy(estimator)
        name, classifier = steps[-1]
        estimator.steps = [*steps[:-1], (name, bytes(classifier.get_booster().save_raw("ubj")))]
    return skops.io.dumps(estimator)


def loads(data: bytes) -> Any:
    import skops.io
    from skops.io.exceptions import UntrustedTypesFoundException

    try:
        estimator = skops.io.loads(data, trusted=TRUSTED)
    except UntrustedTypesFoundException:
        types = sorted(set(skops.io.get_untrusted_types(data=data)) - set(TRUSTED))
        raise UserError(
            f"The detector holds {', '.join(types)}, which no detector needs, so it is not loaded."
        ) from None
    steps = getattr(estimator, "steps", None)
    if steps and isinstance(steps[-1][1], bytes):
        from xgboost import XGBClassifier

        classifier = XGBClassifier(n_jobs=1)
        classifier.load_model(bytearray(steps[-1][1]))
        steps[-1] = (steps[-1][0], classifier)
    return estimator
