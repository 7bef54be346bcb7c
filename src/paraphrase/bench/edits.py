"""Timing `dvc repro` after the edits that users make most, in a scratch copy of the pipeline."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from paraphrase.config import resolve
from paraphrase.corpus.settings import CorpusSettings
from paraphrase.errors import UserError
from paraphrase.memo import memo_folder
from paraphrase.paramfile import PARAMS, read_params, write_params
from paraphrase.progress import note
from paraphrase.project.folder import create


def _repro(folder: Path, environment: dict[str, str]) -> float:
    start, command = time.perf_counter(), [sys.executable, "-m", "dvc", "repro"]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`dvc repro` failed in the scratch pipeline:\n{done.stderr.strip()}")
    return time.perf_counter() - start


def _edits(params: dict[str, Any]) -> dict[str, Callable[[], Any]]:
    """Each builds on the one before. Their values are odd, so that no memo has them already."""
    specs = {name: each.spec for name, each in resolve(params).experiments.items()}
    swept = [name for name, spec in specs.items() if "svm" in spec.classifiers]
    name, entries = "exp4" if "exp4" in swept else [*swept, *specs][0], params["experiments"]
    odd = 1 + time.time() % 1 / 1e6
    only = {"classifiers": ["logistic_regression"], "voters": None, "prune": False, "vary": None}
    fresh = {"extends": name, **only, "settings": {"logistic_regression": {"C": odd}}}
    settings = (entries[name].get("settings") or {}) | {"svm": {"C": 2 * odd}}
    edits = {
        "nothing": lambda: None,
        "title": lambda: params.update(report={**(params.get("report") or {}), "title": "Edited"}),
        "experiment": lambda: entries.update(bench_edit=fresh),
        "classifier": lambda: entries[name].update(settings=settings),
    }
    return {key: edits[key] for key in list(edits)[: 4 if swept else 2]}  # Two of them need an SVM.


def time_edits(source: Path) -> dict[str, dict[str, float]]:
    """The copy starts from a copy of the memo, so that a pipeline that has run is ready soon."""
    params = read_params(source)
    edits = _edits(params)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "pipeline")
        create(folder, CorpusSettings())
        if memo_folder().exists():
            shutil.copytree(memo_folder(), Path(scratch, memo_folder().name))
        environment = os.environ | {
            "PARAPHRASE_MEMO": scratch,
            "DVC_ROOT": str(source.parent.absolute()),  # Where the files that it names are.
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }
        note("Running a scratch copy of the pipeline, before the edits are timed.")
        write_params(params, folder / PARAMS)
        _repro(folder, environment)
        rows = {}
        for name, edit in edits.items():
            edit()
            write_params(params, folder / PARAMS)
            rows[f"edit_{name}"] = {"seconds": _repro(folder, environment)}
    return rows
