import pytest

from paraphrase.errors import UserError
from paraphrase.models.parser import ParserSettings, parse


def test_tags_and_dependencies():
    sentence, empty = parse(["the dog chased a ball", ""], ParserSettings())
    assert sentence.tags == ["DET", "NOUN", "VERB", "DET", "NOUN"]
    assert sentence.heads == [1, 2, 2, 4, 2]
    assert sentence.relations == ["det", "nsubj", "ROOT", "det", "dobj"]
    assert empty == ([], [], [], [])
    assert ParserSettings().signature() == {"parser": "en_core_web_lg-3.8.0"}


@pytest.mark.parametrize("model", ["en_core_web_huge", "json", "no/such/folder"])
def test_a_missing_model_says_what_to_do(model):
    with pytest.raises(UserError, match="spacy download"):
        ParserSettings(model=model).fetch()


def test_a_model_without_a_parser_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path)
    settings = ParserSettings(model=str(tmp_path))
    assert settings.files() == [tmp_path]
    with pytest.raises(UserError, match="no dependency parser"):
        parse(["a sentence"], settings)
