import functools
import hashlib
import http.server
import shutil
import threading

import pandas as pd
import pytest

from paraphrase.corpus import catalogue, identity, known
from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import CorpusSettings
from paraphrase.errors import UserError

FILES = list(catalogue.KNOWN["msrp"].files)
HEADER = "\ufeffQuality\t#1 ID\t#2 ID\t#1 String\t#2 String\n"
ORIGINAL = [
    HEADER + "1\t1\t2\tIt rained.\tRain fell.\n0\t3\t4\tHe won.\tHe lost.\n",
    HEADER + "1\t5\t6\tShe left.\tShe went.\n0\t7\t8\tIt rose.\tIt fell.\n",
]
TOKENISED = [text.replace(".", " .") for text in ORIGINAL]


def load(*folders, name=None):
    return load_corpus(CorpusSettings(name=name, folders=[str(folder) for folder in folders]), 0)


def change(monkeypatch, name, **fields):
    monkeypatch.setitem(catalogue.KNOWN, name, catalogue.KNOWN[name]._replace(**fields))


@pytest.fixture
def put(write, monkeypatch):
    """Four pairs stand in for MSRP. Returns a function that puts its files in a folder."""

    def put(folder, texts=ORIGINAL):
        return [write(text, f"{folder}/{file}") for text, file in zip(texts, FILES, strict=True)]

    sums, glue = (
        [hashlib.sha256(t.encode()).hexdigest() for t in v] for v in (ORIGINAL, TOKENISED)
    )
    monkeypatch.setattr(catalogue, "GLUE_SHA256", tuple(glue))
    checksum = identity.checksum(*(read_pairs(path).pairs for path in put("reference")))
    change(monkeypatch, "msrp", files=dict(zip(FILES, sums, strict=True)), checksum=checksum)
    return put


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """Serves the folder `served` on loopback as every source, and lists what was asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

        def log_request(self, *args):
            asked.append(self.path.lstrip("/"))

    handler = functools.partial(Handler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("msrp", "paws", "parade", "pan"):
            change(monkeypatch, name, url=f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield asked
        server.shutdown()


def test_search_order(put, tmp_path, monkeypatch):
    settings = CorpusSettings(folders=[str(tmp_path / "first"), str(tmp_path / "second")])
    monkeypatch.setenv("PARAPHRASE_DATA", str(tmp_path / "chosen"))
    assert settings.files() == []
    for folder in ("cache/msrp", "second", "first/msrp", "chosen"):
        assert put(folder) == settings.files()


def test_line_ends_and_byte_order_mark_do_not_matter(put, tmp_path, requests):
    put("windows", [text[1:].replace("\n", "\r\n") for text in ORIGINAL])
    info = load(tmp_path / "windows").info
    assert info == load(tmp_path / "reference").info
    assert (info.name, info.from_msrp, requests) == ("msrp", True, [])


def test_download_happens_last_and_once(put, requests):
    put("served")
    assert load().test["id"].tolist() == ["5_6", "7_8"]
    assert load().info.name == "msrp"
    assert requests == list(FILES)


@pytest.mark.parametrize("served", [None, ["wrong", "bytes"]])
def test_a_failed_download_says_what_to_put_where(put, tmp_path, requests, served):
    if served:
        put("served", served)
    with pytest.raises(UserError, match=rf"Put {FILES[0]} and {FILES[1]} in .*raw.msrp"):
        load(tmp_path / "raw")
    assert requests
    assert CorpusSettings(folders=[]).files() == []


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([ORIGINAL[0], ORIGINAL[1][:-3]], rf"{FILES[1]} is corrupt.*Put "),
        ([ORIGINAL[0], TOKENISED[1]], "different variants"),
    ],
)
def test_a_wrong_copy_stops_the_run(put, tmp_path, requests, texts, message):
    put("served")
    put("raw", texts)
    with pytest.raises(UserError, match=message):
        load(tmp_path / "raw")
    assert requests == []


def test_the_tokenised_variant_is_named(put, tmp_path, capsys):
    train, test = put("raw", TOKENISED)
    info = load(tmp_path / "raw").info
    assert (info.name, info.from_msrp) == ("msrp-glue", True)
    assert "tokenised" in capsys.readouterr().err
    assert load_corpus(CorpusSettings(train=str(train), test=str(test)), 0).info == info


def test_missing_dpil_says_where_to_ask(tmp_path, requests):
    with pytest.raises(UserError, match=r"Task2\.xml and TestHindi\.xls in .*raw.dpil.*amrita"):
        load(tmp_path / "raw", name="dpil-task2")
    assert requests == []


def test_a_users_own_test_file_is_not_taken_for_that_of_paws(write, tmp_path):
    settings = CorpusSettings(name="paws", folders=[str(tmp_path / "raw")])
    write("a\tb\t1\n", "raw/test.tsv")
    assert settings.files() == []
    assert [write("a\tb\t1\n", "raw/paws/test.tsv")] == settings.files()


@pytest.mark.parametrize(
    ("name", "counts", "n_test", "author"),
    [
        ("paws", [4461, 3539], 8000, "Baldridge"),
        ("parade", [4046, 3504], 1357, "He et al."),
        ("pan", [4962, 4999], 3000, "Madnani"),
    ],
)
def test_real_corpora_are_downloaded_once_with_their_terms(
    corpora, tmp_path, requests, capsys, name, counts, n_test, author
):
    corpus = catalogue.KNOWN[name]
    shutil.copytree(corpora / corpus.folder, tmp_path / "served")
    info = load(name=name).info
    assert (info.name, list(info.train_counts.values()), info.n_test) == (name, counts, n_test)
    assert author in capsys.readouterr().err
    assert load(name=name).info == load(corpora, name=name).info == info
    assert requests == list(corpus.files)


def test_real_pan_with_a_changed_label_is_refused(corpora, tmp_path):
    labels = shutil.copytree(corpora / "pan-pairs", tmp_path / "raw") / "pan-test.labels"
    labels.chmod(0o600)
    labels.write_bytes(labels.read_bytes().replace(b"1", b"0", 1))
    with pytest.raises(UserError, match=r"checksum differs.*pan-test_s2\.txt and pan-test\.labels"):
        load(tmp_path / "raw", name="pan")


def test_real_msrp(corpora):
    corpus = load(corpora)
    assert (corpus.info.name, corpus.info.n_train, corpus.info.n_test) == ("msrp", 4076, 1725)
    found = set(identity.fingerprints(pd.concat([corpus.train, corpus.test])))
    assert identity.FINGERPRINTS.read_bytes() == b"".join(sorted(found))


def test_real_glue_test_file(corpora, write):
    """GLUE's copy is its unlabelled test file with Microsoft's labels for the row index."""
    labelled, tokenised = (
        (corpora / name).read_bytes().splitlines(keepends=True)
        for name in (f"msrp/{FILES[1]}", "layouts/glue-mrpc-test.tsv")
    )
    lines = zip(labelled, tokenised, strict=True)
    path = write(b"".join(a[: a.index(b"\t")] + b[b.index(b"\t") :] for a, b in lines))
    assert known.published_sha256(path) == catalogue.GLUE_SHA256[1]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("layouts/glue-mrpc-dev.tsv", True),
        ("layouts/hf-mrpc-validation.jsonl", True),
        ("paws/dev.tsv", False),
    ],
)
def test_real_exports_of_msrp_are_recognised(corpora, name, expected):
    info = load_corpus(CorpusSettings(file=str(corpora / name)), 0).info
    assert (info.name, info.from_msrp) == ("custom", expected)


@pytest.mark.parametrize(("task", "sizes"), [(1, (2500, 900)), (2, (3500, 1400))])
def test_real_dpil_test_pairs_have_the_organisers_ids(corpora, task, sizes):
    corpus = load(corpora, name=f"dpil-task{task}")
    assert (corpus.info.n_train, corpus.info.n_test, corpus.info.positive) == (*sizes, "P")
    official = read_pairs(corpora / f"dpil/TestHindi_Task{task}.xml").pairs
    pd.testing.assert_frame_equal(corpus.test.drop(columns="label"), official)


def test_real_dpil_with_a_changed_label_is_refused(corpora, write, tmp_path):
    for file in catalogue.KNOWN["dpil-task1"].files:
        content = (corpora / "dpil" / file).read_bytes()
        write(content.replace(b"<Class>P<", b"<Class>NP<", 1), f"raw/{file}")
    with pytest.raises(UserError, match="checksum differs"):
        load(tmp_path / "raw", name="dpil-task1")
