"""Studies that rerun a pipeline's experiments with one thing varied, and report the outcome."""
