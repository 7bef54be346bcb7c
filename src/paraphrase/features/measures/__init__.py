"""The measures behind the semantic family."""
