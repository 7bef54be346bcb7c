"""Leaks, and results that stay the same whatever happened before or beside a run."""

import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pandas as pd
import pytest
from projects import Project, differing


@pytest.fixture
def project(own, tmp_path):
    """A copy of `own` as it was run, with its caches and its memo, to change at will."""
    project = Project(tmp_path / "copy", like=own)
    shutil.copytree(own.folder, project.folder, dirs_exist_ok=True)
    shutil.copytree(own.memo, project.memo)
    return project


def test_texts_and_ids_stay_text(own):
    pairs = pd.read_parquet(next(own.folder.glob("data/corpus/*/pairs.parquet"))).tail(2)
    assert pairs[["id", "sentence1", "sentence2"]].to_numpy().tolist()[0] == ["null", "N/A", "007"]
    assert [row["id"] for row in own.predictions("base")[-2:]] == ["null", "'=1+1"]
    assert b"77.10" not in own.reports()["reports/README.md"]  # No MSRP figure.


def test_no_copy_is_in_another_fold_than_its_source(own):
    from paraphrase.learning.table import split_table

    table = pd.read_parquet(own.folder / "data/experiments/base/select/0.parquet")
    known, training = table[table["split"] != "test"], split_table(table).training
    assert (known["split"] == "copy").sum() > 290
    assert table.loc[table["split"] == "test", "label"].isna().all()
    sources = known["id"].str.partition("#eda")[0]
    assert known["label"].groupby(sources).nunique().max() == 1
    assert pd.Series(training.folds(3, 42), known.index).groupby(sources).nunique().max() == 1
    for kept, held in training.inner_splits(42):
        assert not set(sources.iloc[kept]) & set(sources.iloc[held])


def test_flipping_every_test_label_changes_no_choice_and_no_probability(project):
    def outcome():
        [summary] = json.loads((project.folder / "data/results/base/summaries.json").read_text())
        test = pd.read_parquet(project.folder / "data/results/base/test-0.parquet")
        choices = summary["pruned"], summary["members"], summary["classifiers"]
        return choices, test["p:1"].tolist(), test["label"].astype(int).tolist()

    choices, probabilities, labels = outcome()
    assert choices[0]
    header, *lines = (project.folder / "test.tsv").read_text("utf-8").splitlines()
    flipped = [line[:-1] + str(1 - int(line[-1])) for line in lines]
    (project.folder / "test.tsv").write_text("\n".join([header, *flipped]), "utf-8")
    project.repro("--force", "vote@base", PARAPHRASE_MEMO=str(project.memo / "empty"))
    assert outcome() == (choices, probabilities, [1 - label for label in labels])


def in_params(key, value):
    def edit(project):
        with project.params() as section:
            *parents, last = key.split(".")
            for parent in parents:
                section = section.setdefault(parent, {})
            if section.pop(last, None) != value:
                section[last] = value

    return edit


def in_file(path, old, new):
    def edit(project):
        file = project.folder / path
        text = file.read_text("utf-8")
        assert old in text or new in text, path
        file.write_text(text.replace(new, old) if new in text else text.replace(old, new), "utf-8")

    return edit


