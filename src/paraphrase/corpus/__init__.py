"""Reading pair files, and the corpora known by name."""
