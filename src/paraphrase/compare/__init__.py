"""Finding the passages of documents that copy or reword others."""
