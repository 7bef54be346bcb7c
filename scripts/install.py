"""Make a virtual environment and install the project in it, unless that is done. See Makefile.

Any Python 3 that a user may have must get as far as the message that it will not do.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

LOCK = "requirements.lock"
PROBE = (
    "import json, platform as p; print(json.dumps("
    "[p.python_version_tuple()[:2], p.system(), p.machine(), p.mac_ver()[0]]))"
)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    return subprocess.run(command, capture_output=quiet).returncode == 0


def probe(python: str | Path) -> list | None:
    """An interpreter's version, system, processor and macOS release, if it runs."""
    try:
        return json.loads(subprocess.check_output([python, "-c", PROBE], stderr=subprocess.DEVNULL))
    except (OSError, subprocess.CalledProcessError):
        return None


def objection(version: list[str], system: str, machine: str, macos: str) -> str | None:
    if system == "Darwin" and machine != "arm64":
        return (
            "PyTorch has no build for Intel Macs. On Apple silicon, use an arm64 Python: "
            "make PYTHON=/opt/homebrew/bin/python3.13. Otherwise use Linux."
        )
    if system == "Darwin" and int(macos.split(".")[0]) < 14:
        return f"PyTorch needs macOS 14 or later, and this is {macos}. Upgrade, or use Linux."
    if not (3, 11) <= tuple(map(int, version)) <= (3, 13):
        return (
            f"This is Python {'.'.join(version)}, and the libraries need 3.11, 3.12 or 3.13. "
            "Install one of those and name it, as in: make PYTHON=python3.13"
        )
    return None


def prepare(venv: Path, named: bool) -> list:
    """Keep an environment that works, unless another Python was named. Gives its `probe`."""
    is_venv = (venv / "pyvenv.cfg").is_file()
    own = probe(sys.executable) or sys.exit(f"{sys.executable} does not run.")
    found = probe(venv / "bin/python") if is_venv else None
    if found and not objection(*found) and (found == own or not named):
        # uv makes environments without pip, and so does a `venv` that was interrupted.
        if not (venv / "bin/pip3").exists() and not succeeds(
            venv / "bin/python", "-m", "ensurepip"
        ):
            sys.exit(f"{venv} has no pip. On Debian and Ubuntu, run: apt install python3-venv")
        return found
    problem = objection(*own)
    if problem:
        sys.exit(f"{problem}\nNothing was installed.")
    if venv.is_symlink() or venv.is_file() or (not is_venv and any(venv.glob("*"))):
        sys.exit(f"{venv} is in the way, and is not a virtual environment to replace. Move it.")
    if is_venv:
        say(f"Replacing {venv}, which belongs to another Python.")
    if not succeeds(sys.executable, "-m", "venv", "--clear", venv):
        sys.exit(1)
    return own


def install_cpu_torch(pip: list, index: str) -> None:
    """Linux's default PyTorch brings gigabytes of CUDA. The later install keeps this build."""
    torch = [*pip, "--no-deps", "torch"]
    # Without an index pip takes what is installed, or a wheel in PIP_FIND_LINKS.
    if not (
        succeeds(*torch, "--no-index", quiet=True)
        or succeeds(*torch, "--index-url", index, "--retries", "1", "--timeout", "10")
    ):
        say(f"{index} gave no CPU build of PyTorch, so the far larger default one is installed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("venv", type=Path)
    parser.add_argument("extras", nargs="*")
    parser.add_argument("--named", action="store_true", help="the user chose this Python")
    parser.add_argument("--torch-index", default="", help="where PyTorch's CPU builds are")
    options = parser.parse_args()

    _, system, _, _ = prepare(options.venv, options.named)
    wanted = hashlib.sha256(Path("pyproject.toml").read_bytes() + Path(LOCK).read_bytes())
    stamps = [options.venv / f"installed-{part}" for part in ["base", *options.extras]]
    if all(stamp.exists() and stamp.read_text() == wanted.hexdigest() for stamp in stamps):
        return
    pip = [options.venv / "bin/python", "-m", "pip", "install", "--constraint", LOCK]
    has_gpu = shutil.which("nvidia-smi") and succeeds("nvidia-smi", "-L", quiet=True)
    if system == "Linux" and options.torch_index and not has_gpu:
        install_cpu_torch(pip, options.torch_index)
    if not succeeds(*pip, "--editable", f".[{','.join(options.extras)}]".replace("[]", "")):
        sys.exit(1)
    for stamp in stamps:
        stamp.write_text(wanted.hexdigest())


if __name__ == "__main__":
    main()
