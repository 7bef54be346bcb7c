"""Headers that are missing or unclear, ragged rows, and files that come packed or in parts."""

import gzip
import json
import random

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from projects import CASES

from paraphrase.cli.read_options import as_files
from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.read import read_pairs, stream_pairs
from paraphrase.corpus.settings import CorpusSettings, ReadSettings
from paraphrase.errors import UserError

FOUR = [
    ["The bus left early.", "The bus departed ahead of time.", "1"],
    ["The bus left early.", "The train was late.", "0"],
    ["She sold the car.", "The car was sold by her.", "1"],
    ["She sold the car.", "She washed the bike.", "0"],
]
FRAME = pd.DataFrame(FOUR, columns=["sentence1", "sentence2", "label"]).astype({"label": int})
PLACES = {"sentence1": 2, "sentence2": 3, "label": 4}


def rows(source, **options):
    return read_pairs(source, ReadSettings(**options)).pairs.iloc[:, 1:].to_numpy().tolist()


def tsv(table):
    return "".join("\t".join(row) + "\n" for row in table)


@pytest.mark.parametrize("header", [True, False])
def test_a_short_first_row_is_the_bad_one(header):
    path = CASES / "first-row-short.tsv"
    with pytest.raises(UserError, match="line 1: the row is short, with 3 of 4"):
        rows(path, header=header, **PLACES)
    assert rows(path, header=header, skip_bad_rows=True, **PLACES) == FOUR


def test_a_first_row_that_is_plainly_a_pair_is_kept():
    assert rows(CASES / "no-header.csv", **PLACES) == FOUR
    [batch] = stream_pairs(CASES / "no-header.csv", ReadSettings(sentence1=2, sentence2=3))
    assert len(batch) == 4


@pytest.mark.parametrize("header", [True, False])
def test_unspaced_sentences_are_not_taken_for_labels(header):
    found = rows(CASES / "unspaced-no-header.tsv", header=header)
    assert [label for *_, label in found] == ["1", "0", "1", "0"]


@pytest.mark.parametrize("seed", range(40))
def test_by_position_the_first_pair_is_never_lost_without_a_word(write, seed):
    pick = random.Random(seed)
    words, joint = pick.choice(
        [(["ab", "cd", "efg", "hi", "jkl", "mn"], " "), ("图书馆几点开门河", "")]
    )
    end, labels = pick.choice(["", "."]), pick.choice([["0", "1"], ["same", "other"], None])
    table = [
        [joint.join(pick.choices(words, k=pick.randint(4, 7))) + end for _ in "ab"]
        + ([labels[n % 2]] if labels else [])
        for n in range(pick.choice([2, 6, 70]))
    ]
    path = write(tsv([[f"k{n}", *row] for n, row in enumerate(table)]))
    try:
        found = rows(path, sentence1=2, sentence2=3, label=labels and 4)
    except UserError as error:
        found = table if "line 1 looks like a pair" in str(error) else error
    assert found == table


@pytest.mark.parametrize("title", ["", "Second batch\n", "Pairs\t\t\n"])
@pytest.mark.parametrize("names", [["Left", "Right", "Verdict"], ["问题一", "问题二", "标签"]])
def test_by_position_a_header_of_any_names_is_no_pair(write, title, names):
    assert rows(write(title + tsv([names, *FOUR])), sentence1=1, sentence2=2, label=3) == FOUR
    unlabelled = [row[:2] for row in FOUR]
    assert (
        rows(write(title + tsv([names[:2], *unlabelled])), sentence1=1, sentence2=2) == unlabelled
    )


def many(labels):
    return [[f"The bus left at {n}", f"At {n} the bus went", labels[n % 2]] for n in range(12)]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["source", "target", "paraphrase"], ["paraphrase", "other"]),
        (["x1", "x2", "y"], ["yes", "no"]),
        (["foo", "bar", "baz"], ["same", "other"]),
        (["Sent. 1 (orig.)", "Sent. 2 (rev.)", "gold"], ["1", "0"]),
        (["What did the first person write?", "And the second?", "label"], ["1", "0"]),
    ],
)
def test_a_header_is_not_taken_for_a_pair(write, names, labels):
    path = write("My corpus\tversion 1\n" + tsv([names, *many(labels)]))
    assert len(rows(path, sentence1=1, sentence2=2, label=3)) == 12
    with pytest.raises(UserError, match="cannot tell which columns"):
        rows(path)


