import os
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from paraphrase.errors import UserError
from paraphrase.runtime import TASKS_AHEAD, RuntimeSettings, Workers


@pytest.mark.parametrize(
    "settings", [{"workers": 1}, {"workers": 2}, {"backend": "dask", "workers": 2}]
)
def test_results_keep_their_order_and_tasks_are_drawn_lazily(settings):
    tasks = iter(range(-90, 0))
    with Workers(RuntimeSettings(**settings)) as workers:
        results = workers.map(abs, tasks)
        assert next(results) == 90
        assert tasks.__length_hint__() >= 90 - 2 * TASKS_AHEAD
        assert list(results) == list(range(89, 0, -1))


def test_a_dead_worker_gets_a_message():
    with (
        Workers(RuntimeSettings(workers=2)) as workers,
        pytest.raises(UserError, match="died"),
    ):
        list(workers.map(os._exit, [1, 1]))


@pytest.mark.parametrize(
    ("backend", "start"), [("local", "tune_process()"), ("local", "pass"), ("dask", "pass")]
)
def test_workers_end_when_their_stage_is_killed(backend, start):
    program = (
        f"import time; from paraphrase.runtime import *; S = RuntimeSettings; {start}\n"
        f"for _ in Workers(S(workers=2, backend='{backend}')).map(time.sleep, [0, 600, 600]):\n"
        "    print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as stage:
        stage.stdout.readline()
        workers = psutil.Process(stage.pid).children(recursive=True)
        stage.kill()
    assert len(workers) >= 2

    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 60
    while any(map(running, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    left = list(filter(running, workers))
    for process in left:
        process.kill()
    assert not left


@pytest.mark.parametrize(
    ("gigabytes", "cores", "asked", "expected"),
    [(4, 8, None, 1), (8, 8, None, 1), (16, 8, None, 2), (64, 4, None, 4), (8, 8, 3, 3)],
)
def test_seeds_train_side_by_side_only_as_far_as_memory_holds(
    monkeypatch, gigabytes, cores, asked, expected
):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes * 2**30))
    monkeypatch.setattr("joblib.cpu_count", lambda **_: cores)
    assert RuntimeSettings(workers=asked).worker_count(6e9) == expected
