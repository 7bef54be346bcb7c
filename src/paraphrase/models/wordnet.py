"""NLTK's reader over our own copy of WordNet 3.0."""

import os
import warnings
from functools import cache
from pathlib import Path
from typing import Any

from paraphrase.resources.packages import WORDNET


@cache
def wordnet_folder() -> Path:
    """WordNet's files and the SemCor counts, fetched on first use."""
    return WORDNET.folder()


@cache
def load_wordnet() -> Any:
    import nltk.data
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Only other languages use this map, and it would load a WordNet from ~/nltk_data."""

    folder = str(wordnet_folder())
    nltk.data.path.append(folder)  # NLTK opens no file outside its data path.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        reader = Reader(folder, None)
    # Forked workers would share the position in each open file, and so read each other's lines.
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=reader._data_file_map.clear)
    return reader