@pytest.mark.parametrize(
    "texts", [["Thanks", "Thank you"], ["big house", "home"], ["你好吗", "你好"]]
)
@pytest.mark.parametrize("label", [["NA"], [""], [], ["Same"], ["rare"]])
def test_a_short_first_pair_is_read_or_named(write, texts, label):
    path = write(tsv([texts + label, *many(["same", "other"])]))
    try:
        assert len(rows(path, sentence1=1, sentence2=2, label=3)) == 13
    except UserError as error:
        assert "line 1" in str(error)


@pytest.mark.parametrize("header", [True, False])
def test_ids_that_look_like_names_are_no_header(write, header):
    for start in (1, 3):
        path = write(tsv([f"Q{abs(start - n) + 1}", "Q2", *row] for n, row in enumerate(FOUR, 1)))
        assert rows(path, header=header, sentence1=3, sentence2=4, label=5) == FOUR


def test_pairs_above_a_header_are_no_titles(write):
    with pytest.raises(UserError, match=r"line 5: the row .* header"):
        rows(write(tsv([*FOUR, list(FRAME), *FOUR])))


@pytest.mark.parametrize("layout", ["p{n}\t{a}\t{b}", "doc{n}\t{a}\t{y}", "{a}\tpos"])
def test_ids_and_labels_are_not_guessed_to_be_sentences(write, layout):
    lines = (layout.format(n=n, a=b, b=FOUR[0][0], y=y) for n, (_, b, y) in enumerate(FOUR))
    with pytest.raises(UserError, match="Give positions"):
        rows(write("\n".join(lines)), header=False)


def test_a_separator_at_the_end_of_each_row(write):
    assert rows(write(tsv([*row, ""] for row in FOUR))) == FOUR


def test_ragged_is_not_advised_for_a_header_that_lacks_a_name(write):
    with pytest.raises(UserError, match="Each column needs a name") as error:
        rows(write("text1\ttext2\n" + tsv([str(n), *row[:2]] for n, row in enumerate(FOUR))))
    assert "--ragged" not in str(error.value)


def test_a_number_that_is_both_a_name_and_a_position():
    path = CASES / "numbered-header.csv"
    with pytest.raises(
        UserError, match=r"'1'.* is both a name and a position.*name=1 or position=1"
    ):
        rows(path, sentence1=1, sentence2=2)
    assert rows(path, sentence1="position=1", sentence2="position=2", label="name=2") == FOUR
    assert rows(path, sentence1=0, sentence2=1, label=2) == FOUR
    with pytest.raises(UserError, match="line 1: the row looks like a header"):
        rows(path, header=False)


def test_ragged_rows_are_read_on_request_and_never_skipped_wholesale():
    path, places = CASES / "ragged.tsv", {"sentence1": 2, "sentence2": 3, "label": 1}
    assert rows(path, ragged=True, **places) == FOUR
    for skip in (False, True):
        with pytest.raises(UserError, match=r"line 3: .*--ragged") as error:
            rows(path, skip_bad_rows=skip, **places)
        assert "--skip-bad-rows" not in str(error.value)


def test_a_ragged_row_still_needs_the_columns_that_are_used(write):
    path = write("text1\ttext2\tlabel\tnote\n" + tsv([*FOUR, ["a", "b"]]))
    with pytest.raises(UserError, match="line 6: the row is short"):
        rows(path, ragged=True)


@pytest.mark.parametrize(("bad", "advised"), [(1, True), (5, True), (6, False), (60, False)])
def test_skipping_is_advised_only_where_it_costs_little(write, bad, advised):
    path = write("text1\ttext2\tlabel\n" + "a\tb\t\n" * bad + tsv((FOUR * 25)[bad:]))
    with pytest.raises(UserError, match="line 2: the label is empty") as error:
        rows(path)
    assert ("--skip-bad-rows" in str(error.value)) == advised


def test_no_pair_is_streamed_past_a_bad_row(write):
    batches = stream_pairs(write("text1\ttext2\na\tb\nc\t\nd\te\n"), batch=1)
    assert next(batches)["sentence1"].tolist() == ["a"]
    with pytest.raises(UserError, match="line 3"):
        next(batches)


