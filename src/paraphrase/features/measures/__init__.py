"""The measures behind the families."""
