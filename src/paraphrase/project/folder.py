"""A pipeline's folder."""

import io
import shutil
import subprocess
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from paraphrase.config import Config, load_config
from paraphrase.corpus.settings import CorpusSettings
from paraphrase.errors import UserError
from paraphrase.paramfile import PARAMS, ParamFile
from paraphrase.project.sources import PACKAGE
from paraphrase.project.stages import stage_graph
from paraphrase.stages.common import OUTPUTS

HEADER = """\
# Written by `paraphrase sync`. To change an experiment, edit params.yaml, not this file.
# `check` runs every time and notes under data/inputs which steps the experiments need; a step
# that none needs leaves a placeholder. No stage declares `runtime`, which changes no result.
"""
PLOTS = {
    "roc": {"x": "fpr", "y": "tpr"},
    "calibration": {"x": "probability", "y": "observed"},
}


def template() -> Path:
    """The repository's own params.yaml, of which a wheel carries a copy."""
    packaged = Path(__file__).with_name(PARAMS.name)
    return packaged if packaged.exists() else PACKAGE.parents[1] / PARAMS


def _dump(document: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.ignore_aliases = lambda data: True
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    yaml.dump(document, text)
    return text.getvalue()


def render(folder: Path) -> str:
    """The folder's dvc.yaml. It keeps its `reports` folder, and its `src` if that is this code."""
    config: Config = load_config(folder / PARAMS)
    variables = {"src": PACKAGE.as_posix(), "reports": "reports"}
    if (folder / "dvc.yaml").exists():
        variables |= ParamFile(folder / "dvc.yaml").values.get("vars", [{}])[0]
    if (folder / variables["src"]).resolve() != PACKAGE.resolve():
        variables["src"] = PACKAGE.as_posix()
    document: dict[str, Any] = {"vars": [variables], "stages": stage_graph(config)}
    if "report" in document["stages"]:
        tables = f"{variables['reports']}/tables"
        document["plots"] = [{f"{tables}/{name}.csv": axes} for name, axes in PLOTS.items()]
    return HEADER + _dump(document)


def sync(folder: Path) -> None:
    (folder / "dvc.yaml").write_bytes(render(folder).encode())


def create(folder: Path, corpus: CorpusSettings) -> None:
    """A new pipeline with the default experiments, in a git repository of its own."""
    from dvc.repo import Repo

    for name in (PARAMS, "dvc.yaml", ".dvc", "reports", *OUTPUTS):
        if (folder / name).exists():
            raise UserError(f"{folder} already holds {name}. Choose a new folder.")
    params = YAML().load(template())
    params["corpus"].update(corpus.model_dump(include={"name", "train", "test", "file"}))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PARAMS).write_bytes(_dump(params).encode())
    sync(folder)
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\n/data/\n/dvc_plots/\n")
    git = shutil.which("git")
    if git:
        subprocess.run([git, "init", "--quiet", str(folder)], check=True)
    with Repo.init(str(folder), no_scm=not git) as repo, repo.config.edit() as config:
        config["core"] |= {"analytics": False, "check_update": False}
