"""Feature families for scikit-learn."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from paraphrase.errors import UserError
from paraphrase.features.featurizer import Featurizer, as_numbers, in_chunks
from paraphrase.features.registry import families_from
from paraphrase.features.spec import FeatureSpec
from paraphrase.learning import learned
from paraphrase.learning.folds import Training
from paraphrase.paramfile import validate
from paraphrase.text.pairs import as_pairs

Section = dict[str, Any] | None


class PairFeatures(TransformerMixin, BaseEstimator):
    """One feature family, as a transformer from sentence pairs to a DataFrame of named columns.

    `settings` is the family's section of `params.yaml`, and `preprocess`, `parser` and `encoder`
    are those sections. For a family that learns from labels, `fit_transform` cross-fits, so it
    differs from `fit` and then `transform` on the same pairs.
    """

    def __init__(
        self,
        family: str = "lexical",
        settings: Section = None,
        preprocess: Section = None,
        parser: Section = None,
        encoder: Section = None,
        symmetric: bool = False,
        seed: int = 0,
    ) -> None:
        self.family = family
        self.settings = settings
        self.preprocess = preprocess
        self.parser = parser
        self.encoder = encoder
        self.symmetric = symmetric
        self.seed = seed

    def _table(
        self, pairs: list[tuple[str, str]], given: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        if not pairs:
            raise UserError("There are no pairs.")
        self.featurizer_.require_readable(pairs)
        tables = [self.featurizer_.transform(*chunk) for chunk in in_chunks(pairs, given)]
        return pd.concat(tables, ignore_index=True)

    def _fit(self, pairs: list[tuple[str, str]], y: Any) -> pd.DataFrame | None:
        """Gives the training pairs' features where fitting had to compute them."""
        [family] = families_from({self.family: self.settings}, declaring=True).values()
        shared = {key: getattr(self, key) for key in ("preprocess", "parser", "encoder")}
        given = shared | {"features": {self.family: family}, "symmetric": self.symmetric}
        self.featurizer_ = Featurizer(validate(FeatureSpec, given)).fit_texts(pairs)
        self.learners_: dict[str, Any] = {}
        self.columns_ = list(family.features())
        if family.named_late:
            self.columns_ = list(self._table(pairs[:1]))
        if not family.learned_features():
            self.featurizer_.require_readable(pairs)
            return None
        if y is None:
            raise UserError(f"The family '{self.family}' learns from labels, so `fit` needs `y`.")
        table, y = self._table(pairs), np.unique(y, return_inverse=True)[1]
        training = Training.of(learned.material(table, self.family, family), y)
        self.learners_[self.family], found = learned.cross_fit(family, training, self.seed)
        table = learned.features(table, [found])
        self.columns_ = list(table)
        return table

    def fit(self, X: Any, y: Any = None) -> Self:
        self._fit(as_pairs(X), y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> pd.DataFrame:
        table = self._fit(as_pairs(X), y)
        return self.transform(X) if table is None else _indexed_like(X, table)

    def transform(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        table = self._table(as_pairs(X), as_numbers(X, self.featurizer_.spec.columns()))
        return _indexed_like(
            X, learned.apply(self.featurizer_.spec.features, self.learners_, table)
        )

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(self.columns_, dtype=object)


def _indexed_like(X: Any, table: pd.DataFrame) -> pd.DataFrame:
    return table.set_axis(X.index) if isinstance(X, pd.DataFrame) else table
