"""What macOS and GPU machines do, as their libraries' sources give it, acted out on any machine."""

import os
import runpy
import sys

import pytest

import paraphrase
from paraphrase.errors import UserError
from paraphrase.models import device
from paraphrase.resources.libraries import import_library

NO_LIBOMP = "Library could not be loaded.\\nLibrary not loaded: @rpath/libomp.dylib"


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        (f"raise OSError('{NO_LIBOMP}')", UserError, "brew install libomp"),
        (f"raise ValueError('{NO_LIBOMP}')", UserError, "brew install libomp"),
        ("raise OSError('another fault')", OSError, "another fault"),
    ],
)
def test_a_missing_openmp_says_how_to_install_it(tmp_path, monkeypatch, source, error, message):
    (tmp_path / "booster.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(error, match=message):
        import_library("booster")


@pytest.mark.parametrize(("platform", "threads"), [("darwin", "1"), ("linux", "8")])
def test_importing_the_package_on_macos_leaves_one_openmp_thread(monkeypatch, platform, threads):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    monkeypatch.setattr(sys, "platform", platform)
    runpy.run_path(paraphrase.__file__)
    assert os.environ["OMP_NUM_THREADS"] == threads


@pytest.fixture
def gpu_without_kernels(monkeypatch):
    import torch

    def ones(*shape, device):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device\n")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", ones)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.delenv("PARAPHRASE_DEVICE", raising=False)
    device._device.cache_clear()
    yield
    device._device.cache_clear()


def test_an_unusable_gpu_gives_way_to_the_cpu_and_says_so_once(gpu_without_kernels, capsys):
    assert (device.has_gpu(), device.device()) == (False, "cpu")
    (line,) = capsys.readouterr().err.splitlines()
    assert "no kernel image" in line and "on the CPU" in line


def test_the_device_can_be_chosen(gpu_without_kernels, monkeypatch, capsys):
    monkeypatch.setenv("PARAPHRASE_DEVICE", "cpu")
    assert (device.device(), capsys.readouterr().err) == ("cpu", "")
    for choice, message in [("cuda:1", "no kernel image"), ("tpu", "auto, cpu, cuda")]:
        monkeypatch.setenv("PARAPHRASE_DEVICE", choice)
        with pytest.raises(UserError, match=message):
            device.device()
