"""A model is refused on text that it cannot read, and on no other."""

import shutil

import pandas as pd
import pytest
from projects import CASES, SAMPLES
from stopwordsiso import stopwords
from transformers import AddedToken, AutoTokenizer

from paraphrase import PairFeatures
from paraphrase.config import resolve
from paraphrase.errors import UserError
from paraphrase.models import readers
from paraphrase.models.readability import require_readable, unreadable
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.resources import hub
from paraphrase.text.pairs import as_pairs

ENGLISH, HINDI = (
    as_pairs(pd.read_csv(SAMPLES / f"{name}-train.tsv", sep="\t")) for name in ("english", "hindi")
)
TEXTS = {
    "fr": "Le conseil a approuvé le projet lundi matin.",
    "de": "Der Zug kam heute viel zu spät an.",
    "id": "Perpustakaan buka jam berapa pada akhir pekan?",
    "ru": "Автобус сегодня ушёл очень рано.",
    "zh": "图书馆周末几点开门",
    "th": "ห้องสมุดเปิดกี่โมงในวันหยุด",
    "hi": "बस आज सुबह देर से आई।",
    "ta": "பேருந்து இன்று காலை தாமதமாக வந்தது",
    "bn": "বাস আজ সকালে দেরিতে এসেছে।",
    "sw": "Maktaba inafunguliwa saa ngapi mwishoni mwa wiki?",
    "chr": "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ",
}
[ENCODER] = EncoderSettings().readers()


def unread(reader):
    return {code for code, text in TEXTS.items() if reader.unread(text)}


def test_what_the_default_models_read():
    assert unread(ParserSettings().readers()[0]) == set(TEXTS)
    assert unread(ENCODER) == {"ta", "bn", "sw", "chr"}
    assert not unreadable(ENCODER, ENGLISH + HINDI)
    assert not unreadable(readers.FIXED["hindi"], HINDI)


def test_odd_english_is_english():
    odd = ["zxqv", "Yes", "?!", "2024", "Real Madrid beat Atlético Bilbao", "He visited 北京大学"]
    odd += ["Putin (Владимир Путин) spoke", "lol im so tired rn", "STOP ALL CARS NOW", "E = mc²"]
    odd += [
        "François Hollande visits Côte d'Ivoire",
        "Nguyễn Phú Trọng died in Hà Nội.",
        "α = 0.05",
    ]
    assert not unreadable(readers.FIXED["wordnet"], ENGLISH + [(t, t) for t in odd])


@pytest.mark.parametrize(
    "text",
    [
        "நான் இன்று Apple Store சென்று iPhone வாங்கினேன்",
        "Я купил new iPhone вчера",
        "我买了 iPhone 15 Pro Max",
        "Ik heb een been gebroken tijdens het voetballen.",
        "Ich habe gestern The Beatles gehört und war begeistert.",
        "LE CONSEIL A APPROUVÉ LE PROJET LUNDI MATIN",
    ],
)
def test_a_few_english_words_do_not_make_a_text_english(text):
    assert readers.FIXED["wordnet"].unread(text)


def test_a_copy_of_the_default_encoder_is_known_under_any_name(tmp_path):
    (tmp_path / "mine").symlink_to(hub.snapshot(hub.DISTILUSE, None))
    assert unread(EncoderSettings(model=str(tmp_path / "mine")).readers()[0]) == unread(ENCODER)


def test_a_vocabulary_of_english_alone_reads_no_french(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "english")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.add_tokens([AddedToken(w, single_word=True) for w in sorted(stopwords("en"))])
    tokenizer.save_pretrained(folder)
    assert unread(readers.cross_encoder(str(folder), None, "model")) == set(TEXTS)


