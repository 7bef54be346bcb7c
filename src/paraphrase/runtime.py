"""Running independent tasks on local processes or on a Dask cluster.

Every task computes on one thread, so its result is the same for any number of workers.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from paraphrase.errors import UserError
from paraphrase.settings import Settings

T = TypeVar("T")
R = TypeVar("R")

WORKER_BYTES = 2.5e9  # Room for one worker with a parser or an encoder loaded.
TASKS_AHEAD = 4  # Per worker: enough to ride out a slow task, few enough to bound memory.
ONE_THREAD = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS")},
    "TOKENIZERS_PARALLELISM": "false",
}


class RuntimeSettings(Settings):
    backend: Literal["local", "dask"] = "local"
    workers: int | None = Field(default=None, ge=1)
    scheduler: str | None = None

    @model_validator(mode="after")
    def _scheduler_needs_dask(self) -> Self:
        if self.scheduler and self.backend != "dask":
            raise ValueError("a `scheduler` is used only with `backend: dask`")
        return self

    def worker_count(self) -> int:
        """By default one worker per core, as far as memory allows."""
        import psutil
        from joblib import cpu_count

        room = int(psutil.virtual_memory().total // WORKER_BYTES)
        return self.workers or max(1, min(cpu_count(only_physical_cores=True), room))


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def _on_one_thread(work: Callable[[T], R], task: T) -> R:
    from threadpoolctl import threadpool_limits

    os.environ.update(ONE_THREAD)  # For the libraries that the task is yet to load.
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    with threadpool_limits(1):
        return work(task)


class Workers:
    """A pool that starts when it first has more than one task."""

    def __init__(self, settings: RuntimeSettings, resources: ExitStack) -> None:
        self._settings, self._resources = settings, resources
        self._count = settings.worker_count()
        self._executor: Executor | None = None

    def _start_local(self) -> Executor:
        from joblib.externals.loky import ProcessPoolExecutor

        executor = ProcessPoolExecutor(self._count, env=ONE_THREAD)
        # After an error, running tasks are not worth waiting for.
        self._resources.push(lambda error, *_: executor.shutdown(kill_workers=bool(error)))
        return executor

    def _start_dask(self) -> Executor:
        try:
            from distributed import Client, LocalCluster
        except ImportError:
            raise UserError(
                "`runtime.backend: dask` needs Dask: pip install 'dask[distributed]'."
            ) from None
        cluster: Any = self._settings.scheduler or self._resources.enter_context(
            LocalCluster(
                n_workers=self._count, threads_per_worker=1, memory_limit=0, dashboard_address=None
            )
        )
        try:
            client = self._resources.enter_context(Client(cluster, set_as_default=False))
        except OSError as error:
            raise UserError(f"runtime.scheduler: no Dask scheduler answers. {error}") from None
        self._count = max(1, sum(client.nthreads().values()))
        return client.get_executor(pure=False)

    def map(self, work: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """The results in the tasks' order. Tasks are drawn only as workers get near them."""
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        local = self._settings.backend == "local"
        if not first or (local and (self._count == 1 or len(first) == 1)):
            yield from (_on_one_thread(work, task) for task in chain(first, tasks))
            return
        self._executor = self._executor or (self._start_local() if local else self._start_dask())
        running: deque[Future[R]] = deque()
        try:
            for task in chain(first, tasks):
                running.append(self._executor.submit(_on_one_thread, work, task))
                if len(running) >= TASKS_AHEAD * self._count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor:
            raise UserError(
                "A worker process died, most often for lack of memory. Lower `runtime.workers` "
                "and run `dvc repro` again."
            ) from None


@contextmanager
def start_workers(settings: RuntimeSettings, *, share_gpu: bool = False) -> Iterator[Workers]:
    """`share_gpu` says that the tasks run on this machine's GPU, which one worker keeps busy."""
    if share_gpu and not settings.scheduler:
        settings = RuntimeSettings(workers=1)
    with ExitStack() as resources:
        yield Workers(settings, resources)
