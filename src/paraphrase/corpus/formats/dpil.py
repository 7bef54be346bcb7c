"""DPIL's XML: `<Paraphrase pID="…">` elements that hold `Sentence1`, `Sentence2` and `Class`."""

import re
from pathlib import Path
from typing import Any
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.sax import make_parser

from paraphrase.corpus.formats.stream import lines, open_bytes
from paraphrase.corpus.formats.table import DPIL_CLASSES, Row, Table
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError

_FIELDS = ("Sentence1", "Sentence2", "Class")
_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)""")


class _Pairs(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.parser = make_parser()
        self.parser.setContentHandler(self)
        self.rows: list[Row] = []
        self._pair: tuple[int, str] | None = None  # The line and id of the open element.
        self._fields: dict[str, list[str]] = {}
        self._open: str | None = None

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        line = self.parser.getLineNumber()
        if name == "Paraphrase" and not self._pair:
            self._pair, self._fields = (line, attrs.get("pID", "")), {}
        elif name in _FIELDS and self._pair and name not in self._fields and not self._open:
            self._open, self._fields[name] = name, []
        elif name in ("Paraphrase", *_FIELDS):
            raise UserError(
                f"line {line} has a <{name}> out of place. Each <Paraphrase> holds one "
                "<Sentence1>, <Sentence2> and <Class>."
            )

    def characters(self, content: str) -> None:
        if self._open:
            self._fields[self._open].append(content)

    def endElement(self, name: str) -> None:
        if name == self._open:
            self._open = None
        elif name == "Paraphrase" and self._pair:
            line, pair_id = self._pair
            texts = ["".join(self._fields.get(field, ())) for field in _FIELDS]
            # The organisers' files are one long line, so the line alone would not find the pair.
            place = f"line {line}, pair {pair_id or len(self.rows) + 1}"
            self.rows.append(Row(place, [*texts, pair_id]))
            self._pair = None


def _parse(path: Path, encoding: str, parser: Any) -> None:
    """Python decodes the text, since the parser knows few encodings and one spelling of each."""
    with open_bytes(path) as file:
        declared = _DECLARED.search(file.read(200))
        if encoding == ReadSettings().encoding:  # Then the file's own word holds.
            if not declared:  # UTF-8 or UTF-16, as the standard tells them apart.
                file.seek(0)
                return parser.parse(file)
            encoding = declared[1].decode()
    for line in lines(path, encoding):
        parser.feed(line)
    return parser.close()


def read(path: Path, settings: ReadSettings) -> Table:
    pairs = _Pairs()
    try:
        _parse(path, settings.encoding, pairs.parser)
    except SAXParseException as error:
        raise UserError(
            f"line {error.getLineNumber()}, column {(error.getColumnNumber() or 0) + 1} is "
            f"malformed XML: {error.getMessage()}. Mend it there, or if the file is in another "
            f"encoding than it declares, give that with {option('encoding')}."
        ) from None
    except DefusedXmlException:
        raise UserError(
            f"line {pairs.parser.getLineNumber()} declares an entity or refers to another "
            "file, which is refused as unsafe. Remove the DOCTYPE and write the text out."
        ) from None
    except UserError:
        raise
    except (LookupError, ValueError) as error:
        raise UserError(
            f"its encoding cannot be read: {error}. Give the right one with {option('encoding')}."
        ) from None
    if not pairs.rows:
        raise UserError("it holds no <Paraphrase> elements. The only XML that is read is DPIL's.")
    if any(row.cells[-1] for row in pairs.rows):
        return Table("DPIL XML", [*_FIELDS, "pID"], iter(pairs.rows), classes=DPIL_CLASSES)
    return Table("DPIL XML", _FIELDS, iter(pairs.rows), classes=DPIL_CLASSES)