def test_the_default_encoder_is_refused_on_tamil_by_naming_one_that_reads_it(cli, tmp_path):
    params = tmp_path / "params.yaml"
    params.write_text(
        "features: {semantic: {measures: [embedding]}}\nexperiments: {a: {families: [lexical]}}"
    )
    message = cli(
        "features", CASES / "tamil.csv", "--family=semantic", "--params", params, fails=True
    )
    assert "cannot read Tamil script" in message
    assert "encoder.model to one that does: sentence-transformers/LaBSE" in message
    assert cli.output.out == ""


@pytest.mark.parametrize(
    ("family", "settings", "advice"),
    [
        ("syntactic", None, "parser.model"),
        ("tfkld", {"dependencies": True}, "parser.model"),
        ("semantic", {"measures": ["wmd"]}, "features.semantic.vectors"),
        ("semantic", {"measures": ["wordnet"]}, "features.semantic.measures"),
        ("alignment", None, "features.alignment.vectors"),
        ("mt", None, "features.mt.metrics"),
        ("entailment", None, "features.entailment.model"),
    ],
)
@pytest.mark.parametrize("code", ["fr", "zh"])
def test_each_model_is_refused_with_what_to_set(family, settings, advice, code):
    pairs = [(TEXTS[code], "The bus left early.")] * 4
    with pytest.raises(UserError, match=rf"cannot read .*4 of the 4 pairs.*{advice}"):
        PairFeatures(family, settings).fit(pairs, [0, 1, 0, 1])


def test_new_pairs_are_checked_too_and_a_few_strays_are_counted(capsys):
    fitted, stray = PairFeatures("mt").fit(ENGLISH), (TEXTS["ru"],) * 2
    with pytest.raises(UserError, match=r"Cyrillic script \(1 of the 10 pairs"):
        fitted.transform([*ENGLISH[:9], stray])
    assert len(fitted.transform([*ENGLISH[:29], stray])) == 30
    assert "cannot read 1 of the 30 pairs" in capsys.readouterr().err


def test_english_word_lists_are_refused_on_another_language():
    with pytest.raises(UserError, match=r"English stemming.*preprocess\.language"):
        PairFeatures(preprocess={"english": {"stem": True}}).fit([(TEXTS["de"],) * 2])


def test_a_language_close_to_a_known_one_shows_in_many_pairs():
    nepali = [("म आज स्कुल जान्छु", "म घर जान्छु"), ("बस ढिलो आयो", "बस आज ढिलो भयो")] * 10
    with pytest.raises(UserError, match="the language 'ne'"):
        require_readable([ENCODER], nepali)


def test_a_stated_language_is_refused_before_any_text_is_read():
    def params(language, family, **more):
        return {
            "preprocess": {"language": language, **more},
            "experiments": {"a": {"families": [family]}},
        }

    with pytest.raises(UserError, match=r"cannot read the language 'fr'.*parser\.model"):
        resolve(params("fr", "syntactic"))
    assert resolve(params("fr", "syntactic", check_language=False)).specs()[0].readers() == []


def test_an_unlisted_model_is_judged_by_its_card_or_else_its_tokenizer(tiny_model, tmp_path):
    def reader(name, card):
        folder = shutil.copytree(tiny_model, tmp_path / name)
        (folder / "README.md").write_text(f"---\n{card}\n---\nA model.\n")
        return readers.cross_encoder(str(folder), None, "model")

    latin = {"fr", "de", "id", "sw"}
    assert unread(reader("a", "language: [multilingual, de]")) == set(TEXTS) - latin
    assert unread(reader("b", "license: mit")) == set(TEXTS) - latin
    assert unread(reader("c", "language: de-DE")) == set(TEXTS) - {"de"}


def test_a_file_of_vectors_is_judged_by_its_words(tmp_path):
    words = TEXTS["ru"].lower().strip(".").split()
    path = tmp_path / "ru.vec"
    path.write_text(f"{len(words)} 2\n" + "".join(f"{word} 1 2\n" for word in words), "utf-8")
    reader = readers.vectors(str(path), "alignment")
    assert unread(reader) == set(TEXTS) - {"ru"}
    assert reader.unread("Поезд") is None  # One unknown word shows nothing.
