import csv
import io
import random
import tracemalloc

import pandas as pd
import pytest

from paraphrase.corpus.limits import MAX_SENTENCE_LENGTH, check_sentence
from paraphrase.corpus.read import read_pairs, stream_pairs
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

MSRP = "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n"
PLAIN = "sentence1\tsentence2\tlabel\n"
CLEAN = [["1", "It rained.", "Rain fell.", "1"], ["2", "Café shut.", "Shop open.", "0"]]
BODY = "It rained.\tRain fell.\t1\nCafé shut.\tShop open.\t0\n"


def rows(path, **options):
    return read_pairs(path, ReadSettings(**options)).pairs.to_numpy().tolist()


def save(frame, path):
    match path.suffix:
        case ".jsonl":
            frame.to_json(path, orient="records", lines=True)
        case ".parquet":
            frame.to_parquet(path)
        case ".xlsx":
            frame.to_excel(path, index=False)
        case suffix:
            frame.to_csv(path, index=False, sep="\t" if suffix == ".tsv" else ",")
    return path


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".jsonl", ".parquet", ".xlsx"])
def test_every_format_keeps_text_as_written(tmp_path, suffix):
    texts = ["null", "N/A", "007", "NaN", "<b>x</b>", "50% & up_", ' "Hi," I said. ', "a\nb", "दिन"]
    frame = pd.DataFrame({"sentence1": texts, "sentence2": texts[::-1], "label": [1.0, 0.0, 1] * 3})
    path = save(frame, tmp_path / f"pairs{suffix}")
    assert rows(path) == [
        [str(n + 1), texts[n], texts[-1 - n], "101"[n % 3]] for n in range(len(texts))
    ]
    batches = list(stream_pairs(path, ReadSettings(), 4))
    assert [len(batch) for batch in batches] == [4, 4, 1]
    pd.testing.assert_frame_equal(
        pd.concat(batches, ignore_index=True), read_pairs(path).pairs.drop(columns="label")
    )


def test_a_formula_is_text(write):
    assert rows(write(PLAIN + "=1+1\t@two\t1\n")) == [["1", "=1+1", "@two", "1"]]


def test_quotes_are_text_under_msrp_header(write):
    path = write(
        MSRP + '1\t1\t2\t"We will win, he said.\tHe predicted a win.\n0\t3\t4\t"Go"\tNo"\n'
    )
    assert rows(path) == [
        ["1_2", '"We will win, he said.', "He predicted a win.", "1"],
        ["3_4", '"Go"', 'No"', "0"],
    ]


def test_quoting_is_honoured_under_quora_header(write):
    path = write(
        "id\tqid1\tqid2\tquestion1\tquestion2\tis_duplicate\n"
        '7\t1\t2\t"Is ""tea"" safe?"\t"Is tea\nsafe?"\t1\n8\t3\t4\tA 5" nail?\tWhy?\t0\n'
    )
    assert rows(path) == [
        ["7", 'Is "tea" safe?', "Is tea\nsafe?", "1"],
        ["8", 'A 5" nail?', "Why?", "0"],
    ]


@pytest.mark.parametrize(
    ("body", "first"),
    [
        ('"Is ""tea"" safe?"\tb\t1\nc\td\t0\n', ['Is "tea" safe?', "c"]),
        ('"Stop"\tb\t1\nHe said "go"\td\t0\n', ['"Stop"', 'He said "go"']),
        ('"Stop," he said.\tb\t1\nc\td\t0\n', ['"Stop," he said.', "c"]),
        ('"Never closed\tb\t1\nc\td\t0\n', ['"Never closed', "c"]),
        ('"Opens here\tb\t1\nand closes"\td\t0\n', ['"Opens here', 'and closes"']),
        ('"Opens\tand closes"\t1\nc\td\t0\n', ['"Opens', "c"]),
    ],
)
def test_other_tsv_is_quoted_only_if_well_formed(write, body, first):
    assert [row[1] for row in rows(write(PLAIN + body))] == first


