"""From files and folders to text."""

import re
from pathlib import Path
from unicodedata import normalize
from zipfile import ZipFile

from paraphrase.errors import UserError

MAX_TEXT, MAX_FILE = 5_000_000, 100_000_000  # Bytes. A PDF or .docx may hold pictures too.
MARKDOWN = (".md", ".markdown")
SUFFIXES = (".txt", ".text", ".rst", ".tex", *MARKDOWN, ".docx", ".pdf", "")

# TeX's bitmap fonts give ligatures as control characters. U+FFFE is PDFium's line-end hyphen.
_PDF_CODES = dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 0x1B)) | {0xFFFE: "-\n"}
_LOOSE_ACCENT = re.compile(r"([¨´˝¸˜])([aceiınouyACEINOU])")  # TeX sets it before its letter.
_PAGE_NUMBER = re.compile(r"\A\d{1,4}\r?\n|\n\d{1,4}\s*\Z")
_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:.*?\n---", re.S)


def files_in(path: Path) -> list[Path]:
    """The file, or a folder's at any depth, without hidden ones and Word's locks."""
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if (file.is_symlink() or not file.is_dir())
        and not any(
            part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts
        )
    ]
    if not found:
        raise UserError(f"The folder {path} holds no file.")
    return found


def _limit(size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"it is over {limit // 10**6} MB. Compare it a part at a time.")


def _pdf(path: Path) -> str:
    from pypdfium2 import PdfDocument

    pages, size = [], 0
    with PdfDocument(path.read_bytes()) as document:
        for page in document:
            pages.append(_PAGE_NUMBER.sub("", page.get_textpage().get_text_range()))
            _limit(size := size + len(pages[-1]), MAX_TEXT)
    return _LOOSE_ACCENT.sub(_accented, "\n".join(pages).translate(_PDF_CODES))


def _accented(found: re.Match[str]) -> str:
    return found[2].replace("ı", "i") + normalize("NFKC", found[1])[1:]


def _docx(path: Path) -> str:
    from mammoth import convert_to_html

    with ZipFile(path) as archive, path.open("rb") as file:
        _limit(sum(f.file_size for f in archive.filelist if f.filename.endswith("xml")), MAX_FILE)
        # Its plain text would lose the footnotes, and join the words around a line break.
        breaks = "br[type='page'] => br\nbr[type='column'] => br"
        page = convert_to_html(file, convert_image=lambda image: [], style_map=breaks).value
    return _from_html(page.replace(">↑</a>", "></a>"))


def _from_html(page: str) -> str:
    from html import unescape

    page = re.sub(r"(?s)<!--.*?(-->|$)|<(style|script)\b.*?(</\2>|$)", "", page)
    page = re.sub(r"</(p|li|h\d|t[dh]|pre|div)>|<(br|[ou]l)\b[^<>]*>", "\n\n", page)
    return unescape(re.sub(r"<[^<>]*>", "", page))


def _text(path: Path, encoding: str | None) -> str:
    from chardet import detect

    _limit(path.stat().st_size, MAX_TEXT)
    data = path.read_bytes()
    encoding = encoding or detect(data, max_bytes=MAX_TEXT, prefer_superset=True)["encoding"]
    if not encoding or data.startswith(b"{\\rtf"):
        raise UserError("it is not text. Save it as text, .docx or PDF, or name its --encoding.")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise UserError(f"it is not {encoding} text. Name its --encoding.") from None
    if path.suffix.lower() not in MARKDOWN:
        return text
    from markdown_it import MarkdownIt

    return _from_html(MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", text)))


def read_text(path: Path, encoding: str | None, *, named: bool) -> str:
    """A file that the user `named` is taken for text whatever its suffix."""
    suffix = path.suffix.lower()
    if not named and suffix not in SUFFIXES:
        raise UserError("it is not a .txt, .md, .docx or .pdf file.")
    try:
        _limit(path.stat().st_size, MAX_FILE)
        reader = {".pdf": _pdf, ".docx": _docx}.get(suffix)
        text = reader(path) if reader else _text(path, encoding)
    except UserError:
        raise
    except OSError as error:
        raise UserError(f"it cannot be read ({error.strerror or error}).") from None
    except Exception as error:  # Each file format fails in its own way.
        raise UserError(
            f"it is damaged, locked or no {suffix} file ({str(error).rstrip('.')})."
        ) from None
    _limit(len(text), MAX_TEXT)
    return text
