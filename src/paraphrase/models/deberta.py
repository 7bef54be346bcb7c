"""A shortcut for DeBERTa's attention that leaves its values as they are."""

from typing import Any


def crop_relative_positions(model: Any) -> None:
    """Have each layer score only the relative positions that a batch can hold.

    DeBERTa scores every token against all 512 relative positions and then keeps the few that
    occur, which is nearly half of its work on sentence pairs. Other models are left alone.
    """
    if model.config.model_type != "deberta-v2":
        return

    def crop(attention: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        table = kwargs["rel_embeddings"]
        centre = len(table) // 2
        span = attention.pos_ebd_size = min(args[0].size(1), centre)
        return args, {**kwargs, "rel_embeddings": table[centre - span : centre + span]}

    for module in model.modules():
        if hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(crop, with_kwargs=True)