def test_a_title_does_not_decide_the_quoting(write):
    assert rows(write('The "best" pairs\n' + PLAIN + '"a ""b"""\tc\t1\n'))[0][1] == 'a "b"'


def test_quoting_can_be_set(write):
    assert rows(write(PLAIN + '"a"\tb\t1\n'), quoting="none")[0][1] == '"a"'
    assert rows(write(MSRP + '1\t1\t2\t"a ""b"""\tc\n'), quoting="csv")[0][1] == 'a "b"'


def test_an_unclosed_csv_quote_is_never_skipped(write):
    path = write('sentence1,sentence2\na,b\n"c,d\ne,f\n', "pairs.csv")
    with pytest.raises(UserError, match=r"pairs\.csv: line 3 has a quote.*--quoting"):
        rows(path, skip_bad_rows=True)


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
@pytest.mark.parametrize("seed", range(10))
def test_whatever_the_csv_module_writes_is_read_back(write, delimiter, seed):
    pick = random.Random(seed)
    pairs = [["x" + "".join(pick.choices("ab \"',;\t\n", k=6)) for _ in "12"] for _ in range(20)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["text1", "text2"], *pairs])
    assert [row[1:] for row in rows(write(text.getvalue()))] == pairs


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN + BODY,
        (PLAIN + BODY).replace("\n", "\r\n"),
        (PLAIN + BODY).replace("\n", "\r"),
        (PLAIN + BODY).replace("\t", ";"),
        (PLAIN + BODY).replace("\t", ", "),
        (PLAIN + BODY).replace("\n", "\n\n\t\t\n"),
        (PLAIN + BODY).replace("\n", "\t\n"),
        (PLAIN + BODY).rstrip(),
        PLAIN.replace("\n", "\t\n") + BODY,
        "My pairs, 2nd draft\t\t\n\n" + PLAIN + BODY,
        "sep=;\n" + (PLAIN + BODY).replace("\t", ";"),
        PLAIN.replace("\n", "\tnotes\n") + BODY.replace("\n", "\tseen\n"),
        "Sentence 1\tSENTENCE_2\t Label \n" + BODY,
        "text_a\ttext_b\tlabels\n" + BODY,
        "Question A\tQuestion B\tis_duplicate\n" + BODY,
    ],
)
@pytest.mark.parametrize("name", ["pairs.tsv", "pairs.csv"])
def test_files_as_people_save_them(write, text, name):
    assert rows(write(text, name)) == CLEAN


def test_options_name_other_columns(write):
    path = write("key\tverdict\tleft\tright\nk1\tyes\ta b\tc d\n")
    with pytest.raises(UserError, match=r"'left', 'right'.*--sentence1.*--no-header"):
        rows(path)
    expected = [["k1", "a b", "c d", "1"]]
    assert rows(path, sentence1="Left", sentence2="right", label="verdict", id="key") == expected
    assert rows(path, sentence1=3, sentence2=4, label=2, id=1) == expected
    with pytest.raises(UserError, match=r"no column is 'rigth'.*'right'"):
        rows(path, sentence1="left", sentence2="rigth")


def test_no_header(write):
    assert rows(write(BODY), header=False) == CLEAN
    assert rows(write(BODY.replace("\t", ";"), "pairs.csv"), header=False) == CLEAN
    label_first = write("1\tIt rained.\tRain fell.\n")
    with pytest.raises(UserError, match="positions"):
        rows(label_first, header=False)
    assert rows(label_first, header=False, sentence1=2, sentence2=3, label=1) == CLEAN[:1]


