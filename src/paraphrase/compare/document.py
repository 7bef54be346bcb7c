"""A document as words and sentences, each with its place in the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from math import ceil
from typing import Any

import regex

from paraphrase.compare.lookalikes import key, unmasked
from paraphrase.errors import UserError
from paraphrase.text.visible import visible
from paraphrase.text.words import segment

MAX_SENTENCES = 20_000
MAX_WORDS = 80  # A longer sentence is cut in equal parts, which a detector can read.

_NUMBER = r"\(?(?:\d{1,3}|[a-z])[.)][ \t]"
_IN_PROSE = rf"^(?![ \t]*{_NUMBER}).{{40,}}\p{{Ll}}\n"  # A long line that stops in mid-sentence.
_BULLET = rf"^[ \t]*[-*+•‣◦▪●·–—][ \t]|^(?<!{_IN_PROSE})[ \t]*{_NUMBER}"
_ITEM = regex.compile(_BULLET, regex.M)
_CLOSED = r"[\p{Pe}”’\"]?"
_MARKS = regex.compile(
    rf"{_BULLET}"
    r"|(?<!\b\p{L})\[(?:\^?\d{1,4}(?:[,;–-] ?\d{1,4})*|[a-z](?!\]\p{L})|note \d+|edit|\w+ needed)\]"
    r"|(?<=\p{L}{3}|\p{P})[⁰¹²³⁴-⁹]+"
    rf"|(?<=\p{{L}}{{2}}{_CLOSED}[.,;!?]{_CLOSED})(?<!\b(?:No|Rs|pp|Fig|[Vv]ol)\.)"
    r"\d{1,3}(?:[,–-]\d{1,3})*(?=\s|$)"
    # After a year or a score, it is no decimal if a sentence follows.
    r"|(?<=(?:\s(?:(?:1\d|20)\d\d|\d+[–-]\d+)|\d[%\p{Pe}])\.)\d{1,3}(?=\s+\p{Lu})"
    r"|[\p{P}\p{S}]{20,}",  # On a rule, spaCy would take quadratic time.
    regex.M,
)
"""What is no part of the wording: list markers, citation marks and footnote numbers."""

_WORD = regex.compile(
    r"https?://\S*\w|\p{N}+(?:[.,]\p{N}+)*|\p{L}[\p{L}\p{M}\u200c\u200d]*(?:['’´]\p{L}+)?"
)
_OPENING = regex.compile(r"(?r)(?<!\S)[\p{Ps}\p{Pi}\"']+")
_WRAPPED = regex.compile(r"(?<=\p{L})-[ \t]*\n[ \t]*(?=\p{Ll})|\x1f")  # Word's optional hyphen too.
_UNSPACED_STOP = regex.compile(r"[。！？][」』”）]?")


@cache
def _sentencizer() -> Any:
    import spacy

    splitter = spacy.blank("en")  # Its rules know English abbreviations, and the danda.
    splitter.add_pipe("sentencizer")
    splitter.max_length = 10**8
    return splitter


def _block_starts(text: str) -> Iterator[int]:
    """Of paragraphs, and of lines that are items or headings. Others were only wrapped."""
    for paragraph in regex.finditer(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", text, regex.M):
        lines = paragraph[0].split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines), initial=paragraph.start()))
        width = max(map(len, lines))
        capitals = [line.lstrip()[0].isupper() for line in lines]
        listed = len(lines) > 2 and sum(capitals) > 0.8 * len(lines)
        yield starts[0]
        for n, (before, line) in enumerate(pairwise(lines), 1):
            had_room = len(before) + len(line.split()[0]) < 0.8 * width
            if _ITEM.match(text, starts[n]) or (capitals[n] and (listed or had_room)):
                yield starts[n]


def _sentence_starts(text: str, plain: str) -> Iterator[int]:
    blocks = sorted({*_block_starts(text), *(stop.end() for stop in _UNSPACED_STOP.finditer(text))})
    parts = (plain[start:end] for start, end in pairwise([*blocks, len(text)]))
    for start, doc in zip(blocks, _sentencizer().pipe(parts), strict=True):
        # spaCy starts a sentence with the spaces before it, and without its opening quote.
        for sentence in doc.sents:
            at = start + next((token.idx for token in sentence if not token.is_space), 0)
            if not regex.fullmatch(r"\(\d", plain[at - 1 : at + 1]):  # As in "et al. (2019)".
                yield opening.start() if (opening := _OPENING.match(plain, 0, at)) else at


def _word_spans(plain: str) -> Iterator[tuple[int, int]]:
    for word in _WORD.finditer(plain):
        sizes = list(map(len, segment(word[0]).split()))
        if len(sizes) > 1 and sum(sizes) == len(word[0]):
            yield from pairwise(accumulate(sizes, initial=word.start()))
        else:
            yield word.span()


class Document:
    """A sentence is a range of words, and a word is a span of `text`."""

    def __init__(self, name: str, text: str) -> None:
        text = _WRAPPED.sub("", "\n".join(visible(text).splitlines()))
        self.name, self.text = name, text
        self._plain = plain = _MARKS.sub(lambda mark: " " * len(mark[0]), unmasked(text))
        self.spans = list(_word_spans(plain))
        if not self.spans:
            raise UserError("it holds no text.")
        self.words = [key(plain[start:end]) for start, end in self.spans]

        places = [start for start, _ in self.spans]
        starts = {bisect_left(places, at): at for at in sorted(_sentence_starts(text, plain))}
        starts.pop(len(places), None)
        for first, end in pairwise([*sorted(starts), len(places)]):
            size = ceil((end - first) / ceil((end - first) / MAX_WORDS))
            starts |= {word: places[word] for word in range(first + size, end, size)}
        self._firsts = sorted(starts)
        self._bounds = [*map(starts.__getitem__, self._firsts), len(text)]
        self.sentences = [range(*ends) for ends in pairwise([*self._firsts, len(places)])]
        if len(self.sentences) > MAX_SENTENCES:
            raise UserError(
                f"it has {len(self.sentences):,} sentences, and the limit is {MAX_SENTENCES:,}. "
                "Compare it a part at a time."
            )

    def sentence_of(self, word: int) -> int:
        return bisect_right(self._firsts, word) - 1

    def extent(self, sentence: int) -> slice:
        return slice(self._bounds[sentence], self._bounds[sentence + 1])

    def wording(self, sentence: int) -> str:
        """On one line, without marks or look-alike letters."""
        return regex.sub(
            r" (?=[.,;:!?](?: |$))", "", " ".join(self._plain[self.extent(sentence)].split())
        )
