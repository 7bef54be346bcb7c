"""The stages of `experiments/general`, which rebuilds the head and reports on it."""
