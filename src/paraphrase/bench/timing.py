"""Timing one side of one step in a new process, so that neither finds the other's caches."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import psutil
from joblib.externals.loky import get_reusable_executor

from paraphrase.bench import steps
from paraphrase.runtime import ONE_THREAD, RuntimeSettings, Workers, chunks

MEMORY_INTERVAL = 0.2
Timed = tuple[float, pd.DataFrame]


class Measurement(NamedTuple):
    seconds: float
    values: pd.DataFrame
    peak_mb: float


def _timed(work: Callable[[], pd.DataFrame]) -> Timed:
    start = time.perf_counter()
    values = work()
    return time.perf_counter() - start, values


def _warm(work: steps.Work, items: list[Any]) -> int:
    work(items)
    return os.getpid()


def on_workers(
    work: steps.Work, warm_up: list[Any], items: list[Any], size: int, cores: int
) -> Timed:
    """The clock starts once every worker has loaded its models, by working on `warm_up`."""
    os.environ.update(ONE_THREAD)  # One worker is this process itself.
    with Workers(RuntimeSettings(workers=cores)) as workers:
        warmed: set[int] = set()
        while len(warmed) < cores:
            warmed.update(workers.map(partial(_warm, work), [warm_up] * cores))
        return _timed(lambda: pd.concat(workers.map(work, chunks(items, size))))


def on_threads(work: steps.Work, warm_up: list[Any], items: list[Any], cores: int) -> Timed:
    import torch

    torch.set_num_threads(cores)
    work(warm_up)
    return _timed(lambda: work(items))


def sweep(table: pd.DataFrame, y: np.ndarray, cores: int, *, plain: bool) -> Timed:
    few = np.concatenate([np.flatnonzero(y == label)[:20] for label in np.unique(y)])
    with Workers(RuntimeSettings(workers=cores)) as workers:
        run: Any = (
            partial(steps.plain_sweep, cores=cores)
            if plain
            else partial(steps.sweep, workers=workers)
        )
        run(table.iloc[few], y[few])
        timed = _timed(lambda: run(table, y))
    # scikit-learn's idle workers would keep this process alive for five minutes.
    get_reusable_executor(reuse=True).shutdown()
    return timed


def _memory() -> int:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):  # It may just have ended.
            total += process.memory_info().rss
    return total


def measure(job: Callable[[], Timed]) -> Measurement:
    """Peak memory is the largest sum of resident memory over the job's processes."""
    peak = 0
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as executor:
        future = executor.submit(job)
        while not future.done():
            peak = max(peak, _memory())
            wait([future], MEMORY_INTERVAL)
        return Measurement(*future.result(), peak / 1e6)
