"""A pipeline's folder."""

import logging
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from paraphrase.corpus.settings import CorpusSettings
from paraphrase.errors import UserError
from paraphrase.fingerprint import PACKAGE
from paraphrase.paramfile import PARAMS, read_params, write_params
from paraphrase.progress import note
from paraphrase.settings import rewritten
from paraphrase.stages.layout import MISTAKES, OUTPUTS, PLAN

PIPELINE = Path("dvc.yaml")
APPENDED = {
    ".gitignore": "/data/\n/dvc_plots/\n",
    ".gitattributes": "/reports/** -text\n",  # DVC hashes line ends as they are.
}
CREATED = [str(PARAMS), str(PIPELINE), *APPENDED, ".dvc", ".dvcignore"]


def template(name: Path = PARAMS) -> Path:
    """The repository's own file, of which a wheel carries a copy."""
    packaged = Path(__file__).parent / name
    return packaged if packaged.exists() else PACKAGE.parents[1] / name


def pipeline(reports: str = "reports") -> str:
    text = template(PIPELINE).read_text("utf-8")
    return text.replace("- reports: reports\n", f"- reports: {reports}\n")


def keep_copy(path: Path) -> Path:
    copy = path
    while copy.exists():
        copy = copy.with_name(f"{copy.name}.old")
    return Path(shutil.copy(path, copy))


def sync(folder: Path) -> None:
    """Write the current dvc.yaml. It keeps the report folder that the one before it named."""
    read_params(folder / PARAMS)
    path = folder / PIPELINE
    old = read_params(path) if path.exists() else {}
    if "plan" not in old.get("stages", {}) and (folder / PLAN).exists():
        raise UserError(f"The pipeline overwrites {folder / PLAN}. Move what is there.")
    named = [entry["reports"] for entry in old.get("vars", []) if "reports" in entry]
    new = pipeline(*named[:1])
    if old and path.read_text("utf-8") != new:
        note(f"The old {path} is now {keep_copy(path)}, in case you had added to it.")
    path.write_bytes(new.encode())


def _git(folder: Path, *arguments: str, check: bool = False) -> bool:
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)
    if check and done.returncode:
        raise UserError(f"git failed in {folder}: {done.stderr.strip()}")
    return done.returncode == 0


@contextmanager
def _all_or_nothing(folder: Path) -> Iterator[None]:
    """After a failure, such as a full disk, leave the folder as it was."""
    paths = [folder / name for name in (*CREATED, ".git")]
    new = [path for path in (*paths, folder) if not path.exists()]
    sizes = {folder / n: (folder / n).stat().st_size for n in APPENDED if (folder / n).exists()}
    try:
        yield
    except BaseException:
        for path in filter(Path.exists, new):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        for path, size in sizes.items():
            with path.open("r+b") as file:
                file.truncate(size)
        raise


def _track(folder: Path) -> None:
    """Put the folder under DVC, in the git repository that it lies in, or else in a new one."""
    from dvc.repo import Repo

    logging.getLogger("dvc").setLevel(logging.ERROR)  # Its welcome would go to standard output.
    git = shutil.which("git")
    inside = git and _git(folder, "rev-parse") and not _git(folder, "check-ignore", str(PARAMS))
    if git and not inside:
        _git(folder, "init", check=True)
    subdir = bool(git) and not (folder / ".git").exists()
    with (
        Repo.init(str(folder), no_scm=not git, subdir=subdir) as repo,
        repo.config.edit() as config,
    ):
        config["core"] |= {"analytics": False, "check_update": False}
    if not git:
        return
    _git(folder, "add", "--", *CREATED, check=True)  # `dvc exp` sees only what git knows of...
    if _git(folder, "rev-parse", "--verify", "HEAD"):
        note("Commit the new files before you use `dvc exp run`.")
    else:  # ...and needs a commit to start from.
        commit = "commit", "--message", "Start the pipeline", "--", *CREATED
        if not _git(folder, *commit):
            _git(folder, "-c", "user.name=paraphrase", "-c", "user.email=", *commit)


def _as_named_in(folder: Path, file: str) -> str:
    """Relative if the file is in the folder, so that the two can move together."""
    path, root = Path(file), folder.resolve()
    path = path.parent.resolve() / path.name  # A link's own name tells its format.
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _parameters(folder: Path, corpus: CorpusSettings, language: str | None) -> Any:
    params = YAML().load(template())
    files = corpus.model_dump(include={"train", "test", "file", "validation"})
    section = params["corpus"]
    section["read"].update(corpus.read.model_dump(exclude_defaults=True))
    section.update(corpus.model_dump(include={"name", "test_share", "positive"}))
    section.update(rewritten(files, partial(_as_named_in, folder)))
    if not corpus.known_name:
        from paraphrase.project.starter import suit

        suit(params, corpus, language)
    return params


def create(folder: Path, corpus: CorpusSettings, language: str | None = None) -> None:
    """A new pipeline, with the default experiments or those that suit the user's own files."""
    for name in (PARAMS, PIPELINE, ".dvc", "reports", MISTAKES, *OUTPUTS):
        if (folder / name).exists():
            raise UserError(f"{folder} already holds {name}. Choose a new folder.")
    params = _parameters(folder, corpus, language)
    with _all_or_nothing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        write_params(params, folder / PARAMS)
        sync(folder)
        for name, lines in APPENDED.items():
            with (folder / name).open("ab") as file:
                file.write(f"\n{lines}".encode() if file.tell() else lines.encode())
        _track(folder)
