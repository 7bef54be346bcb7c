import unicodedata

import pytest

from paraphrase.errors import UserError
from paraphrase.text.preprocess import preprocess
from paraphrase.text.settings import PreprocessSettings


def run(text, **switches):
    return preprocess([text], PreprocessSettings(english=switches))[0]


@pytest.mark.parametrize(
    ("switches", "raw", "text"),
    [
        ({}, "  Zoë’s café,\tin Łódź, isn't cheap! ", "zoe 's cafe in lodz is n't cheap"),
        ({}, "It costs $3.50 — or £3…", "it costs $ 3.50 or £ 3"),
        ({}, "?!", ""),
        ({}, "", ""),
        ({}, "null", "null"),
        ({}, "दिन दान йод 東京 café", "दिन दान йод 東 京 cafe"),
        ({"tokenize": False}, "Well, it isn't - no.", "well, it isn't no."),
        ({"trim": False}, " Go  on", "  go   on"),
        ({"lowercase": False}, "Go On.", "Go On"),
        ({"remove_punctuation": False}, "Go, on.", "go , on ."),
        ({"accents_to_ascii": False}, "Cafe\u0301", "café"),
        ({"expand_contractions": True}, "We won’t; they're late", "we will not they are late"),
        ({"spell_special_characters": True}, "$5 & 3%", "dollar 5 and 3 percent"),
        ({"remove_special_characters": True}, "$5 in the U.S. दिन", "5 in the us दिन"),
        ({"remove_numbers": True}, "In 2024, 1,200.5 B52 flew", "in b52 flew"),
        ({"remove_stop_words": True}, "The cat isn't on a mat", "cat mat"),
        ({"stem": True}, "Running ponies", "run poni"),
        ({"lemmatize": True}, "The mice were running.", "the mouse be run"),
        ({"lemmatize": True}, "", ""),
    ],
)
def test_switch(switches, raw, text):
    sentence = run(raw, **switches)
    assert sentence.text == text
    assert sentence.surface == " ".join(unicodedata.normalize("NFC", raw).split())


def test_a_sentence_does_not_depend_on_its_neighbours():
    texts = ["One, two.", "", "Three's a crowd", "One, two."]
    assert preprocess(texts, PreprocessSettings()) == [run(text) for text in texts]


def test_stemming_and_lemmatising_exclude_each_other():
    with pytest.raises(ValueError, match="alternatives"):
        run("x", stem=True, lemmatize=True)


def test_ascii_only():
    assert PreprocessSettings().ascii_only
    assert not PreprocessSettings(language="hi").ascii_only
    assert not PreprocessSettings(english={"accents_to_ascii": False}).ascii_only


def test_own_stop_words_are_prepared_like_the_text(tmp_path):
    file = tmp_path / "stop.txt"
    file.write_bytes("\ufeffCafé \r\n\r\n# a comment\r\ndon’t\r\n".encode())
    switches = {"remove_stop_words": True, "stop_words_file": str(file)}
    assert run("I don't like the cafe", **switches).text == "i like the"
    assert PreprocessSettings(english=switches).files() == [file]
    assert PreprocessSettings(english={"stop_words_file": str(file)}).files() == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        (b"\n", "no stop words"),
        (b"a\nthe,of\n", "line 2"),
        ("café".encode("cp1252"), "UTF-8"),
        ("the".encode("utf-16-le"), "UTF-8"),
    ],
)
def test_bad_stop_word_file(tmp_path, content, message):
    file = tmp_path / "stop.txt"
    if content is not None:
        file.write_bytes(content)
    settings = PreprocessSettings(english={"remove_stop_words": True, "stop_words_file": str(file)})
    with pytest.raises(UserError, match=message):
        settings.fetch()
