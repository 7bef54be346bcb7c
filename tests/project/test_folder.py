"""`init`, `sync` and `migrate`, and the pipeline file that they write."""

import errno
import shutil
import subprocess

import pytest
from projects import RELEASED, REPO, SAMPLES, read_yaml

from paraphrase.config import load_config
from paraphrase.project import folder


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    templates = {"params.yaml": RELEASED / "params.yaml", "dvc.yaml": REPO / "dvc.yaml"}
    monkeypatch.setattr(folder, "template", lambda name="params.yaml": templates[str(name)])
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-identity"))
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "site"))


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=True).stdout


def test_every_pipeline_is_the_same_short_file(cli, tmp_path):
    cli("init", "new")
    text = (tmp_path / "new/dvc.yaml").read_text()
    assert text == (REPO / "dvc.yaml").read_text()
    assert len(text.splitlines()) <= 150
    assert ".py" not in text
    for name in (
        "ablations",
        "augmentation",
        "corpora",
        "hindi",
        "neural",
        "paper-models",
        "seeds",
    ):
        study = (REPO / "experiments" / name / "dvc.yaml").read_text()
        assert study == text.replace("reports: reports", f"reports: ../../reports/{name}")


def test_a_new_folder_has_a_commit_and_names_its_own_files_relatively(cli, tmp_path):
    (tmp_path / "new").mkdir()
    shutil.copy(SAMPLES / "english-train.tsv", tmp_path / "new/train.tsv")
    cli("init", "new", "--train", "new/train.tsv", "--test", SAMPLES / "english-test.tsv")
    corpus = read_yaml(tmp_path / "new/params.yaml")["corpus"]
    assert (corpus["train"], corpus["test"]) == ("train.tsv", str(SAMPLES / "english-test.tsv"))
    committed = git("-C", "new", "ls-tree", "-r", "--name-only", "HEAD").split()
    assert {"params.yaml", "dvc.yaml", ".dvc/config"} <= set(committed)
    assert "train.tsv" not in committed


def test_init_inside_a_repository_makes_no_second_one_and_no_commit(cli, tmp_path):
    git("init")
    git("-c", "user.name=t", "-c", "user.email=t", "commit", "--allow-empty", "-m", "Mine")
    cli("init", "inner")
    assert not (tmp_path / "inner/.git").exists()
    assert git("log", "--format=%s") == "Mine\n"
    assert "inner/dvc.yaml" in git("ls-files")


@pytest.mark.parametrize("existing", [False, True])
def test_init_can_be_run_again_after_a_full_disk(cli, tmp_path, monkeypatch, existing):
    if existing:
        (tmp_path / "new").mkdir()
        (tmp_path / "new/.gitignore").write_text("mine")

    def full(where, *_, **__):
        (tmp_path / where / ".dvc").mkdir()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("dvc.repo.Repo.init", full)
        assert "No space left" in cli("init", "new", fails=True)
    assert [path.read_text() for path in tmp_path.glob("new/*")] == ["mine"] * existing
    cli("init", "new")
    assert "/data/" in (tmp_path / "new/.gitignore").read_text().splitlines()


@pytest.mark.parametrize("name", ["params.yaml", "data/corpus"])
def test_init_overwrites_nothing(cli, tmp_path, name):
    (tmp_path / "data").mkdir()
    (tmp_path / name).write_text("mine")
    assert f"already holds {name}" in cli("init", ".", fails=True)
    assert (tmp_path / name).read_text() == "mine"


def test_no_stage_deletes_a_users_corpus(cli, tmp_path):
    (tmp_path / "data/corpus").mkdir(parents=True)
    (tmp_path / "data/corpus/mine.csv").write_text("mine")
    for name, message in (("mine", "overwrites data/corpus"), ("none", "does not exist")):
        entry = f"{{families: [mt], corpus: {{file: data/corpus/{name}.csv}}}}"
        (tmp_path / "params.yaml").write_text(f"experiments: {{a: {entry}}}")
        assert message in cli("check", fails=True)


