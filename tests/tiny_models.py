"""Tiny random models in the real formats, for tests that need the code path but not the skill."""

import string
from pathlib import Path

LABELS = ["contradiction", "entailment", "neutral"]
MAX_TOKENS = 128
SHAPE = {"intermediate_size": 32, "num_hidden_layers": 2, "initializer_range": 0.2}


def _tokenizer():
    """Splits words into letters, so that any two English sentences differ."""
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    special = {f"{role}_token": f"[{role.upper()}]" for role in ("pad", "cls", "sep", "unk")}
    characters = string.ascii_lowercase + string.digits
    pieces = [*special.values(), *characters, *(f"##{c}" for c in characters), *string.punctuation]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_max_length=MAX_TOKENS, **special
    )


def _save(architecture, folder, width=16, **options) -> Path:
    """Every call gives the same weights."""
    import torch

    tokenizer = _tokenizer()
    config = architecture.config_class(
        vocab_size=len(tokenizer),
        hidden_size=width,
        num_attention_heads=2,
        **(options if architecture.__name__.startswith("Bart") else SHAPE | options),
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        architecture(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return Path(folder)


def tiny_cross_encoder(folder, width=16, **options) -> Path:
    """Save a DeBERTa-v2 with three NLI labels, by default of two layers."""
    from transformers import DebertaV2ForSequenceClassification

    return _save(
        DebertaV2ForSequenceClassification,
        folder,
        width,
        **options,
        pooler_hidden_size=width,
        relative_attention=True,
        position_buckets=256,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        id2label=dict(enumerate(LABELS)),
        label2id={label: number for number, label in enumerate(LABELS)},
    )


def tiny_bart(folder) -> Path:
    """Save an NLI model that is an encoder and a decoder, of one layer each."""
    from transformers import BartForSequenceClassification

    sizes = {"layers": 1, "ffn_dim": 32, "attention_heads": 2}
    return _save(
        BartForSequenceClassification,
        folder,
        **{f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()},
        pad_token_id=0,
        eos_token_id=2,
        init_std=0.2,
        id2label=dict(enumerate(LABELS)),
    )


def tiny_classifier(folder, architecture, **options) -> Path:
    """Save a two-layer model of one of `transformers`' architectures."""
    import transformers

    model = getattr(transformers, f"{architecture}ForSequenceClassification")
    return _save(model, folder, pad_token_id=0, **options)


def tiny_encoder(folder) -> Path:
    """Save a two-layer BERT, which sentence-transformers loads with mean pooling."""
    from transformers import BertModel

    return _save(BertModel, folder)