@pytest.mark.parametrize("name", ["array.json", "pandas.json"])
def test_json_documents(name):
    assert rows(CASES / name) == FOUR


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "values"])
def test_json_in_each_of_pandas_layouts(write, orient, indent):
    assert rows(write(FRAME.to_json(orient=orient, indent=indent), "a.json")) == FOUR
    named = FRAME.set_axis(list("wxyz"))
    assert rows(write(named.to_json(orient=orient, indent=indent), "a.json")) == FOUR


def test_json_of_columns_of_a_wrapped_array_and_of_one_pair(write):
    records = FRAME.to_dict("records")
    assert rows(write(json.dumps(FRAME.to_dict("list")), "a.json")) == FOUR
    assert rows(write(json.dumps({"version": 1, "pairs": records}), "a.json")) == FOUR
    assert rows(write(json.dumps(records[0]), "a.jsonl")) == FOUR[:1]
    with pytest.raises(UserError, match="each of train, test could hold the pairs"):
        rows(write(json.dumps({"train": records, "test": records}), "a.json"))


def test_json_lines_of_other_shapes(write):
    nested = [{"s1": a, "s2": b, "gold": {"binary": y}, "tokens": [["a"]]} for a, b, y in FOUR]
    lines = list(map(json.dumps, nested))
    assert rows(write(lines[0], "a.jsonl"), label="gold.binary") == FOUR[:1]
    path = write("\n".join(["{", "}{", *lines]), "a.jsonl")
    assert rows(path, label="gold.binary", skip_bad_rows=True) == FOUR
    assert rows(write("\n".join(map(json.dumps, FOUR)), "a.jsonl")) == FOUR


def test_a_damaged_json_array_is_never_read_in_part(write):
    lines = ",\n".join(map(json.dumps, FRAME.to_dict("records")))
    with pytest.raises(UserError, match=r"line 5, column \d+ is malformed JSON"):
        rows(write(f"[\n{lines}", "a.json"), skip_bad_rows=True)


@pytest.mark.parametrize("suffix", [".csv", ".TSV", ".json", ".jsonl", ".parquet", ".xlsx"])
def test_any_format_gzipped(tmp_path, write, suffix):
    path = tmp_path / f"a{suffix}"
    {
        ".csv": lambda: FRAME.to_csv(path, index=False),
        ".TSV": lambda: FRAME.to_csv(path, index=False, sep="\t"),
        ".json": lambda: FRAME.to_json(path),
        ".jsonl": lambda: FRAME.to_json(path, orient="records", lines=True),
        ".parquet": lambda: FRAME.to_parquet(path),
        ".xlsx": lambda: FRAME.to_excel(path, index=False),
    }[suffix]()
    packed, name = gzip.compress(path.read_bytes()), f"a{suffix}.gz"
    assert rows(write(packed, name)) == rows(write(path.read_bytes(), name)) == FOUR
    with pytest.raises(UserError, match="damaged or cut short"):
        rows(write(packed[:-12], name), skip_bad_rows=True)


@pytest.mark.parametrize("encoding", ["UTF8", "utf_8", "cp1251", "Shift_JIS", "GB18030", "UTF-16"])
def test_xml_in_the_encoding_that_it_declares(write, encoding):
    original = CASES / "declared-utf8.xml"
    assert [row[::2] for row in rows(original)] == [["Автобус ушёл рано.", c] for c in ("P", "NP")]
    data = original.read_text("utf-8").replace("UTF8", encoding).encode(encoding)
    assert (
        rows(write(data, "a.xml")) == rows(write(gzip.compress(data), "a.xml.gz")) == rows(original)
    )


@pytest.fixture
def columns(write):
    names = "pairs_s1.txt", "pairs_s2.txt", "pairs.labels"
    return [
        write("\r\n".join(c), name) for c, name in zip(zip(*FOUR, strict=True), names, strict=True)
    ]


def test_parallel_files(columns, write):
    assert rows(columns) == rows([columns[2], *columns[:2]]) == FOUR
    assert rows(columns[:2]) == [row[:2] for row in FOUR]
    write('"Go," he said,\tand went.\nb\nc\nd\n\n\n', columns[0].name)
    assert rows(columns)[0][0] == '"Go," he said,\tand went.'


