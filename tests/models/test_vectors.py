import numpy as np
import pytest

from paraphrase.errors import UserError
from paraphrase.models.vector_source import describe_vectors
from paraphrase.models.vectors import load_vectors

TABLE = {"dog": [3, 4], "कुत्ता": [0, -2], "void": [0, 0]}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def keyed():
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(2)
    vectors.add_vectors(list(TABLE), list(TABLE.values()))
    return vectors


def check(source):
    vectors = load_vectors(str(source))
    np.testing.assert_allclose(vectors.unit(["dog", "कुत्ता"]), [[0.6, 0.8], [0, -1]])
    assert "void" not in vectors
    assert "cat" not in vectors
    assert "/" not in describe_vectors(str(source))


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("name", ["v.txt", "v.bin", "word2vec-google-news-300.gz"])
def test_word2vec_files_are_told_apart_by_content(keyed, tmp_path, name, binary):
    keyed.save_word2vec_format(str(tmp_path / name), binary=binary)
    check(tmp_path / name)


def test_a_gensim_name_is_downloaded_inside_the_cache(keyed, tmp_path, monkeypatch, capsys):
    import gensim.downloader

    def load(name):
        print("progress")
        assert name == "word2vec-google-news-300"
        assert gensim.downloader.BASE_DIR.startswith(str(tmp_path / "cache"))
        return keyed

    monkeypatch.setenv("GENSIM_DATA_DIR", "")
    monkeypatch.setattr(gensim.downloader, "load", load)
    check("word2vec-google-news-300")
    assert capsys.readouterr().out == ""


def test_a_spacy_model_must_have_vectors(tmp_path):
    import spacy

    model = spacy.blank("en")
    model.to_disk(tmp_path / "without")
    with pytest.raises(UserError, match="no table of word vectors"):
        load_vectors(str(tmp_path / "without"))
    for word, vector in TABLE.items():
        model.vocab.set_vector(word, np.array(vector, dtype=np.float32))
    model.to_disk(tmp_path / "with")
    check(tmp_path / "with")


@pytest.mark.parametrize("content", [b"", b"3 2\ndog 1 2\n", b"\xff\xfe nonsense"])
def test_a_broken_file_is_named(tmp_path, content):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(UserError, match=r"v\.txt is not a whole word2vec file"):
        load_vectors(str(tmp_path / "v.txt"))


@pytest.mark.parametrize("source", ["data/missing.bin", "glove-mine.txt"])
def test_a_missing_file_is_not_taken_for_a_download(source):
    with pytest.raises(UserError, match="no word vectors at"):
        load_vectors(source)
