"""Hindi WordNet's synsets, from CFILT's `data_txt` or pyiwn's `all.hindi`."""

import re
from collections.abc import Iterator
from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.text.wordlist import read_lines

# id <TAB> word,word <TAB> gloss <TAB> part of speech
_PYIWN = re.compile(r"(\d+)\t([^\t\"][^\t]*)\t[^\t]*\t")
# id, part of speech, word count, word:word, then relations and `| gloss`
_CFILT = re.compile(r"(\d+) +\d+ +\d+ +([^|]+?)(?: +\d{4}(?: [^|]*)?)? *\|")


def read_synsets(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each synset's id and words, as the file spells them. `_` joins the words of a phrase."""
    empty = True
    for number, line in enumerate(read_lines(path, "Hindi WordNet"), start=1):
        # pyiwn marks a synset that Hindi lacks with `null`.
        if not line.strip() or "null" in line:
            continue
        if match := _PYIWN.match(line.lstrip()):
            words = match[2].split(",")
        elif match := _CFILT.match(line.lstrip()):
            words = match[2].split(":")
        else:
            raise UserError(
                f"{path}, line {number}: this is no Hindi WordNet synset. Expected pyiwn's "
                "`id<TAB>word,word<TAB>gloss<TAB>part of speech` or CFILT's "
                "`id pos count word:word ... | gloss`. Use the file as it was published."
            )
        empty = False
        yield int(match[1]), [word.strip() for word in words]
    if empty:
        raise UserError(f"{path} holds no Hindi WordNet synsets. Get a whole copy.")
