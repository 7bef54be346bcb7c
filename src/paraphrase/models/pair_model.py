"""A Hugging Face classifier that reads both sentences at once, and its tokenizer."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

from paraphrase.errors import UserError
from paraphrase.models.deberta import crop_relative_positions
from paraphrase.models.device import device
from paraphrase.text.sentence import TextPairs


class PairModel:
    def __init__(self, folder: Path, **options: Any) -> None:
        logging.set_verbosity_error()  # Callers judge missing weights for themselves.
        logging.disable_progress_bar()
        options.update(dtype=torch.float32, trust_remote_code=False, output_loading_info=True)
        try:
            model, report = AutoModelForSequenceClassification.from_pretrained(folder, **options)
            # BART fails on a batch in which some text spells its end token, `</s>`.
            self.tokenizer = AutoTokenizer.from_pretrained(
                folder,
                trust_remote_code=False,
                split_special_tokens=model.config.is_encoder_decoder,
            )
        except Exception as error:  # Each file format fails in its own way.
            raise UserError(
                f"The model in {folder} could not be loaded: {error}. Give a whole Hugging Face "
                "model that needs no code of its own."
            ) from error
        crop_relative_positions(model)
        self.model, self.untrained = model.to(device()), bool(report["missing_keys"])
        positions = getattr(model.config, "max_position_embeddings", -1)  # -1 is no limit.
        self.max_tokens = min(self.tokenizer.model_max_length, positions if positions > 0 else 512)

    def lengths(self, pairs: TextPairs) -> np.ndarray:
        """Each pair's number of tokens, before truncation."""
        return np.array([len(ids) for ids in self._tokens(pairs, verbose=False).input_ids])

    def forward(self, pairs: TextPairs, **options: Any) -> Any:
        inputs = self._tokens(
            pairs, padding=True, truncation=True, max_length=self.max_tokens, return_tensors="pt"
        )
        return self.model(**inputs.to(device()), **options)

    def _tokens(self, pairs: TextPairs, **options: Any) -> Any:
        return self.tokenizer([a for a, _ in pairs], [b for _, b in pairs], **options)
