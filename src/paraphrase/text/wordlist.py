"""Reading the word files that users supply."""

from pathlib import Path

import regex

from paraphrase.errors import UserError
from paraphrase.resources.locate import user_path


def read_lines(path: Path, what: str) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UserError(f"Cannot read {what} {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path}, {what}, is not UTF-8 text. Save it as UTF-8.") from error
    if "\0" in text:  # UTF-16 without a byte-order mark can be valid UTF-8.
        raise UserError(f"{path}, {what}, is not UTF-8 text. Save it as UTF-8.")
    return text.split("\n")


def read_word_list(file: str) -> list[str]:
    """The words of a file with one word a line. Blank lines and `#` comments are skipped."""
    path = user_path(file)
    words = []
    for number, line in enumerate(read_lines(path, "the stop word list"), start=1):
        word = line.strip()
        if not word or word.startswith("#"):
            continue
        # Such an entry would match no token, and so be ignored without a word.
        if len(word) > 1 and regex.search(r'[\s,;|"]', word):
            raise UserError(
                f"{path}, line {number}: {word[:40]!r} is not one word. "
                "Put one stop word on each line, without quotes or separators."
            )
        words.append(word)
    if not words:
        raise UserError(f"{path} holds no stop words. Put one on each line.")
    return words
