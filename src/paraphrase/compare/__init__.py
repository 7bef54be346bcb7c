"""Finding the sentences of one document that paraphrase another's."""