def test_sync_keeps_the_report_folder_and_loses_nothing_of_the_users(cli, tmp_path):
    shutil.copy(RELEASED / "params.yaml", tmp_path)
    old = "vars: [{src: x, reports: out}]\nstages:\n"
    old += "  check: {cmd: python -m paraphrase.stages.check}\n"
    old += "  mine: {cmd: ./plot}\n"
    (tmp_path / "dvc.yaml").write_text(old)
    (tmp_path / "data/plan").mkdir(parents=True)
    assert "overwrites data/plan" in cli("sync", fails=True)
    (tmp_path / "data/plan").rmdir()
    cli("sync")
    assert (tmp_path / "dvc.yaml").read_text() == folder.pipeline("out")
    cli("sync")
    assert [path.read_text() for path in tmp_path.glob("dvc.yaml.*")] == [old]


@pytest.mark.parametrize(
    "name", ["", "hindi/task1", "hindi/task2", "hindi/task2_plus", "neural", "paper-models", "paws"]
)
def test_released_parameter_files_are_read_unchanged(name):
    path = RELEASED / (name and f"experiments/{name}") / "params.yaml"
    old = read_yaml(path)
    found = load_config(path).experiments
    assert list(found) == list(old["experiments"])
    for id_, entry in old["experiments"].items():
        spec = found[id_].spec
        assert spec.families == entry.get("families", [])
        assert (bool(spec.prune), bool(spec.augment)) == (
            entry.get("prune", False),
            entry.get("augment", False),
        )
        assert spec.settings == entry.get("settings", {})
        assert spec.folds == old["sweep"].get("folds", 10)


@pytest.fixture
def migrated(cli, tmp_path):
    def migrate(name):
        shutil.copytree(RELEASED, tmp_path / "old")
        path = tmp_path / f"old/experiments/{name}/params.yaml"
        before = path.read_bytes()
        assert "paraphrase migrate" in cli("check", path, fails=True)
        cli("migrate", path)
        assert path.with_name("params.yaml.old").read_bytes() == before
        assert "is valid" in cli("check", path)
        assert path.with_name("dvc.yaml").read_text() == folder.pipeline()
        config = load_config(path)
        assert config.sections.report.title == read_yaml(before)["report"]["title"]
        return config.experiments

    return migrate


def test_a_seed_study_migrates(migrated):
    found, main = migrated("seeds"), load_config(RELEASED / "params.yaml").experiments
    assert list(found) == ["exp1", "exp2", "exp3", "exp4"]
    for name, experiment in found.items():
        assert experiment.spec.flat() == main[name].spec.flat()
        assert experiment.spec.corpus.folders == ["../../data/raw", "../../../shared/data"]
        assert [variant.spec.seed for variant in experiment.variants] == [42, 1, 2, 3, 4, 5]


def test_an_augmentation_study_migrates(migrated):
    base, *variants = migrated("augmentation")["exp1"].variants
    assert (base.spec.augment, base.spec.folds, len(base.spec.classifiers)) == (None, 5, 4)
    found = {variant.description: variant.spec.augment for variant in variants}
    assert len(found) == 9
    assert (found["copies_4"].copies, found["copies_4"].leaky) == (4, False)
    assert (found["leaky_copies_1"].copies, found["leaky_copies_1"].leaky) == (1, True)
    assert found["random_swap"].operations == ("random_swap",)


def test_ablations_migrate(migrated):
    found = migrated("ablations")
    assert [len(experiment.variants) for experiment in found.values()] == [13, 14]
    specs = {v.description: v.spec for each in found.values() for v in each.variants}
    assert specs["stem on"].differences(found["preprocessing"].spec) == {
        "preprocess.english.stem": True
    }
    assert specs["without BLEU"].left_out() == ["bleu_1", "bleu_2", "bleu_3", "bleu_4"]
    assert specs["pruned in each fold"].prune.per_fold


def test_ablations_of_several_pipelines_migrate(migrated):
    found = migrated("hindi")
    assert [each.spec.corpus.name for each in found.values()] == ["dpil-task1", "dpil-task2"]
    spec = found["task2"].variants[-1].spec
    assert spec.preprocess.hindi.folders == ("../../data/raw", "../../../shared/data")
    assert (spec.preprocess.hindi.stem, spec.settings["random_forest"]["max_depth"]) == (False, 10)
