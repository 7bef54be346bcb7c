"""The spaCy model and WordNet: from conda-forge if micromamba is there, else their publishers."""

import os
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.progress import note, progress
from paraphrase.resources.download import download
from paraphrase.resources.store import stored


@dataclass(frozen=True)
class Package:
    name: str
    conda: str
    """The conda-forge package."""

    archives: Mapping[str, str]
    """The publisher's zip files: URL -> SHA-256."""

    keep: tuple[str, ...]
    """What to keep from either source, as patterns that match at any depth."""

    def folder(self) -> Path:
        return stored(f"models/{self.name}", self._install)

    def _install(self, content: Path, scratch: Path) -> None:
        unpacked = scratch / "conda"
        if not (shutil.which("micromamba") and self._unpack_conda(unpacked)):
            unpacked = scratch / "publisher"
            for url, sha256 in self.archives.items():
                archive = download(url, scratch / url.rpartition("/")[2], sha256)
                with zipfile.ZipFile(archive) as opened:
                    opened.extractall(unpacked)
        self.copy(unpacked, content)

    def copy(self, unpacked: Path, content: Path) -> None:
        for pattern in self.keep:
            found = sorted(unpacked.rglob(pattern))
            if not found:
                raise UserError(
                    f"The download of {self.name} holds no {pattern}. Run again, or copy "
                    f"models/{self.name} from the cache of a machine that has it."
                )
            for path in found:
                _copy_private(path, content / path.name)

    def _unpack_conda(self, root: Path) -> bool:
        """Unpack into a package cache of our own, which goes with the scratch folder."""
        note(f"Fetching {self.conda} from conda-forge. This happens once, and takes minutes.")
        root.mkdir()
        log = root / "log"
        command = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--download-only"]
        command += ["--root-prefix", str(root), "--prefix", str(root / "env")]
        command += ["--override-channels", "--channel", "conda-forge", self.conda]
        environment = {**os.environ, "CONDA_PKGS_DIRS": str(root / "pkgs")}
        with (
            log.open("wb") as output,
            subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process,
            progress(None, f"Fetching {self.name}", unit="s") as bar,
        ):
            while process.returncode is None:
                try:
                    process.wait(timeout=1)
                except subprocess.TimeoutExpired:
                    bar.update()
        if process.returncode:
            reason = log.read_text(encoding="utf-8", errors="replace").strip()[-400:]
            note(f"micromamba failed, so {self.name} comes from its publisher: {reason}")
            shutil.rmtree(root)
        return not process.returncode


def _copy_private(source: Path, target: Path) -> None:
    """NLTK refuses files that are hard-linked or group-writable, and conda's are both."""
    if source.is_dir():
        target.mkdir(mode=0o700)
        for child in source.iterdir():
            _copy_private(child, target / child.name)
    else:
        shutil.copyfile(source, target)
        target.chmod(0o600)


_SPACY = "https://github.com/explosion/spacy-models/releases/download/en_core_web_lg-3.8.0"
_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"

SPACY_MODEL = Package(
    name="en_core_web_lg-3.8.0",
    conda="spacy-model-en_core_web_lg=3.8.0",
    archives={
        f"{_SPACY}/en_core_web_lg-3.8.0-py3-none-any.whl": (
            "293e9547a655b25499198ab15a525b05b9407a75f10255e405e8c3854329ab63"
        )
    },
    keep=("en_core_web_lg/en_core_web_lg-3.8.0/*",),
)
WORDNET = Package(
    name="wordnet-3.0",
    conda="nltk_data",
    archives={
        f"{_NLTK}/wordnet.zip": "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
        f"{_NLTK}/wordnet_ic.zip": (
            "a931b34bb9013ac3c1291f64c812fd039802995a2b1246b8f7525e82080110e3"
        ),
    },
    keep=("wordnet/*", "wordnet_ic/ic-semcor.dat"),
)
