"""What counts as a sentence, whether it comes from a file or from the command line."""

import re

from paraphrase.errors import UserError

MAX_SENTENCE_LENGTH = 5000  # Characters. Several features take time quadratic in the length.

# NUL is what UTF-16 looks like when read as UTF-8; surrogates stand for undecodable bytes.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_VISIBLE = re.compile(r"[^\s\u200b-\u200f\u2060\ufeff]")


def is_blank(text: str) -> bool:
    return not _VISIBLE.search(text)


def check_sentence(text: str, name: str = "The sentence") -> None:
    """Refuse a sentence that cannot be scored. `name` starts the message."""
    if is_blank(text):
        raise UserError(f"{name} is empty.")
    if len(text) > MAX_SENTENCE_LENGTH:
        raise UserError(
            f"{name} has {len(text):,} characters, and the limit is {MAX_SENTENCE_LENGTH:,}. "
            "Split it into sentences."
        )
    if NOT_TEXT.search(text):
        raise UserError(f"{name} holds bytes that are not text. Save it as UTF-8.")
