import unicodedata
from pathlib import Path

import pytest

from paraphrase.errors import UserError
from paraphrase.text.hindi_wordnet import read_synsets
from paraphrase.text.preprocess import preprocess
from paraphrase.text.settings import PreprocessSettings

PYIWN = "1\tकिताब,पुस्तक\t-\tnoun\n2\tnull\tnull\tnoun\n3\tज़मीन,भूमि,धरती_माता\t-\tnoun\n"
CFILT = (
    "00000001 01 02 किताब:पुस्तक 0001 0400 00000095 | पढ़ने की चीज़\n"
    "00000003 01 03 धरती माता:ज़मीन:भूमि 0000 | थल\n"
)
STEPS = ("tokenize", "remove_punctuation", "normalize", "remove_stop_words", "synonyms", "stem")
PUBLISHED = Path(__file__).parents[3] / "shared/data/hindi-wordnet"


@pytest.fixture(autouse=True)
def no_other_wordnet(tmp_path, monkeypatch):
    monkeypatch.delenv("PARAPHRASE_DATA", raising=False)
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def wordnet(tmp_path):
    path = tmp_path / "all.hindi"
    path.write_text(PYIWN, encoding="utf-8")
    return str(path)


def run(text, **switches):
    return preprocess([text], PreprocessSettings(language="hi", hindi=switches))[0]


@pytest.mark.parametrize(
    ("steps", "raw", "text"),
    [
        ([], "दिन,  दान।", "दिन, दान।"),
        (["tokenize"], "दिन|दान। 3.5", "दिन । दान । 3.5"),
        (["tokenize", "remove_punctuation"], "‘दिन’|दान।", "दिन दान"),
        (["normalize"], "हिन्दी हिंदी चाँद चांद", "हिंदी हिंदी चांद चांद"),
        (["normalize"], "महान् ज़रा २०२४ TV", "महान जरा 2024 tv"),
        (["remove_stop_words"], "नदी में पानी है", "नदी पानी"),
        (["remove_stop_words", "normalize"], "उन्हें उंहें वगैरह पानी", "पानी"),
        (["stem"], "लड़कियों नदियाँ", "लड़क नद"),
    ],
)
def test_switch(steps, raw, text):
    assert run(raw, **{step: step in steps for step in STEPS}).text == text


def test_vowel_signs_survive_the_defaults(wordnet):
    assert run("दिन दान।", wordnet_file=wordnet).words == ["दिन", "दान"]


def test_unicode_form_nukta_and_joiners_make_no_difference(wordnet):
    plain = "जमीन  पर क्षमा, ऩया café।"
    variants = [
        plain.replace("ज", "\u095b"),
        plain.replace("ज", "ज\u093c"),
        plain.replace("्", "्\u200d"),
        plain.replace("्", "्\u200c"),
        unicodedata.normalize("NFD", plain),
    ]
    expected = run(plain, wordnet_file=wordnet)
    assert expected.surface == "जमीन पर क्षमा, नया café।"
    assert expected.senses == [[3], [], [], []]
    assert [run(text, wordnet_file=wordnet) for text in variants] == [expected] * len(variants)


@pytest.mark.parametrize(
    ("name", "content"),
    [("all.hindi", PYIWN), ("hindi-wordnet/all.hindi", PYIWN), ("data_txt", CFILT)],
    ids=["pyiwn", "pyiwn-folder", "cfilt"],
)
def test_synonyms_are_found_in_a_data_folder_and_looked_up_before_stemming(tmp_path, name, content):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(content, encoding="utf-8-sig", newline="\r\n")
    sentence = run("भूमि की पुस्तक धरती", folders=[str(tmp_path)])
    assert (sentence.words[0], sentence.senses) == ("भूम", [[3], [1], []])
    assert PreprocessSettings(language="hi", hindi={"folders": [str(tmp_path)]}).files() == [path]


def test_missing_wordnet_says_where_to_get_and_put_it(tmp_path):
    settings = PreprocessSettings(language="hi", hindi={"folders": [str(tmp_path)]})
    assert settings.files() == []
    for attempt in (settings.fetch, lambda: preprocess(["दिन"], settings)):
        with pytest.raises(UserError, match=r"cfilt\.iitb\.ac\.in.*Put it in"):
            attempt()
    assert run("दिन", folders=[], synonyms=False).senses is None


@pytest.mark.parametrize(("content", "message"), [("", "no Hindi"), (PYIWN + "4,घर", "line 4")])
def test_damaged_wordnet(wordnet, content, message):
    Path(wordnet).write_text(content, encoding="utf-8")
    with pytest.raises(UserError, match=message):
        run("दिन", wordnet_file=wordnet)


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="needs Hindi WordNet")
@pytest.mark.parametrize(("name", "synsets"), [("all.hindi", 39229), ("cfilt-adverbs.txt", 516)])
def test_published_files_are_read_whole(name, synsets):
    assert len(list(read_synsets(PUBLISHED / name))) == synsets
