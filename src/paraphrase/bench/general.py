"""The detector `general`, against sentence-transformers' `CrossEncoder` with the same model."""

from functools import cache
from typing import Any

import pandas as pd
import torch

from paraphrase.general.detector import General
from paraphrase.general.head import SHIPPED, Head, both_ways
from paraphrase.general.judge import Pairs, row
from paraphrase.general.reader import MODEL, Reading
from paraphrase.resources.hub import snapshot

MOST_CHANGED = 0.1  # Of the verdicts. Int8 changes about 1%, so this many show a fault.
_detector = cache(General)


def ours(pairs: Pairs) -> pd.DataFrame:
    return pd.DataFrame({"verdict": _detector().score_test_set(pairs)[:, 1] > 0.5})


@cache
def _cross_encoder() -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(str(snapshot(MODEL, None)))


def plain(pairs: Pairs) -> pd.DataFrame:
    """`predict` in both orders. Hooks hand its states to the head, so that it has verdicts too."""
    encoder, head, odds, seen = _cross_encoder(), Head.load(SHIPPED), {}, list[Any]()
    deberta = encoder.model.deberta

    def judge(classifier: Any, pooled: Any, batch: Any) -> None:
        for tokens, states, logits in zip(seen[0], torch.cat(seen[1:], 2), batch, strict=True):
            real = tokens != encoder.tokenizer.pad_token_id
            reading = Reading(tokens[real].cpu(), logits.cpu(), states[real].cpu())
            odds[tuple(reading.tokens.tolist())] = row(head, reading)[0]
        seen.clear()

    layers = [deberta.encoder.layer[number - 1].output for number in head.layers]
    hooks = [
        deberta.embeddings.word_embeddings.register_forward_hook(lambda *io: seen.extend(io[1])),
        *(layer.register_forward_hook(lambda *io: seen.append(io[2])) for layer in layers),
        encoder.model.classifier.register_forward_hook(judge),
    ]
    ordered = [each for pair in pairs for each in (pair, pair[::-1])]
    encoder.predict(ordered)
    for hook in hooks:
        hook.remove()
    tokens = (encoder.tokenizer(*pair, truncation=True).input_ids for pair in ordered)
    found = torch.stack([odds[tuple(ids)] for ids in tokens])
    return pd.DataFrame({"verdict": head.probability(both_ways(found[::2], found[1::2])) > 0.5})
