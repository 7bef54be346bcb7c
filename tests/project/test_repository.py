"""The committed pipelines and the README agree with the code and the reports."""

import json
import re

import pytest
from projects import REPO
from ruamel.yaml import YAML

from paraphrase.project.folder import HEADER, render
from paraphrase.project.sources import source_files

PIPELINES = [REPO / "dvc.yaml", *sorted((REPO / "experiments").rglob("dvc.yaml"))]


@pytest.mark.parametrize("path", PIPELINES, ids=lambda path: path.parent.name)
def test_committed_pipelines_declare_their_sources(path):
    if path.read_text().startswith(HEADER.splitlines()[0]):
        assert path.read_text() == render(path.parent), "Run `make sync`."
        return
    for stage in YAML(typ="safe").load(path)["stages"].values():
        stage = stage.get("do", stage)
        declared = tuple(
            dep.removeprefix("${src}/") for dep in stage["deps"] if isinstance(dep, str)
        )
        assert [
            f for f in source_files([stage["cmd"].split()[2]]) if not f.startswith(declared)
        ] == []


def test_the_readme_repeats_the_reports():
    metrics = {}
    for report in ("neural", "hindi", ""):
        metrics |= json.loads((REPO / "reports" / report / "metrics.json").read_text())
    pattern = r"^\| `((?:exp|task)\w+)` \|[^|]*\| ([\d.]+) \(([\d.]+)–([\d.]+)\) \| ([\d.]+) \|"
    rows = re.findall(pattern, (REPO / "README.md").read_text("utf-8"), re.MULTILINE)
    assert len(rows) == 12
    for name, *shown in rows:
        keys = "accuracy", "accuracy_low", "accuracy_high", "f1"
        assert shown == [f"{metrics[name][key]:.1f}" for key in keys], name
