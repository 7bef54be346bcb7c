"""WordNet's words, glosses and hierarchy, read a line at a time as they are needed.

NLTK's reader gives the same, but takes longer to start than all of MSRP takes to score.
A synset is its offset in the data file of its part of speech.
"""

import math
import re
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from paraphrase.models.wordnet import wordnet_folder

UNSEEN = 1e300
"""NLTK's information content for a synset that SemCor never uses."""

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Morphy's rules of detachment, as `suffix>ending`, in NLTK's order.
DETACHMENTS = {
    "n": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
    "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "a": "er> est> er>e est>e",
    "r": "",
}
EXAMPLE = re.compile(r'".*?"')


class Node(NamedTuple):
    """A synset's place in the hierarchy. Instance hypernyms count as hypernyms."""

    name: str
    min_depth: int
    max_depth: int
    ancestors: dict[int, int]
    """The fewest steps up to each hypernym, the synset itself included."""

    branches: bool
    """Whether more than one path leads up from it."""


class Synsets:
    """The synsets of one part of speech. Satellites are adjectives."""

    def __init__(self, folder: Path, pos: str) -> None:
        self.pos = pos
        self._folder = folder
        self._data = (folder / f"data.{FILES[pos]}").read_bytes()
        self._index = self._keyed(f"index.{FILES[pos]}")
        self._exceptions = self._keyed(f"{FILES[pos]}.exc")
        self._rules = [rule.split(">") for rule in DETACHMENTS[pos].split()]
        self._senses: dict[str, list[tuple[int, frozenset[str]]]] = {}
        self._nodes: dict[int, Node] = {}

    def senses(self, word: str) -> list[tuple[int, frozenset[str]]]:
        """The word's synsets in NLTK's order, each with the words of its definition."""
        if word not in self._senses:
            forms = [form for form in self._base_forms(word.lower()) if form in self._index]
            if not forms:  # Unknown words are not kept, so memory stops at WordNet's size.
                return []
            found = [synset for form in forms for synset in self._offsets(form)]
            self._senses[word] = [(synset, self._definition(synset)) for synset in found]
        return self._senses[word]

    def node(self, synset: int) -> Node:
        if synset not in self._nodes:
            fields = self._line(synset).partition("|")[0].split()
            lemma = fields[4].lower()
            name = f"{lemma}.{self.pos}.{self._offsets(lemma).index(synset) + 1:02}"
            pointers = (at for at, field in enumerate(fields) if field in ("@", "@i"))
            parents = [self.node(int(fields[at + 1])) for at in pointers]
            ancestors = {synset: 0}
            for parent in parents:
                for ancestor, steps in parent.ancestors.items():
                    ancestors[ancestor] = min(steps + 1, ancestors.get(ancestor, steps + 1))
            self._nodes[synset] = Node(
                name,
                min((parent.min_depth + 1 for parent in parents), default=0),
                max((parent.max_depth + 1 for parent in parents), default=0),
                ancestors,
                len(parents) > 1 or any(parent.branches for parent in parents),
            )
        return self._nodes[synset]

    @cached_property
    def information(self) -> dict[int, float]:
        """The information content of each synset that occurs in SemCor."""
        text = (self._folder / "ic-semcor.dat").read_text(encoding="utf-8")
        rows = re.findall(rf"^(\d+){self.pos} ([1-9]\S*)( ROOT)?", text, re.MULTILINE)
        total = sum(float(count) for _, count, root in rows if root)
        return {int(synset): -math.log(float(count) / total) for synset, count, _ in rows}

    def _keyed(self, name: str) -> dict[str, str]:
        lines = (self._folder / name).read_text(encoding="utf-8").splitlines()
        return dict(line.split(" ", 1) for line in lines if not line.startswith(" "))

    def _base_forms(self, word: str) -> list[str]:
        if word in self._exceptions:
            forms = self._exceptions[word].split()
        else:
            forms = [word[: -len(old)] + new for old, new in self._rules if word.endswith(old)]
        return list(dict.fromkeys([word, *forms]))

    def _offsets(self, lemma: str) -> list[int]:
        fields = self._index[lemma].split()
        return [int(offset) for offset in fields[-int(fields[1]) :]]

    def _line(self, synset: int) -> str:
        return self._data[synset : self._data.index(b"\n", synset)].decode()

    def _definition(self, synset: int) -> frozenset[str]:
        gloss = self._line(synset).partition("|")[2]
        return frozenset(EXAMPLE.sub("", gloss).strip().strip("; ").split())


@cache
def load_synsets(pos: str) -> Synsets:
    return Synsets(wordnet_folder(), pos)
