"""The Makefile and its installer, with stand-ins for Python, pip and DVC. Nothing is downloaded."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPO = Path(__file__).parents[2]
LINUX = [["3", "11"], "Linux", "x86_64", ""]
NEWEST = [["3", "14"], "Linux", "x86_64", ""]
# It answers the installer's probe, makes environments, and has a pip that fails on request.
PYTHON = """#!/bin/sh
case "$*" in
  -c*) echo '{answer}' ;;
  "-m venv"*) rm -rf .venv; mkdir -p .venv/bin; touch .venv/pyvenv.cfg .venv/bin/pip3
              cp "$0" .venv/bin/python ;;
  *) echo "$*" >> log; ! echo "$*" | grep -qE -e "${{FAILING:-nothing}}" ;;
esac
"""
pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make and a shell")


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o700)
    return str(path)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Runs the installer as a Python that gives this answer, and returns pip's calls."""
    monkeypatch.chdir(tmp_path)
    for name in ("pyproject.toml", "requirements.lock", "log"):
        Path(name).touch()
    program(tmp_path / "bin/nvidia-smi", "#!/bin/sh\nexit ${NO_GPU:-1}")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")

    def run(answer, *arguments):
        Path("log").write_text("")
        python = program(tmp_path / "python", PYTHON.format(answer=json.dumps(answer)))
        monkeypatch.setattr(sys, "executable", python)
        monkeypatch.setattr(sys, "argv", ["install", "--torch-index=INDEX", ".venv", *arguments])
        runpy.run_path(str(REPO / "scripts/install.py"), run_name="__main__")
        return [
            line.partition(".lock ")[2] or line for line in Path("log").read_text().splitlines()
        ]

    return run


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (NEWEST, "make PYTHON=python3.13"),
        ([["3", "9"], "Linux", "x86_64", ""], "This is Python 3.9"),
        ([["3", "12"], "Darwin", "x86_64", "15.1"], "Intel Macs"),
        ([["3", "12"], "Darwin", "arm64", "13.6"], "macOS 14 or later"),
    ],
)
def test_a_machine_that_cannot_work_is_told_before_anything_is_installed(install, answer, message):
    with pytest.raises(SystemExit, match=message):
        install(answer)
    assert not Path(".venv").exists()


def test_an_environment_is_kept_until_it_is_stale(install):
    program(Path(".venv/bin/python"), PYTHON.format(answer=json.dumps(NEWEST)))
    Path(".venv/pyvenv.cfg").touch()
    assert install(LINUX, "--named")[-1] == "--editable ."
    assert install(LINUX, "--named") == install(NEWEST) == []
    assert install(LINUX, "dev", "dask")[-1] == "--editable .[dev,dask]"
    assert install(LINUX, "dask") == []
    Path("requirements.lock").write_text("changed")
    assert install(LINUX)
    assert install([["3", "12"], *LINUX[1:]], "--named")


def test_what_the_user_made_is_not_deleted(install):
    notes = Path(program(Path(".venv/notes"), ""))
    with pytest.raises(SystemExit, match="in the way"):
        install(LINUX)
    program(Path(".venv/bin/python"), PYTHON.format(answer=json.dumps(LINUX)))
    Path(".venv/pyvenv.cfg").touch()
    assert install(LINUX)[0] == "-m ensurepip"
    assert notes.exists()


@pytest.mark.parametrize("reachable", [True, False])
def test_linux_without_a_gpu_takes_the_cpu_build_if_it_can(install, monkeypatch, capsys, reachable):
    monkeypatch.setenv("FAILING", "no-index" if reachable else "no-index|INDEX")
    *_, torch, project = install(LINUX)
    assert torch.startswith("--no-deps torch --index-url INDEX") and project == "--editable ."
    assert ("gave no CPU build" in capsys.readouterr().err) != reachable


def test_a_gpu_gets_the_default_build_and_a_failed_install_is_tried_again(install, monkeypatch):
    monkeypatch.setenv("NO_GPU", "0")
    monkeypatch.setenv("FAILING", "editable")
    with pytest.raises(SystemExit):
        install(LINUX)
    monkeypatch.delenv("FAILING")
    assert install(LINUX) == ["--editable ."]


@pytest.mark.parametrize(
    ("target", "calls"),
    [
        ("repro", ["repro"]),
        ("corpora", ["repro experiments/corpora/dvc.yaml"]),
        ("hindi", ["repro experiments/hindi/dvc.yaml"]),
    ],
)
def test_make_runs_dvc_past_an_empty_lock_file(tmp_path, target, calls):
    program(tmp_path / ".venv/bin/dvc", '#!/bin/sh\ntest ! -e dvc.lock && echo "$*"')
    whole = Path(program(tmp_path / "experiments/corpora/dvc.lock", "schema: '2.0'"))
    (tmp_path / "dvc.lock").touch()
    command = ["make", "--silent", "--no-print-directory", "-f", REPO / "Makefile", "PYTHON=true"]
    output = subprocess.check_output([*command, target], cwd=tmp_path, text=True)
    assert output.splitlines() == calls
    assert whole.exists()
