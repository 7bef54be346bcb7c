"""The two ways from raw pairs to class probabilities: through features, or fine-tuned networks."""

from functools import cached_property, partial
from typing import Any, cast

import numpy as np
import pandas as pd

from paraphrase.detector.archive import Contents
from paraphrase.errors import PairError
from paraphrase.features.featurizer import Featurizer
from paraphrase.features.names import other_names
from paraphrase.learning import learned
from paraphrase.learning.fitting import predict_proba
from paraphrase.models.truncation import note_truncation
from paraphrase.text.sentence import TextPairs

_OF_NETWORK = {"model", "revision", "max_tokens", "precision", "top_layers", "frozen_precision"}


class Scorer:
    def __init__(self, contents: Contents) -> None:
        self.manifest, self.members, self.learners = contents
        self.featurizer = Featurizer(self.manifest.features(), self.manifest.states)

    def _table(self, pairs: TextPairs, given: pd.DataFrame | None) -> pd.DataFrame:
        """Detectors that differ only in what they learned share it, if there is a memo."""
        featurizer, spec = self.featurizer, self.featurizer.spec
        memo, numbers = featurizer.workers.memo, given is not None and given.to_dict("list")
        inputs = spec.model_dump(), featurizer.states, pairs, numbers
        key = memo.key([Featurizer.__module__, *spec.modules()], spec.sections(), inputs)
        return memo.recall(key, partial(featurizer.transform, pairs, given))

    def features(self, pairs: TextPairs, given: pd.DataFrame | None = None) -> pd.DataFrame:
        table, names = self._table(pairs, given), list(self.manifest.typical)
        try:
            table = learned.apply(self.manifest.families, self.learners, table)
        except PairError as error:
            raise PairError(error.fault, pairs[cast(int, error.pair)]) from error.__cause__
        if set(names) - set(table):
            raise PairError(other_names("Your function", list(table), names), pairs[0])
        return table[names]

    def from_features(self, X: np.ndarray) -> np.ndarray:
        count = len(self.manifest.classes)
        found = {name: predict_proba(model, X, count) for name, model in self.members.items()}
        return self.manifest.vote.combine(found)

    def score(self, pairs: TextPairs, given: pd.DataFrame | None = None) -> np.ndarray:
        return self.from_features(self.features(pairs, given).to_numpy(float))


class NetworkScorer(Scorer):
    @cached_property
    def _networks(self) -> dict[str, Any]:
        """By recipe. One serves all the voters that differ only in how they were trained."""
        from paraphrase.learning.finetune.network import Network

        assert self.manifest.finetune
        recipes, count = self.manifest.finetune.recipes(), len(self.manifest.classes)
        shapes = {name: r.model_dump_json(include=_OF_NETWORK) for name, r in recipes.items()}
        made = {shape: recipes[name] for name, shape in shapes.items()}
        networks = {shape: Network(recipe, count) for shape, recipe in made.items()}
        return {name: networks[shape] for name, shape in shapes.items()}

    def score(self, pairs: TextPairs, given: pd.DataFrame | None = None) -> np.ndarray:
        from safetensors.torch import load

        assert self.manifest.finetune
        surfaces = [(a.surface, b.surface) for a, b in self.featurizer.prepare(pairs)]
        for network in dict.fromkeys(self._networks.values()):
            note_truncation(network.lengths(surfaces), network.max_tokens, "pair")
            network.below = network.lower_states(surfaces) if network.cut else {}
        found = {}
        for voter, (name, _) in self.manifest.finetune.voters().items():
            self._networks[name].set_weights(load(self.members[voter]))
            found[voter] = self._networks[name].predict_proba(surfaces)
        return self.manifest.vote.combine(found)