# Each takes itself back when it is drawn again.
PARAMETERS = [
    in_params("seed", 7),
    in_params("preprocess.english.lowercase", False),
    in_params("features.lexical.fuzzy_backend", "rapidfuzz"),
    in_params("features.tfkld.dimensions", 5),
    in_params("augment.rate", 0.4),
    in_params("prune.depth", 1),
    in_params("sweep.settings.svm.C", [0.3, 3]),
    in_params("experiments.base.symmetric", True),
    in_params("experiments.base.group_folds", True),
    in_params("experiments.plain.voting", "stacking"),
    in_params("experiments.plain.leave_out", ["tfkld_cosine", "bleu_*"]),
    in_params("experiments.more", {"families": ["overlap"], "corpus": {"file": "train.tsv"}}),
    in_params("report.alpha", 0.2),
]
INPUTS = [
    in_file("stop.txt", "the\n", "of\nto\n"),
    in_file("train.tsv", " was ", " wuz not "),
    in_file("train.tsv", "007\t1", "007\t0"),
    in_file("test.tsv", " the ", " thee "),
    in_file("test.tsv", "007\t1", "007\t0"),
]
SOURCES = [
    in_file(f"../paraphrase/{path}", old, new)
    for path, old, new in [
        ("features/lexical.py", "SMOOTHING_K = 5", "SMOOTHING_K = 1.5"),
        ("features/idf.py", "get(word, 1)", "get(word, 2.5)"),
        ("features/tfkld_learner.py", "PENALTY = 3.0", "PENALTY = 30"),
        ("text/augment.py", "max(1, int(rate", "max(3, 1 + int(rate"),
        ("learning/folds.py", "INNER_FOLDS = 5", "INNER_FOLDS = 2 + 1"),
        ("learning/classifiers.py", "range(1, 26)", "range(1, 3)"),
        ("learning/pruning.py", "n_jobs=1", "gamma=9, n_jobs=(1)"),
        ("learning/vote.py", "np.mean(members,", "np.median(members,"),
        ("reporting/canvas.py", 'GREY = "', 'GREY = "pink" or "'),
    ]
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDIT_SEQUENCES", 1))))
def test_random_edits_give_the_bytes_of_a_run_with_no_cache_and_no_memo(project, tmp_path, seed):
    draw, start, made = random.Random(seed), project.results(), []
    for _ in range(3):
        back = draw.sample(made, min(len(made), 1))
        new = [draw.choice(kind) for kind in draw.sample([PARAMETERS, INPUTS, SOURCES], 2)]
        for edit in (*back, *new):
            edit(project)
        made += new
        project.repro()
    fresh = Project(tmp_path / "fresh", like=project)
    with fresh.params() as params:
        params["runtime"]["memo"] = False
    fresh.repro(PYTHONHASHSEED="2")
    assert not fresh.memo.exists()
    assert differing(start, fresh.results())
    assert not differing(project.results(), fresh.results())


def test_kills_a_damaged_memo_and_a_second_run_beside_change_no_result(own, tmp_path):
    first, second = (Project(tmp_path / name, like=own) for name in ("first", "second"))
    shutil.copytree(own.memo, first.memo)
    with closing(sqlite3.connect(first.memo / "memo/cache.db")) as index, index:
        index.execute("UPDATE Cache SET value = substr(value, 2) WHERE rowid % 2 = 0")
    for file in sorted(first.memo.rglob("*.val"))[::2]:
        file.write_bytes(file.read_bytes()[::-1])
    with first.params() as params:
        params["runtime"]["workers"] = 2
    with second.start("dvc", "repro", PARAPHRASE_MEMO=str(first.memo)) as beside:
        for stage in ("stages lexical", "stages sweep base"):
            with first.start("dvc", "repro", PYTHONHASHSEED="3") as run:
                assert any(stage in line for line in run.stdout)
                time.sleep(0.5)
                os.killpg(run.pid, signal.SIGKILL)
            lock = first.folder / "dvc.lock"
            lock.stat().st_size or lock.unlink()  # As `make repro` does.
        first.repro()
        assert "ERROR" not in beside.stdout.read()
    assert not differing(first.results(), own.results())
    assert not differing(second.results(), own.results())


def test_dask_gives_the_same_fits_when_a_worker_is_killed(project):
    from distributed import Client

    before = project.files("data/results/base")
    address = project.folder / "scheduler.json"
    command = [sys.executable, "-m", "dask"]
    shared = ["--scheduler-file", address, "--host", "127.0.0.1", "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    quiet = {"cwd": project.folder, "env": project.env, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*command, "scheduler", "--port", "0", *shared], **quiet)]
    worker = [*command, "worker", "--nthreads", "1", "--no-nanny", *shared]
    processes += [subprocess.Popen(worker, **quiet) for _ in range(2)]
    try:
        with Client(scheduler_file=address) as client:
            client.wait_for_workers(2, timeout=120)
            pids = client.run(os.getpid)
            with project.params() as params:
                params["runtime"] = {"backend": "dask", "scheduler": client.scheduler.address}
            project.plan()
            stage = [sys.executable, "-m", "paraphrase.stages"]
            with subprocess.Popen([*stage, "sweep", "base"], **quiet) as run:
                while not (busy := [w for w, tasks in client.processing().items() if tasks]):
                    assert run.poll() is None
                os.kill(pids[busy[0]], signal.SIGKILL)
            assert run.returncode == 0
            assert len(client.nthreads()) == 1
    finally:
        for process in processes:
            process.kill()
            process.wait()
    project.run(*stage, "vote", "base")
    assert not differing(project.files("data/results/base"), before)


def test_dvc_compares_experiments_and_runs_one_in_a_copy_that_lacks_the_corpus(project):
    project.run("git", "add", "params.yaml", "dvc.lock", "reports")
    project.run("git", "commit", "--message", "Run it")
    project.run("dvc", "exp", "run", "--name", "two", "-S", "+experiments.plain.voters=2")
    assert "experiments.plain.voters" in project.run("dvc", "params", "diff")
    assert "plain.signature.settings" in project.run("dvc", "metrics", "diff")
    project.run("dvc", "exp", "run", "--temp", "--name", "apart", "-S", "report.resamples=300")
    shown = project.run("dvc", "exp", "show", "--csv")
    assert {"two", "apart"} <= {line.partition(",")[0] for line in shown.splitlines()}
    project.run("dvc", "plots", "show")
    assert '"tpr"' in (project.folder / "dvc_plots/index.html").read_text()
