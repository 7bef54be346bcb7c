"""From files to words and sentences, and the passages that are copied. No model is needed."""

import os
import random
import zipfile
from pathlib import Path

import pytest

from paraphrase.compare import files
from paraphrase.compare.document import MAX_WORDS, Document
from paraphrase.compare.files import files_in, read_text
from paraphrase.compare.verbatim import RUN, Index
from paraphrase.errors import UserError

CASES = Path(__file__).parents[1] / "cases"
COPY = (CASES / "copy.txt").read_text("utf-8").strip()
CITED = (CASES / "source-with-citations.txt").read_text("utf-8")
ACCENTED = "The café’s owner said “no” – naïvely, it’s claimed – to a £5 fee for José’s visit. "


def sentences(text):
    document = Document("x", text)
    return list(map(document.wording, range(len(document.sentences))))


def copied(source, suspect):
    """The matches, and the suspect's words that none of them holds."""
    document = Document("suspect", suspect)
    matches = Index([Document("source", source)]).copied(document, [])
    taken = {word for match in matches for word in match.words}
    return matches, [word for n, word in enumerate(document.words) if n not in taken]


def words_of(path, encoding=None):
    return Document("x", read_text(path, encoding, named=True)).words


def test_sentences_survive_wrapping_abbreviations_and_dandas():
    text = "A title\n\nDr. Rao paid 3.5 dollars\nfor it. He left.\n \n***\n\nवह आया। वह गया।"
    assert [sentence.strip(" *") for sentence in sentences(text)] == [
        *("A title", "Dr. Rao paid 3.5 dollars for it.", "He left.", "वह आया।", "वह गया।")
    ]


@pytest.mark.parametrize("marks", ["[1]", "1", "¹²", "[2, 3][citation needed]", "12,13"])
def test_citation_marks_hide_no_sentence_end(marks):
    text = f"The home side won the final.{marks} The mayor said no.{marks}"
    assert sentences(text) == ["The home side won the final.", "The mayor said no."]


@pytest.mark.parametrize(
    ("source", "suspect"),
    [
        (CITED, COPY),
        (CITED.replace("[", "").replace("]", ""), COPY),
        (COPY, CITED),
        (COPY, (CASES / "copy-as-list.txt").read_text("utf-8")),
        (COPY, COPY.upper()),
        (COPY, COPY.replace("e", "e\u200b").replace("a", "\u00ada")),
        (COPY, COPY.replace("t", "t\u200d").replace("r", "\u200cr")),
        (COPY, COPY.translate(str.maketrans("aeopcT", "аеорсТ"))),
        (COPY, COPY.upper().translate(str.maketrans("AEOTHMI", "ΑΕΟΤΗΜΙ"))),
        (COPY, COPY.replace("fi", "ﬁ").replace(" ", "\u00a0")),
        (COPY, COPY.replace("satellite", "satel-\r\nlite")),
    ],
)
def test_a_disguised_copy_is_verbatim(source, suspect):
    matches, rest = copied(source, suspect)
    assert rest == []
    assert [(m.sentence, m.places[0].sentence) for m in matches] == [(n, n) for n in range(6)]


@pytest.mark.parametrize(
    ("source", "suspect"),
    [
        ("The council's new bridge isn't Ann's idea", "The councils new bridge isnʼt Ann´s idea"),
        ("Η γάτα κάθεται πάνω στο χαλί", "Η ΓΑΤΑ ΚΑΘΕΤΑΙ ΠΑΝΩ ΣΤΟ ΧΑΛΙ"),
        ("PageRank ranks every satellite page", "PageR-\nank ranks ev\x1fery satel-\n  lite page"),
    ],
)
def test_ways_of_typing_a_word_make_no_difference(source, suspect):
    assert copied(source, suspect)[1] == []


@pytest.mark.parametrize(
    "phrase", ["as a result of the", "1,234,567.89 in", "https://a.example/b/c/d", "中华人民共和国"]
)
def test_a_stock_phrase_is_no_copy(phrase):
    assert copied(f"Prices rose {phrase} war", f"Birds sang {phrase} dawn")[0] == []


@pytest.mark.parametrize(
    "expected",
    [
        ["It costs Rs.500 at No.10 Hill Road.", "So x[i] and a[0] are in m², and “[t]he end” too."],
        ["The number of deaths in the whole study was\n250.", "The others lived."],
        ["Smith et al. (2019) said “Stop.”", "“Why?”", "(Nobody knew.)"],
    ],
)
def test_sentences_keep_what_only_looks_like_a_mark(expected):
    assert sentences(" ".join(expected)) == [" ".join(each.split()) for each in expected]


def test_a_repetitive_file_does_not_hide_its_twin():
    twins = [Document(name, "The home side won the final again. " * 60) for name in "ab"]
    matches = Index(twins).copied(twins[0], [0])
    assert sum(len(match.words) for match in matches) == len(twins[0].words)


