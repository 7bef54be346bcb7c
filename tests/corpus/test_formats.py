import pandas as pd
import pytest
from openpyxl import Workbook

from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError


def rows(path, **options):
    return read_pairs(path, ReadSettings(**options)).pairs.to_numpy().tolist()


def pair(first="पानी &amp; दूध ", label="P", pair_id="HIN0001"):
    return (
        f'<Paraphrase pID="{pair_id}"><Sentence1>{first}</Sentence1>'
        f"<Sentence2>जल</Sentence2><Class>{label}</Class></Paraphrase>"
    )


def workbook(path, **sheets):
    book = Workbook()
    for name, grid in sheets.items():
        sheet = book.create_sheet(name)
        for row in grid:
            sheet.append(row)
    book.save(path)
    return path


def test_dpil_xml(write):
    path = write(f"<Data><Corpus>{pair()}{pair('नदी', 'sp', 'HIN0002')}</Corpus></Data>", "a.xml")
    assert rows(path) == [["HIN0001", "पानी & दूध ", "जल", "P"], ["HIN0002", "नदी", "जल", "SP"]]


def test_xx_means_unlabelled(write):
    assert "label" not in read_pairs(write(f"<Data>{pair(label='XX')}</Data>", "a.xml")).pairs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"<Data>\n{pair()}\n{pair('a & b')}</Data>", r"line 3, column \d+ is malformed"),
        (f"<Data>\n{pair('')}</Data>", "line 2, pair HIN0001: sentence 1 is empty"),
        (f"<Data>{pair()}{pair(label='Q', pair_id='H2')}</Data>", "pair H2: the label 'Q'"),
        (f"<Data>{pair('a</Sentence1><Sentence1>b')}</Data>", "<Sentence1> out of place"),
        (f'<!DOCTYPE d [<!ENTITY e "text">]><Data>{pair("&e;")}</Data>', "declares an entity"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "absent.txt">]><Data>&e;</Data>', "declares an entity"),
        ('<?xml version="1.0" encoding="nonsense"?><Data/>', "encoding"),
        ("<html/>", "no <Paraphrase>"),
    ],
)
def test_bad_xml(write, text, message):
    with pytest.raises(UserError, match=message):
        rows(write(text, "a.xml"))


def test_the_sheet_with_pairs_is_found(tmp_path):
    grid = [["Title"], [], [None, "ID", "Text A", "Text B", "Label"], [None, 7, 1999, "b", True]]
    path = workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Pairs=grid)
    assert rows(path) == [["7", "1999", "b", "1"]]


def test_several_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Task1=[["क", "ख", "P"]], Task2=[["ग", "घ", "SP"]])
    with pytest.raises(UserError, match=r"Task1, Task2.*--sheet"):
        rows(path)
    with pytest.raises(UserError, match="no sheet is 'Task3'"):
        rows(path, sheet="Task3")
    assert rows(path, sheet="task2") == [["1", "ग", "घ", "SP"]]


def test_a_bad_row_of_a_sheet_has_the_number_that_excel_shows(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Pairs=[[], ["text1", "text2"], [], ["a", None]])
    with pytest.raises(UserError, match="sheet Pairs, row 4: sentence 2 is empty"):
        rows(path)


@pytest.mark.parametrize(
    "line", ['{"text1": "a"', "[1]", '{"text1": "a"}', '{"text1": ["a"], "text2": "b"}']
)
def test_a_bad_json_line(write, line):
    path = write('{"text1": 1.50, "text2": "b", "idx": 0}\n\n' + line, "a.jsonl")
    with pytest.raises(UserError, match=r"a\.jsonl, line 3: "):
        rows(path)
    assert rows(path, skip_bad_rows=True) == [["0", "1.50", "b"]]


def test_parquet_with_other_column_types(tmp_path):
    frame = pd.DataFrame({"vector": [[0.5], [1.5]], "text1": [b"a", None], "text2": ["b", "c"]})
    frame.assign(label=pd.Categorical(["same", "other"])).to_parquet(tmp_path / "a.parquet")
    with pytest.raises(UserError, match="row 2: sentence 1 is empty"):
        rows(tmp_path / "a.parquet")
    assert rows(tmp_path / "a.parquet", skip_bad_rows=True) == [["1", "a", "b", "same"]]
