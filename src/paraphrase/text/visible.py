"""Text as a reader sees it, without what PDFs and web pages hide in it."""

import unicodedata

import regex

# Joiners shape the letters of Arabic and Indic scripts, and build emoji. Selectors pick a form.
_PLAIN_SCRIPTS = r"\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}"
_SHAPED = rf"[[\p{{L}}\p{{M}}]--[{_PLAIN_SCRIPTS}\p{{Inherited}}]]\p{{Inherited}}*"
_NEEDED = (
    rf"(?<={_SHAPED})[\u200c\u200d\u180b-\u180f]"
    r"|(?<=[\p{So}\p{Sk}]\ufe0f?)\u200d|(?<![\p{L}\s])\ufe0f"
)
_UNSEEN = r"[\p{Default_Ignorable_Code_Point}[\p{Cc}--[\s\x1c-\x1f]]]"
_HIDDEN = regex.compile(rf"\xad\r?\n|(?={_UNSEEN})(?!{_NEEDED}).", regex.V1)
_LIGATURE = regex.compile("[\ufb00-\ufb06]")


def visible(text: str) -> str:
    """In Unicode NFC, with ligatures spelt out."""
    if text.isascii() and text.isprintable():
        return text
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", _HIDDEN.sub("", text))