def test_one_sentence_may_join_three_passages():
    matches, rest = copied(COPY, (CASES / "copy-joined.txt").read_text("utf-8"))
    assert [(m.sentence, m.places[0].sentence) for m in matches] == [(0, 0), (0, 1), (0, 2)]
    assert rest == ["and"]


def test_a_copy_is_found_in_a_script_without_spaces():
    source = "图书馆周末早上九点开门。这家公司去年雇用了两百名新员工。"
    assert copied(source, "天气很好。这家公司去年雇用了两百名新员工。")[1] == list("天气很好")


@pytest.mark.parametrize("start", ["- ", "1. ", ""])
def test_a_long_list_is_many_sentences(start):
    lines = [f"{start}Item number {n} of the list has no full stop" for n in range(300)]
    assert len(sentences("\n".join(lines))) == 300


def test_text_without_stops_is_cut_into_readable_parts():
    document = Document("x", "word " * 1100)
    assert sum(map(len, document.sentences)) == 1100
    assert max(map(len, document.sentences)) <= MAX_WORDS


@pytest.mark.parametrize("seed", range(30))
def test_every_shared_run_is_found_and_nothing_else(seed):
    draw = random.Random(seed)
    source = [str(draw.randrange(10**6)) for _ in range(200)]
    suspect, expected = [], []
    for number in range(12):
        start, length = draw.randrange(180), draw.randrange(1, 12)
        piece, filler = source[start : start + length], [f"own{'x' * number}"] * 3
        suspect += piece + filler
        expected += piece * (length < RUN) + filler
    assert copied(" ".join(source), " ".join(suspect))[1] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(tmp_path, encoding, newline):
    text = f"A title\n\n{ACCENTED}\n{COPY}"
    (tmp_path / "a.txt").write_text(text, encoding, newline=newline)
    assert sentences(read_text(tmp_path / "a.txt", None, named=True)) == sentences(text)


@pytest.mark.parametrize("text", ["It’s the council’s job to fix the bridge.", "café au lait"])
def test_a_short_windows_file_is_read(tmp_path, text):
    (tmp_path / "a.txt").write_text(text, "cp1252")
    assert read_text(tmp_path / "a.txt", None, named=True) == text


def test_a_named_encoding_is_used_as_it_is(tmp_path):
    (tmp_path / "a.txt").write_text("Привет, мир", "koi8-r")
    assert read_text(tmp_path / "a.txt", "koi8-r", named=True) == "Привет, мир"
    with pytest.raises(UserError, match="not utf-8 text"):
        words_of(tmp_path / "a.txt", "utf-8")


def test_markdown_gives_its_words_and_not_its_links(tmp_path):
    text = "---\ntitle: x\n---\n# Big **new**s\n\n<!-- a > b -->\n\n"
    text += "See [the site](http://x.example/path) if 1 < 2 &amp; `a<b>c`."
    (tmp_path / "a.MD").write_text(text)
    assert " ".join(words_of(tmp_path / "a.MD")) == "big news see the site if 1 2 a b c"


def test_a_docx_gives_paragraphs_and_cells(tmp_path):
    def paragraph(*runs):
        return "<w:p>" + "".join(f"<w:r><w:t>{run}</w:t></w:r>" for run in runs) + "</w:p>"

    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("One", "Two"))
    body = paragraph("A ti", "tle") + paragraph(COPY) + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)
    found = sentences(read_text(tmp_path / "a.docx", None, named=False))
    assert found == ["A title", *sentences(COPY), "One", "Two"]


def test_a_pdf_gives_its_wrapped_lines_on_every_page(tmp_path):
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with PdfPages(tmp_path / "a.pdf") as pdf:
        for text in ("The na¨ive satellite will mea-\nsure sea levels for at\n1", "least 5 years."):
            figure = Figure()
            figure.text(0.1, 0.5, text)
            pdf.savefig(figure)
    found = sentences(read_text(tmp_path / "a.pdf", None, named=False))
    assert found == ["The naïve satellite will measure sea levels for at least 5 years."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.4 cut short", "damaged"),
        ("a.docx", b"plain text", "damaged"),
        ("a.txt", random.Random(0).randbytes(3000), "not text"),
        ("a.txt", rb"{\rtf1 Some words}", "not text"),
        ("a.txt", b" \n...\n", "holds no text"),
        ("a.txt", b"x" * (files.MAX_TEXT + 1), "over 5 MB"),
    ],
    ids=["pdf", "docx", "binary", "rtf", "blank", "large"],
)
def test_a_bad_file_gives_its_reason(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        words_of(tmp_path / name)


def test_a_folder_gives_its_files_at_any_depth_but_not_hidden_ones(tmp_path):
    for name in ("b.txt", "sub/a.txt", ".DS_Store", ".git/config", "~$b.docx", "__MACOSX/b.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("text")
    found = [os.path.relpath(path, tmp_path) for path in files_in(tmp_path)]
    assert found == ["b.txt", str(Path("sub/a.txt"))]
