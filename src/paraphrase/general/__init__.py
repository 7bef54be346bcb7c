"""The detector for any English pair: a frozen NLI cross-encoder, and a small head."""
