"""Which stages' plan files each kind of edit changes, and so which stages DVC reruns."""

import json
import re

import pytest
from projects import Project, differing

pytestmark = pytest.mark.xdist_group("plan")
VOTES = {"a/vote", "b/vote"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("plan"))
    (project.folder / "stop.txt").write_text("the\n")
    (project.folder / "params.yaml").write_text("""
corpus: {name: sample}
experiments:
  a:
    families: [lexical, semantic, syntactic]
    classifiers: [svm, lightgbm]
  b:
    families: [mt]
    classifiers: [nystroem_svm]
    preprocess: {english: {remove_stop_words: true, stop_words_file: stop.txt}}
""")
    project.before = project.plan()
    return project


def changed(project, **env):
    return differing(project.before, project.plan(**env)) - {"vet", "runtime"}


def test_the_plan_imports_nothing_heavy_and_names_no_place(project):
    log = project.run("python", "-X", "importtime", "-m", "paraphrase.stages", "plan")
    imported = set(re.findall(r"\| +(\w+)", log))
    assert "pydantic" in imported
    assert not imported & {"numpy", "pandas", "sklearn", "torch", "spacy", "huggingface_hub"}
    assert str(project.folder.parent).encode() not in b"".join(project.before.values())
    assert json.loads(project.before["augment"])["jobs"] == []
    assert json.loads(project.before["prune"])["jobs"] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("errors.py", "The nearest valid", "The closest", set()),
        ("__init__.py", '__version__ = "', '__version__ = "9', {"report"}),
        ("features/fuzzy.py", "other scores without", "different scores without", set()),
        ("features/lexical.py", '"""The lexical', '# A comment.\n\n"""All lexical', set()),
        ("cli/predict.py", "BATCH = 500", "BATCH = 50", set()),
        ("features/lexical.py", "SMOOTHING_K = 5", "SMOOTHING_K = 6", {"lexical"}),
        ("features/measures/lesk.py", "\ndef ", "\nX = 1\ndef ", {"semantic"}),
        ("models/sentence_transformer.py", "\ndef embed", "\nX = 1\ndef embed", {"semantic"}),
        ("learning/nystroem.py", "int = 200", "int = 100", {"b/sweep"}),
        ("reporting/charts.py", "\nclass ", "\nX = 1\nclass ", {"report"}),
        ("corpus/msrp.fingerprints", "", "x", {"read"}),
        ("../study/stop.txt", "the", "a", {"preprocess", "other_features", "b/vote"}),
    ],
)
def test_an_edited_file_reaches_just_the_stages_whose_values_it_can_change(
    project, file, old, new, stale
):
    path = project.source / file
    with project.restoring(path):
        assert old.encode() in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
        assert changed(project) == stale


@pytest.mark.parametrize(
    ("section", "value", "stale"),
    [
        ("runtime", {"workers": 7, "memo": False}, set()),
        ("report", {"title": "New"}, {"report"}),
        ("features", {"tfkld": {"dimensions": 3}}, set()),
        ("features", {"lexical": {"orders": [1]}}, {"lexical", "a/select", "a/vote"}),
        ("encoder", {"input": "surface"}, {"semantic", "a/select", "a/vote"}),
        ("sweep", {"settings": {"svm": {"C": 2}}}, {"a/sweep", "a/vote"}),
        ("seed", 1, {"a/sweep", "b/sweep", *VOTES}),
    ],
)
def test_an_edited_parameter_reaches_just_the_stages_that_use_it(project, section, value, stale):
    with project.restoring("params.yaml"):
        with project.params() as params:
            params[section] = value
        assert changed(project) == stale


@pytest.mark.parametrize(
    ("library", "stale"),
    [("lightgbm", {"a/sweep", "a/vote"}), ("sacrebleu", {"other_features", "b/vote"})],
)
def test_an_upgraded_library_reaches_the_stages_that_compute_with_it(
    project, tmp_path, library, stale
):
    (tmp_path / f"{library}-99.dist-info").mkdir()
    (tmp_path / f"{library}-99.dist-info/METADATA").write_text(f"Name: {library}\nVersion: 99\n")
    assert changed(project, PYTHONPATH=f"{tmp_path}:{project.env['PYTHONPATH']}") == stale


def test_relative_imports_data_files_and_oddly_named_libraries_are_followed(project):
    folder = project.source / "features"
    with project.restoring(folder / "syntactic.py"):
        with (folder / "syntactic.py").open("a") as code:
            code.write("def f():\n    import dateutil\n    from . import helper\n")
        plans = []
        for constant, word in ((1, "a"), (22, "a"), (22, "b")):
            (folder / "helper.py").write_text(f"K = {constant}, 'my-words.txt'")
            (folder / "my-words.txt").write_text(word)
            plans.append(project.plan()["syntactic"])
    assert len(set(plans)) == 3
    assert b"not installed" not in b"".join([*plans, *project.before.values()])


def test_a_stage_refuses_code_that_changed_after_the_plan(project):
    project.plan()
    path = project.source / "features/lexical.py"
    with project.restoring(path):
        path.write_text(path.read_text() + "X = 1\n")
        log = project.run("python", "-m", "paraphrase.stages", "lexical", fails=True)
    assert "changed during the run" in log
