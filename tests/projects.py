"""A real pipeline in a scratch folder, run by the real commands on its own copy of the code."""

import csv
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from ruamel.yaml import YAML

REPO = Path(__file__).parents[1]
SAMPLES = REPO / "src/paraphrase/corpus/samples"


def read_csv(text):
    return list(csv.DictReader(text.splitlines()))


class Project:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.source = self.folder / "code/paraphrase"
        shutil.copytree(REPO / "src/paraphrase", self.source)
        shutil.copy(REPO / "params.yaml", self.source / "project")
        self.env = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": f"{self.source.parent}{os.pathsep}{REPO / 'tests/stages/spy'}",
            "SPY_LOG": str(self.folder / "spy.log"),
            "PYTHONHASHSEED": "1",
        }
        self.run("paraphrase", "init", ".", "--corpus", "sample")

    def run(self, *command, fails=False, **env):
        done = subprocess.run(
            [*map(str, command)],
            cwd=self.folder,
            env=self.env | env,
            capture_output=True,
            text=True,
        )
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def repro(self, *options, **env):
        """The stages that ran, or that DVC restored from an earlier run."""
        log = self.run("dvc", "repro", *options, **env).stdout
        return set(re.findall(r"(?:Running stage|Stage) '([^']+)'(?::| is cached)", log))

    def stale(self):
        """The stages whose own inputs have changed."""
        return set(re.findall(r"^(\S+):$", self.run("dvc", "status").stdout, re.MULTILINE))

    @contextmanager
    def params(self):
        values = YAML(typ="safe").load(self.folder / "params.yaml")
        yield values
        YAML().dump(values, self.folder / "params.yaml")

    @contextmanager
    def restoring(self, *paths):
        saved = {path: (self.folder / path).read_bytes() for path in paths}
        try:
            yield
        finally:
            for path, content in saved.items():
                (self.folder / path).write_bytes(content)

    def reports(self):
        files = (path for path in (self.folder / "reports").rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in files}

    def predictions(self, experiment):
        return read_csv((self.folder / f"reports/predictions/{experiment}.csv").read_text())

    def detector(self, experiment):
        return self.folder / f"data/detectors/{experiment}.zip"