def test_semevals_two_files_and_tables_that_are_named_txt(write, columns):
    assert rows([write(tsv(row[:2] for row in FOUR), "input.txt"), columns[2]]) == FOUR
    assert rows([write(FRAME.to_csv(index=False), name) for name in ("a.txt", "b.txt")]) == FOUR * 2
    assert rows(write(FRAME.to_json(orient="records", lines=True), "a.txt")) == FOUR
    headed = [
        write(f"{n}\n{c.read_text()}", n) for n, c in zip(["src", "tgt"], columns, strict=False)
    ]
    with pytest.raises(UserError, match="line 1: the row looks like a header"):
        rows(headed)


def test_parallel_files_that_do_not_line_up(columns, write):
    write("a\n\nc\nd\n", columns[0].name)
    with pytest.raises(UserError, match="line 2: sentence 1 is empty"):
        rows(columns)
    write("a\nc\nd\n", columns[0].name)
    with pytest.raises(UserError, match=r"pairs_s1\.txt has 3, pairs_s2\.txt has 4"):
        rows(columns, skip_bad_rows=True)
    with pytest.raises(UserError, match="one sentence a line"):
        rows(columns[1])


def test_several_files_on_the_command_line(columns, write, tmp_path):
    assert as_files(tmp_path / ",".join(["pairs_s1.txt", *map(str, columns[1:])])) == columns
    assert rows(as_files(tmp_path / "pairs*")) == FOUR
    assert as_files(write("", "a,b.csv")) == [tmp_path / "a,b.csv"]


def served(path, columns, **features):
    info = json.dumps({"info": {"features": features}})
    pq.write_table(pa.table(columns).replace_schema_metadata({"huggingface": info}), path)
    return path


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["not_equivalent", "equivalent"], ["1", "0"]),
        (["LABEL_0", "LABEL_1"], ["1", "0"]),
        (["entailment", "not_entailment"], ["not_entailment", "entailment"]),
        (["paraphrase", "different"], ["different", "paraphrase"]),
        (["entailment", "neutral", "contradiction"], ["neutral", "entailment"]),
    ],
)
def test_hugging_faces_class_names_count_unless_1_is_the_paraphrase(tmp_path, names, expected):
    label = {"names": names, "_type": "ClassLabel"}
    path = served(tmp_path / "0a1b2c", FRAME.to_dict("list"), label=label)
    assert [row[2] for row in rows(path)] == expected * 2
    hidden = served(path, FRAME.assign(label=-1).to_dict("list"), label=label)
    assert "label" not in read_pairs(hidden).pairs


def test_hugging_faces_classes_answer_to_their_numbers_too(tmp_path):
    table = {"text1": list("abcdefghijkl"), "text2": list("mnopqrstuvwx"), "label": [0, 1, 2] * 4}
    path = served(tmp_path / "a.parquet", table, label={"names": ["far", "near", "equal"]})
    assert load_corpus(CorpusSettings(file=str(path), positive=2), 0).info.positive == "equal"
    assert {row[2] for row in rows(path, leave_out=[1])} == {"0", "2"}
    assert {row[2] for row in rows(path, leave_out=["near"])} == {"far", "equal"}


def test_hugging_faces_nested_quora(tmp_path):
    questions = [{"id": [1, 2], "text": row[:2]} for row in FOUR]
    table = {"questions": questions, "is_duplicate": [True, False] * 2}
    assert rows(served(tmp_path / "a.parquet", table)) == FOUR
    pd.DataFrame(table).to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    assert rows(tmp_path / "a.jsonl") == FOUR


def test_the_parts_of_one_table(tmp_path, capsys):
    parts = [tmp_path / f"train-0000{n}-of-00002.parquet" for n in (0, 1)]
    FRAME[:3].to_parquet(parts[0])
    FRAME[3:].to_parquet(parts[1])
    assert read_pairs(parts).pairs["id"].tolist() == list("1234")
    assert (rows(parts), capsys.readouterr().err) == (FOUR, "")
    assert rows(parts[0]) == FOUR[:3]
    assert "is one of 2 parts" in capsys.readouterr().err
    FRAME.iloc[:, ::-1].to_parquet(parts[1])
    with pytest.raises(UserError, match="the columns are not those of train-00000"):
        rows(parts)
