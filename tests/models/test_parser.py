import pytest

from paraphrase.errors import UserError
from paraphrase.models.parser import parse
from paraphrase.models.settings import ParserSettings
from paraphrase.models.spacy_folder import spacy_folder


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


def test_upgrading_an_installed_model_changes_the_signature(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    folder = tmp_path / "xx_model" / "xx_model-1.0"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").write_text("raise ImportError('This would load spaCy.')")
    (folder / "config.cfg").touch()
    for version in ("1.0", "1.1"):
        folder = folder.rename(folder.with_name(f"xx_model-{version}"))
        (folder / "meta.json").write_text(f'{{"version": "{version}"}}')
        spacy_folder.cache_clear()
        assert ParserSettings(model="xx_model").signature() == {"parser": f"xx_model-{version}"}


def test_a_model_without_a_parser_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path)
    settings = ParserSettings(model=str(tmp_path))
    assert settings.files() == [tmp_path]
    with pytest.raises(UserError, match="no dependency parser"):
        parse(["a sentence"], settings)
