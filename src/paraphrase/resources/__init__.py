"""Finding, fetching and checking corpora and models."""
