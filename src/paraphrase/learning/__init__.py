"""Classifiers, folds, pruning, sweep, vote and statistics."""
