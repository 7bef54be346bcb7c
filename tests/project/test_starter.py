"""What `init` writes for the user's own files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from projects import CASES, RELEASED, REPO, SAMPLES, read_yaml
from ruamel.yaml import YAML

from paraphrase.cli.read_options import _OPTIONS
from paraphrase.config import load_config, resolve
from paraphrase.corpus.info import CorpusInfo
from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.settings import ReadSettings
from paraphrase.features.featurizer import Featurizer
from paraphrase.learning.vetting import vet_size
from paraphrase.project import folder, starter
from paraphrase.text.pairs import as_pairs

TEXTS = {
    "en": "The bus left the station early",
    "fr": "Le conseil a approuvé le projet lundi",
    "zh": "图书馆周末几点开门",
    "ja": "図書館は週末の何時に開きますか",
    "ta": "பேருந்து இன்று காலை தாமதமாக வந்தது",
    "hi": "बस आज सुबह बहुत देर से आई है",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    templates = {"params.yaml": RELEASED / "params.yaml", "dvc.yaml": REPO / "dvc.yaml"}
    monkeypatch.setattr(folder, "template", lambda name="params.yaml": templates[str(name)])
    monkeypatch.setattr(folder, "_track", lambda path: None)


def corpus(*languages):
    texts = [TEXTS[code] for code in languages for _ in range(24 // len(languages))]
    rows = (f"{text} {n}\t{n + 50} {text}\t{n % 2}\n" for n, text in enumerate(texts))
    Path("pairs.tsv").write_text("".join(rows), "utf-8")
    return "pairs.tsv"


@pytest.mark.parametrize(
    ("languages", "expected", "encoded"),
    [
        *(([code], code, code != "ta") for code in TEXTS),
        (["en", "fr", "zh"], "mul", True),
        (["en", "ta"], "mul", False),
    ],
)
def test_every_experiment_suits_the_language_and_the_size(cli, languages, expected, encoded):
    cli("init", "new", "--file", corpus(*languages))
    specs = load_config(Path("new/params.yaml")).specs()
    loaded = load_corpus(specs[0].corpus, specs[0].seed)
    for spec in specs:
        assert spec.preprocess.language == expected
        spec.preprocess.fetch()
        Featurizer(spec).require_readable(as_pairs(loaded.train))
        vet_size("", spec, loaded.info)
    families = {name for spec in specs for name in spec.families}
    assert {"lexical", "mismatch", "mt"} <= families
    assert ("semantic" in families, "syntactic" in families) == (encoded, expected == "en")


def test_the_language_can_be_given(cli):
    cli("init", "new", "--file", corpus("hi"), "--language", "ne")
    config = load_config(Path("new/params.yaml"))
    assert (config.sections.preprocess.language, list(config.experiments)) == (
        "ne",
        ["exp1", "exp4"],
    )


def test_every_reading_option_reaches_the_parameters(cli):
    assert list(_OPTIONS) == list(ReadSettings.model_fields)
    Path("new").mkdir()
    labels = ["(3, 2)", "(0, 5)", "(2, 3)"] * 20
    columns = {
        "a": [f"One {n}" for n in range(60)],
        "b": [f"Two {n}" for n in range(60)],
        "y": labels,
    }
    for name, lines in columns.items():
        Path("new", name).write_text("\n".join(lines))
    rules = "--merge", "close=(3, 2)", "--merge", "far=(0, 5)", "--leave-out", "(2, 3)"
    cli("init", "new", "--file", "new/a,new/b", "--file", "new/y", *rules, "--positive", "close")
    section = read_yaml(Path("new/params.yaml"))["corpus"]
    assert (section["file"], section["positive"]) == (["a", "b", "y"], "close")
    assert section["read"] == {
        "merge": {"close": ["(3, 2)"], "far": ["(0, 5)"]},
        "leave_out": ["(2, 3)"],
    }


def test_options_that_do_not_fit_leave_no_folder_and_without_any_the_file_is_named(cli):
    arguments = "init", "new", "--file", CASES / "graded.csv"
    assert "graded scores" in cli(*arguments, "--label", "label", fails=True)
    assert not Path("new").exists()
    cli(*arguments)
    assert "graded scores" in cli.output.err
    assert Path("new/params.yaml").exists()


def test_a_large_corpus_gets_the_classifiers_that_can_fit_it():
    params, counts = YAML().load(RELEASED / "params.yaml"), {"0": 60_000, "1": 60_000}
    starter._for_the_size(params, counts)
    for spec in resolve(params).specs():
        vet_size("", spec, CorpusInfo.model_construct(train_counts=counts))
        assert "nystroem_svm" in spec.classifiers


def test_the_pipeline_refuses_a_model_as_it_reads_the_corpus():
    test = Path(corpus("fr")).absolute()
    train = SAMPLES / "english-train.tsv"
    Path("params.yaml").write_text(
        f"corpus: {{train: '{train}', test: '{test}'}}\n"
        "experiments: {a: {families: [syntactic]}}"
    )
    stage = [sys.executable, "-m", "paraphrase.stages"]
    planned, read = (
        subprocess.run([*stage, name], capture_output=True, text=True, env=os.environ)
        for name in ("plan", "read")
    )
    assert "at most 99 fits" in planned.stderr
    assert read.returncode
    assert "the language 'fr' (24 of the 24 test pairs)" in read.stderr