@pytest.mark.parametrize(
    "header",
    ["text1\ttext2\tsentence1\tsentence2", "text1\ttext2\ttext2\tx", "s1\ts2\tlabel\tlabel"],
)
def test_ambiguous_columns_are_refused(write, header):
    with pytest.raises(UserError, match=r"columns.*--(sentence1|label)"):
        rows(write(header + "\na\tb\t1\t0\n"))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (" \tb\t1", "sentence 1 is empty"),
        ("a\tb", "short"),
        ("a\tb\t1\tc", "4 columns, not 3"),
        ("a\tb\tmaybe", "'maybe' is unknown"),
        ("a\tb\t", "label is empty"),
        ("a\tb\t-1", "label is missing"),
        ("a\t" + "b" * (MAX_SENTENCE_LENGTH + 1) + "\t1", "5,001 characters"),
        (PLAIN.strip(), "repeats the header"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_row_stops_with_its_line_or_is_counted(write, capsys, row, cause):
    path = write(PLAIN + BODY + "\n" + row + "\nLast.\tFinal.\t1\n")
    with pytest.raises(UserError, match=rf"pairs\.tsv, line 5: .*{cause}.*--skip-bad-rows"):
        rows(path)
    file = read_pairs(path, ReadSettings(skip_bad_rows=True))
    assert (file.skipped, file.pairs["id"].tolist()) == (1, ["1", "2", "4"])
    assert "skipped 1 bad row" in capsys.readouterr().err


def test_line_numbers_count_line_breaks_in_fields(write):
    with pytest.raises(UserError, match="line 4: sentence 2 is empty"):
        rows(write('text1,text2\n"a\nb",c\nd,\n', "pairs.csv"))


def test_scoring_ignores_labels(write):
    path = write(PLAIN + BODY + "a\tb\t???\nc\td\t\n")
    assert len(read_pairs(path, ReadSettings(label="absent"), labels=False).pairs) == 4
    assert [list(batch) for batch in stream_pairs(path)] == [["id", "sentence1", "sentence2"]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_need_the_option(write, encoding):
    path = write((PLAIN + BODY).encode(encoding))
    with pytest.raises(UserError, match=r"line \d is not utf-8 text.*--encoding"):
        rows(path, skip_bad_rows=True)
    assert rows(path, encoding=encoding) == CLEAN


@pytest.mark.parametrize("suffix", [".tsv", ".jsonl", ".parquet", ".xlsx", ".xml", ".gz"])
@pytest.mark.parametrize("content", [b"", PLAIN.encode(), b"PK\x03\x04\x00\xff", None])
def test_an_empty_damaged_or_missing_file_is_named(write, tmp_path, suffix, content):
    if content is not None:
        write(content, "pairs" + suffix)
    with pytest.raises(UserError, match=rf"pairs\{suffix}: "):
        list(stream_pairs(tmp_path / f"pairs{suffix}"))


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".jsonl", ".parquet"])
def test_streaming_holds_little_of_the_file(tmp_path, suffix):
    texts = [f"{n} " + "word " * 60 for n in range(7000)]
    path = save(pd.DataFrame({"text1": texts, "text2": texts}), tmp_path / f"pairs{suffix}")
    next(stream_pairs(path))  # Imports are not what is measured.
    tracemalloc.start()
    try:
        count = sum(len(batch) for batch in stream_pairs(path, batch=500))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert count == len(texts)
    assert peak < sum(map(len, texts))  # Half of the file's text.


def test_check_sentence():
    check_sentence("x" * MAX_SENTENCE_LENGTH)
    for text in ("", " \u200b\n", "x" * (MAX_SENTENCE_LENGTH + 1), "caf\udce9"):
        with pytest.raises(UserError, match=r"^Sentence A "):
            check_sentence(text, "Sentence A")


@pytest.mark.parametrize(
    ("name", "count", "paraphrases"),
    [
        ("layouts/glue-mrpc-dev.tsv", 408, 279),
        ("layouts/glue-mrpc-test.tsv", 1725, None),
        ("layouts/hf-mrpc-validation.jsonl", 408, 279),
        ("layouts/glue-qqp-train.tsv", 9, 3),
        ("msrp/msr_paraphrase_train.txt", 4076, 2753),
        ("paws/dev.tsv", 8000, 3539),
    ],
)
def test_published_files(corpora, name, count, paraphrases):
    pairs = read_pairs(corpora / name).pairs
    assert (len(pairs), pairs["id"].is_unique) == (count, True)
    assert ((pairs["label"] == "1").sum() if "label" in pairs else None) == paraphrases
