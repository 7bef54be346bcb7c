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
CASES = REPO / "tests/cases"
RELEASED = REPO / "tests/released"
"""Files as users stored them with the first release. Tests never read the user's params.yaml."""

GIT_USER = {f"GIT_{who}_{key}": "t" for who in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}


def read_csv(text):
    return list(csv.DictReader(text.splitlines()))


def read_yaml(path):
    return YAML(typ="safe").load(path)


class Project:
    """`root` holds the pipeline's folder, and beside it the code and the memo."""

    def __init__(self, root, like=None):
        root = Path(root)
        self.folder, self.source, self.memo = (root / n for n in ("study", "paraphrase", "cache"))
        self.env = os.environ | GIT_USER
        self.env |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(root),
            "PARAPHRASE_MEMO": str(self.memo),
            "DVC_SITE_CACHE_DIR": str(root / "dvc"),
            "PYTHONHASHSEED": "1",
        }
        shutil.copytree(like.source if like else REPO / "src/paraphrase", self.source)
        if like:  # The same inputs, with nothing that a run left.
            results = shutil.ignore_patterns("data", "cache", "tmp", "reports", "dvc.lock")
            shutil.copytree(like.folder, self.folder, ignore=results)
            return
        for template in (RELEASED / "params.yaml", REPO / "dvc.yaml"):
            shutil.copy(template, self.source / "project")
        self.folder.mkdir()
        self.run("paraphrase", "init", ".", "--corpus", "sample")

    def start(self, *command, **env):
        return subprocess.Popen(
            [*map(str, command)],
            cwd=self.folder,
            env=self.env | {"PYTHONUNBUFFERED": "1"} | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *command, fails=False, **env):
        """Gives standard output and standard error together."""
        with self.start(*command, **env) as process:
            log = process.stdout.read()
        assert bool(process.returncode) == fails, log
        assert "Traceback" not in log, log
        return log

    def repro(self, *options, **env):
        """The stages that ran, or that DVC restored from an earlier run."""
        self.log = self.run("dvc", "repro", *options, **env)
        return set(re.findall(r"(?:Running stage|Stage) '([^']+)'(?::| is cached)", self.log))

    def plan(self, **env):
        """Each stage's plan file, as `plan` writes it now."""
        shutil.rmtree(self.folder / "data/plan", ignore_errors=True)
        self.run("python", "-P", "-m", "paraphrase.stages", "plan", **env)
        found = self.files("data/plan").items()
        return {name.removeprefix("data/plan/").removesuffix(".json"): v for name, v in found}

    @contextmanager
    def params(self):
        values = read_yaml(self.folder / "params.yaml")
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

    def files(self, *names):
        paths = [self.folder / name for name in names]
        found = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
        return {file.relative_to(self.folder).as_posix(): file.read_bytes() for file in found}

    def reports(self):
        return self.files("reports")

    def results(self):
        """All that a user takes away: the report, and each listed experiment's files."""
        ids = read_yaml(self.folder / "params.yaml")["experiments"]
        own = [f"data/{path}" for i in ids for path in (f"results/{i}", f"detectors/{i}.zip")]
        return self.files("reports", "data/mistakes.html", "data/features", *own)

    def predictions(self, experiment):
        return read_csv((self.folder / f"reports/predictions/{experiment}.csv").read_text())

    def detector(self, experiment):
        return self.folder / f"data/detectors/{experiment}.zip"


def differing(first, second):
    return {name for name in first | second if first.get(name) != second.get(name)}
