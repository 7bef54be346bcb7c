"""Text in any script, under the default settings and under its own language's."""

import random

import pandas as pd
import pytest
from projects import CASES

from paraphrase import PairFeatures
from paraphrase.corpus.read import read_pairs
from paraphrase.errors import UserError
from paraphrase.features.registry import FAMILIES
from paraphrase.paramfile import validate
from paraphrase.text.augment import augment
from paraphrase.text.preprocess import preprocess
from paraphrase.text.settings import AugmentSettings, PreprocessSettings
from paraphrase.text.visible import visible
from paraphrase.text.words import numbers, segment

CHINESE = read_pairs(CASES / "chinese.csv").pairs
# A sentence, a near copy, and an unrelated one.
UNSPACED = {
    "zh": (CHINESE["sentence1"][0], *CHINESE["sentence2"]),
    "ja": (
        "図書館は週末の何時に開きますか",
        "図書館は週末何時に開きますか",
        "この川には魚がいません",
    ),
    "th": ("ห้องสมุดเปิดกี่โมงในวันหยุด", "ห้องสมุดเปิดกี่โมงวันหยุด", "แม่น้ำสายนี้ไม่มีปลา"),
    "km": ("បណ្ណាល័យបើកនៅម៉ោងប៉ុន្មាន", "បណ្ណាល័យបើកម៉ោងប៉ុន្មាន", "ទន្លេនេះគ្មានត្រីទេ"),
    "my": ("စာကြည့်တိုက်ဘယ်အချိန်ဖွင့်လဲ", "စာကြည့်တိုက်ဘယ်အချိန်မှာဖွင့်လဲ", "ဒီမြစ်ထဲငါးမရှိဘူး"),
    "bo": ("དཔེ་མཛོད་ཁང་ག་དུས་ཕྱེ།", "དཔེ་མཛོད་ཁང་ག་དུས་སྒོ་ཕྱེ།", "ཆུ་འདིར་ཉ་མེད།"),
}


def words(text, language="en", **settings):
    return preprocess([text], PreprocessSettings(language=language, **settings))[0].words


@pytest.mark.parametrize("language", UNSPACED)
@pytest.mark.parametrize(
    ("family", "feature"),
    [
        ("lexical", "jaccard_1gram"),
        ("overlap", "common_tokens_norm"),
        ("mismatch", "coverage_surface1_min"),
    ],
)
def test_a_near_copy_overlaps_far_more_in_a_file_of_mixed_scripts(language, family, feature):
    text, near, unrelated = UNSPACED[language]
    pairs = [(text, near), (text, unrelated), *[("The bus left.", "The bus went.")] * 8]
    for settings in (None, {"language": language}):
        found = PairFeatures(family, preprocess=settings).fit_transform(pairs)[feature]
        assert found[0] > 0.7
        assert found[1] < 0.15


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("iPhone６多少钱？Buy it，now。", "en", "iphone6 多 少 钱 buy it now"),
        ("ｶﾒﾗを買いますか", "ja", "カメラ を 買 い ます か"),
        ("ሰላም፡ዓለም።", "en", "ሰላም ዓለም"),
        ("أين المكتبة،هنا؟", "ar", "أين المكتبة هنا"),
        ("من می\u200cروم.", "fa", "من می\u200cروم"),
        ("பேருந்து வந்தது.", "ta", "பேருந்து வந்தது"),
        ("L'été à -5,5 degrés", "fr", "l été à -5,5 degrés"),
        ("IRMAK İyi", "tr", "ırmak iyi"),
    ],
)
def test_words(text, language, expected):
    assert words(text, language) == expected.split()


def test_segmenting_can_be_turned_off_and_leaves_the_surface():
    assert words("图书馆 开门", "zh", segment=False) == ["图书馆", "开门"]
    assert preprocess(["图书馆开门"], PreprocessSettings())[0].surface == "图书馆开门"


def test_another_languages_stop_words_and_stems():
    steps = {"remove_stop_words": True, "stem": True}
    assert words("Die Katzen und die Hunde", "de", other=steps) == ["katz", "hund"]
    with pytest.raises(UserError, match="no stemmer for 'th'"):
        validate(PreprocessSettings, {"language": "th", "other": steps})
    with pytest.raises(UserError, match="stop_words_file"):
        words("a", "ta", other={"remove_stop_words": True})
    with pytest.raises(UserError, match="'Hindi' is no language code"):
        validate(PreprocessSettings, {"language": "Hindi"})


def test_unspaced_pairs_are_augmented():
    settings = AugmentSettings(operations=["random_swap", "random_deletion"])
    assert len(augment(CHINESE, settings, 0)) == 2 * len(CHINESE)


@pytest.mark.parametrize("family", [name for name in FAMILIES if name != "tfkld"])
def test_invisible_characters_give_the_features_of_the_plain_text(family, tiny_model):
    pairs = read_pairs(CASES / "invisible.csv").pairs
    settings = {"model": tiny_model} if family == "entailment" else None
    fitted = PairFeatures(family, settings).fit(pd.concat([pairs] * 3), [0, 1] * 3)
    plain = pairs.assign(sentence2=pairs["sentence1"])
    pd.testing.assert_frame_equal(fitted.transform(pairs), fitted.transform(plain))


@pytest.mark.parametrize("text", ["An office, 12 km off", "Автобус ушёл", "图书馆开门", "Café né"])
def test_any_hidden_character_anywhere_is_dropped(text):
    pick, hidden = random.Random(0), "\xad\u200b\u200c\u200d\u200e\u202a\u2060\u2066\ufeff\x02"
    for _ in range(50):
        assert visible("".join(c + pick.choice(["", *hidden]) for c in text)) == text
    assert visible("of\ufb01ce con\xad\nfirmed") == "office confirmed"


@pytest.mark.parametrize(
    "text", ["می\u200cروم", "क्\u200dष", "ශ්\u200dරී", "അവന്\u200d", "👩\u200d🔬 ❤\ufe0f"]
)
def test_joiners_that_a_script_needs_are_kept(text):
    assert visible(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-5, (−6) and -$7.5", {-5, -6, -7.5}),
        (".5 or $.25 or -.75", {0.5, 0.25, -0.75}),
        ("won 3-1 in 2002-2003, B-52", {3, 1, 2002, 2003, 52}),
        ("end.5 No.6 wait...7 --8", {5, 6, 7, 8}),
        ("1,200 and 10,00,000 and १२", {1200, 1e6, 12}),
        ("气温-５度 １，０００元", {-5, 1000}),
        ('p<.05, ~.5 and ".25"', {0.05, 0.5, 0.25}),
        ("“-5”, x<-6, 3,-7 and in 2020 -8% or ‑9", {-5, -6, 3, -7, 2020, -8, -9}),
        ("3,14 and 1.000.000,5 and ٣٫٥", {3.14, 1000000.5, 3.5}),
        ("1,2,3 on May 5,2003 at 1,200.50", {1, 2, 3, 5, 2003, 1200.5}),
    ],
)
def test_numbers(text, expected):
    assert numbers(segment(text)) == expected
