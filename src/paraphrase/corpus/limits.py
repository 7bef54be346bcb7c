"""What counts as a sentence, whether it comes from a file or from the command line."""

import re

from paraphrase.errors import UserError
from paraphrase.text.visible import visible

MAX_SENTENCE_LENGTH = 5000  # Characters. Several features take time quadratic in the length.

# NUL is what UTF-16 looks like when read as UTF-8; surrogates stand for undecodable bytes.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def check_sentence(text: str, name: str = "The sentence") -> None:
    """Refuse a sentence that cannot be scored. `name` starts the message."""
    if len(text) > MAX_SENTENCE_LENGTH:
        raise UserError(
            f"{name} has {len(text):,} characters, and the limit is {MAX_SENTENCE_LENGTH:,}. "
            "Split it into sentences."
        )
    if NOT_TEXT.search(text):
        raise UserError(f"{name} holds bytes that are not text. Save it as UTF-8.")
    if not (any(map(str.isalnum, text[:20])) or visible(text).strip()):
        raise UserError(f"{name} is empty.")
