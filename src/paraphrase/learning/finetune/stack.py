"""An encoder's stack of layers, of which the lower and the upper part can run alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch

from paraphrase.errors import UserError


class Stack:
    def __init__(self, model: Any) -> None:
        depth = getattr(model.config, "num_hidden_layers", None)
        found = [
            (parent, name, child)
            for parent in model.base_model.modules()
            for name, child in parent.named_children()
            if isinstance(child, torch.nn.ModuleList) and len(child) == depth
        ]
        if len(found) != 1:
            raise UserError(
                f"A {model.config.model_type} model has no single stack of layers. Remove "
                "`top_layers` and `layer_decay` from `finetune`."
            )
        [(self._parent, self._name, self.layers)] = found
        self._model = model

    def heights(self) -> dict[Any, int]:
        """Each parameter's layer, from 1. The embeddings' is 0, and the classifier's the last."""
        base = self._model.base_model
        found = dict.fromkeys(self._model.parameters(), len(self.layers))
        found |= {p: 0 for name, p in base.named_parameters() if not name.startswith("pooler.")}
        return found | {p: n for n, own in enumerate(self.layers, 1) for p in own.parameters()}

    @contextmanager
    def only(self, part: slice) -> Iterator[None]:
        setattr(self._parent, self._name, self.layers[part])
        try:
            yield
        finally:
            setattr(self._parent, self._name, self.layers)

    @contextmanager
    def above(self, cut: int, states: Sequence[np.ndarray], mask: Any) -> Iterator[None]:
        """The model starts from these states after layer `cut`, one array for each text."""

        def start(layer: Any, args: tuple[Any, ...]) -> tuple[Any, ...]:
            hidden = torch.zeros_like(args[0])
            hidden[mask.bool()] = torch.from_numpy(np.concatenate(states)).to(hidden)
            return (hidden, *args[1:])

        with self.only(slice(cut, None)), self.layers[cut].register_forward_pre_hook(start):
            yield
