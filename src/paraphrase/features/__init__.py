"""Feature families. `registry` lists them, and `transformer` offers them to scikit-learn."""
