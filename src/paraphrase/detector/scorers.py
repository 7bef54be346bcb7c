"""The two ways from raw pairs to class probabilities: through features, or a fine-tuned network."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from paraphrase.detector.archive import Contents
from paraphrase.features.featurizer import Featurizer
from paraphrase.learning import learned
from paraphrase.learning.fitting import predict_proba
from paraphrase.models.truncation import note_truncation
from paraphrase.resources.hub import snapshot
from paraphrase.text.sentence import TextPairs


class Scorer:
    def __init__(self, contents: Contents) -> None:
        self.manifest, self.members, self.learners = contents
        self.featurizer = Featurizer(self.manifest.features(), self.manifest.states)

    def features(self, pairs: TextPairs) -> pd.DataFrame:
        table = learned.apply(self.learners, self.featurizer.transform(pairs))
        return table[list(self.manifest.typical)]

    def from_features(self, X: np.ndarray) -> np.ndarray:
        found = {name: predict_proba(model, X) for name, model in self.members.items()}
        return self.manifest.vote.combine(found)

    def score(self, pairs: TextPairs) -> np.ndarray:
        return self.from_features(self.features(pairs).to_numpy(float))


class NetworkScorer(Scorer):
    @cached_property
    def _network(self) -> Any:
        """One network serves every seed, which differ only in the weights that were trained."""
        from paraphrase.learning.finetune.network import Network

        recipe = self.manifest.finetune
        assert recipe
        return Network(snapshot(recipe.model, recipe.revision), recipe, len(self.manifest.classes))

    def score(self, pairs: TextPairs) -> np.ndarray:
        from safetensors.torch import load

        surfaces = [(a.surface, b.surface) for a, b in self.featurizer.prepare(pairs)]
        network, found = self._network, {}
        note_truncation(network.lengths(surfaces), network.max_tokens, "pair")
        for name, weights in self.members.items():
            network.set_weights(load(weights))
            found[name] = network.predict_proba(surfaces)
        return self.manifest.vote.combine(found)
