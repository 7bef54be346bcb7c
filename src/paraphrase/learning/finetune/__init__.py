"""Fine-tuning a cross-encoder on labelled pairs."""
