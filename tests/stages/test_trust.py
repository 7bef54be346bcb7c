"""A small pipeline on a user's own files: leaks, determinism, kills and DVC's own tools."""

import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
from projects import SAMPLES, Project

AWKWARD = "null\tN/A\t007\t1\n=1+1\t<b>x</b>\t50% & up_\t0\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("own"))
    for split in ("train", "test"):
        text = (SAMPLES / f"english-{split}.tsv").read_text("utf-8")
        (project.folder / f"{split}.tsv").write_text(text + AWKWARD, "utf-8")
    (project.folder / "stop.txt").write_text("the\na\n")
    with project.params() as params:
        params["corpus"] = {"train": "train.tsv", "test": "test.tsv"}
        params["preprocess"]["english"] |= {
            "remove_stop_words": True,
            "stop_words_file": "stop.txt",
        }
        params["features"] = {"lexical": {}, "overlap": {}}
        params["sweep"]["folds"] = 3
        params["runtime"]["workers"] = 1
        params["report"]["resamples"] = 200
        params["experiments"] = {
            "own": {"families": ["lexical", "overlap"], "prune": True, "augment": True}
        }
    project.run("paraphrase", "sync")
    project.repro()
    return project


def test_texts_and_ids_stay_text(project):
    pairs = pd.read_parquet(project.folder / "data/corpus/pairs.parquet").tail(2)
    assert pairs[["id", "sentence1", "sentence2"]].to_numpy().tolist()[0] == ["null", "N/A", "007"]
    assert [row["id"] for row in project.predictions("own")[-2:]] == ["null", "'=1+1"]
    assert b"77.10" not in project.reports()["reports/README.md"]  # No MSRP figure.


def test_no_copy_is_in_another_fold_than_its_source(project):
    from paraphrase.learning.table import split_table

    table = pd.read_parquet(project.folder / "data/experiments/own/select/table.parquet")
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
        summary = json.loads((project.folder / "data/results/own/summary.json").read_text())
        rows = project.predictions("own")
        choices = summary["pruned"], summary["members"], summary["classifiers"]
        return choices, [row["probability"] for row in rows], [int(row["label"]) for row in rows]

    choices, probabilities, labels = outcome()
    assert choices[0]
    with project.restoring("test.tsv"):
        header, *lines = (project.folder / "test.tsv").read_text("utf-8").splitlines()
        flipped = [line[:-1] + str(1 - int(line[-1])) for line in lines]
        (project.folder / "test.tsv").write_text("\n".join([header, *flipped]), "utf-8")
        project.repro("--force")
        assert outcome() == (choices, probabilities, [1 - label for label in labels])
    project.repro()


def test_a_killed_run_resumes_to_the_same_reports_with_other_workers_and_hash_seed(project):
    before = project.reports()
    with project.params() as params:
        params["runtime"]["workers"] = 2
    project.run("rm", "-r", "data", ".dvc/cache", "reports")
    for stage in ("stages.features lexical augmented", "stages.sweep"):
        with subprocess.Popen(
            ["dvc", "repro"],
            cwd=project.folder,
            env=project.env | {"PYTHONHASHSEED": "2", "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as run:
            assert any(stage in line for line in run.stdout)
            time.sleep(1)
            os.killpg(run.pid, signal.SIGKILL)
    assert "report" in project.repro(PYTHONHASHSEED="2")
    assert project.reports() == before


def test_dask_gives_the_same_features_when_a_worker_is_killed(project):
    from distributed import Client

    files = [
        project.folder / f"data/features/{p}/lexical.parquet" for p in ("original", "augmented")
    ]
    before = [file.read_bytes() for file in files]
    address = project.folder / "scheduler.json"
    command = [sys.executable, "-m", "dask"]
    shared = ["--scheduler-file", address, "--host", "127.0.0.1", "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    quiet = {"cwd": project.folder, "env": project.env, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*command, "scheduler", "--port", "0", *shared], **quiet)]
    worker = [*command, "worker", "--nthreads", "1", "--no-nanny", *shared]
    processes += [subprocess.Popen(worker, **quiet) for _ in range(2)]
    try:
        with Client(scheduler_file=address) as client, project.restoring("params.yaml"):
            client.wait_for_workers(2, timeout=120)
            pids = client.run(os.getpid)
            with project.params() as params:
                params["runtime"] = {"backend": "dask", "scheduler": client.scheduler.address}
            stage = [sys.executable, "-m", "paraphrase.stages.features", "lexical"]
            files[1].unlink()
            with subprocess.Popen([*stage, "augmented"], **quiet) as run:
                while not (busy := [w for w, tasks in client.processing().items() if tasks]):
                    assert run.poll() is None
                os.kill(pids[busy[0]], signal.SIGKILL)
            assert run.returncode == 0
            assert len(client.nthreads()) == 1
            project.run(*stage, "original")
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert [file.read_bytes() for file in files] == before


def test_an_edited_word_list_reruns_what_reads_it(project):
    with project.restoring("stop.txt"):
        (project.folder / "stop.txt").write_text("the\na\nof\n")
        assert project.repro("lexical") == {"check", "preprocess", "lexical"}
    project.repro()


def test_dvc_compares_experiments(project):
    who = {
        f"GIT_{role}_{key}": "t" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
    }
    (project.folder / ".gitignore").write_text("/data/\n/code/\n/dvc_plots/\n/*.log\n/*.json\n")
    project.run("git", "add", "--all")
    project.run("git", "commit", "--message", "Start", **who)
    project.run(
        "dvc", "exp", "run", "--name", "unpruned", "-S", "experiments.own.prune=false", **who
    )
    assert "experiments.own.prune" in project.run("dvc", "params", "diff").stdout
    assert "own.n_features" in project.run("dvc", "metrics", "diff").stdout
    assert "unpruned" in project.run("dvc", "exp", "show", "--csv").stdout
    project.run("dvc", "plots", "show")
    assert '"tpr"' in (project.folder / "dvc_plots/index.html").read_text()
