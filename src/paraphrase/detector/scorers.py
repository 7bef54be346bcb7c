"""The two ways from raw pairs to class probabilities: through features, or a fine-tuned network."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from paraphrase.detector.archive import Contents
from paraphrase.features.featurizer import Featurizer, distinct
from paraphrase.features.registry import family_class
from paraphrase.learning import learned
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.fitting import predict_proba
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.models.truncation import note_truncation
from paraphrase.paramfile import validate
from paraphrase.resources.hub import snapshot
from paraphrase.text.sentence import TextPairs
from paraphrase.text.settings import PreprocessSettings


class Scorer:
    def __init__(self, contents: Contents) -> None:
        self.manifest, self.members, self.learners = contents
        steps = self.manifest.steps
        self.featurizer = Featurizer(
            {n: validate(family_class(n), s, n) for n, s in self.manifest.families.items()},
            validate(PreprocessSettings, steps["text"], "preprocess"),
            validate(ParserSettings, steps.get("parse"), "parser"),
            validate(EncoderSettings, steps.get("embedding"), "encoder"),
            self.manifest.states,
            self.manifest.symmetric,
        )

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

        recipe = validate(Recipe, self.manifest.finetune, "finetune")
        return Network(snapshot(recipe.model, recipe.revision), recipe, len(self.manifest.classes))

    def score(self, pairs: TextPairs) -> np.ndarray:
        from safetensors.torch import load

        sentences = self.featurizer.annotate(distinct(pairs))
        surfaces = [(sentences[a].surface, sentences[b].surface) for a, b in pairs]
        network, found = self._network, {}
        note_truncation(network.lengths(surfaces), network.max_tokens, "pair")
        for name, weights in self.members.items():
            network.set_weights(load(weights))
            found[name] = network.predict_proba(surfaces)
        return self.manifest.vote.combine(found)
