"""DPIL's XML: `<Paraphrase pID="…">` elements that hold `Sentence1`, `Sentence2` and `Class`."""

from pathlib import Path
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, InputSource

from defusedxml import DefusedXmlException
from defusedxml.sax import make_parser

from paraphrase.corpus.formats.table import DPIL_CLASSES, Row, Table
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError

_FIELDS = ("Sentence1", "Sentence2", "Class")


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


def read(path: Path, settings: ReadSettings) -> Table:
    pairs = _Pairs()
    source = InputSource()
    if settings.encoding != ReadSettings().encoding:  # Otherwise the file's declaration holds.
        source.setEncoding(settings.encoding)
    with path.open("rb") as file:
        source.setByteStream(file)
        try:
            pairs.parser.parse(source)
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
            raise UserError(f"its encoding cannot be read: {error}. Save it as UTF-8.") from None
    if not pairs.rows:
        raise UserError("it holds no <Paraphrase> elements. The only XML that is read is DPIL's.")
    if any(row.cells[-1] for row in pairs.rows):
        return Table("DPIL XML", [*_FIELDS, "pID"], iter(pairs.rows), classes=DPIL_CLASSES)
    return Table("DPIL XML", _FIELDS, iter(pairs.rows), classes=DPIL_CLASSES)
