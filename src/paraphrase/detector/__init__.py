"""A trained model that scores new pairs, and the file that holds it."""
