"""Running independent tasks on local processes or on a Dask cluster, unless the memo has them.

Every task computes on one thread, so its result is the same for any number of workers.
"""

import atexit
import ctypes
import gc
import multiprocessing
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from paraphrase.digests import digest
from paraphrase.errors import UserError
from paraphrase.memo import Memo, memo_folder
from paraphrase.progress import progress
from paraphrase.settings import Settings

T = TypeVar("T")
R = TypeVar("R")

WORKER_BYTES = 2.5e9  # Room for one worker with a parser or an encoder loaded.
TASKS_AHEAD = 16  # Per worker: enough to ride out a slow task, few enough to bound memory.
WORTH_SHARING = {"fork": 0.2, "spawn": 6}  # Seconds of work, by how workers start.
ONE_THREAD = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
_pinned = False


class RuntimeSettings(Settings):
    backend: Literal["local", "dask"] = "local"
    workers: int | None = Field(default=None, ge=1)
    scheduler: str | None = None
    memo: bool = True
    memo_gigabytes: float = Field(default=5, gt=0)

    @model_validator(mode="after")
    def _scheduler_needs_dask(self) -> Self:
        if self.scheduler and self.backend != "dask":
            raise ValueError("a `scheduler` is used only with `backend: dask`")
        return self

    def worker_count(self, worker_bytes: float = WORKER_BYTES) -> int:
        """By default one worker per core, as far as memory allows."""
        if self.workers:
            return self.workers
        import psutil
        from joblib import cpu_count

        room = int(psutil.virtual_memory().total // worker_bytes)
        return max(1, min(cpu_count(only_physical_cores=True), room))

    def open_memo(self) -> Memo:
        folder = memo_folder() if self.memo else None
        return Memo(folder, int(self.memo_gigabytes * 1e9), self.scheduler)


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def tune_process() -> None:
    """For a process of our own, before any library loads."""
    global _pinned
    os.environ.update(ONE_THREAD)
    _pinned = "numpy" not in sys.modules
    gc.set_threshold(100_000)  # Imports and sentences make many objects, and next to no cycles.
    atexit.register(gc.freeze)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(-1, 2**28)  # M_TRIM_THRESHOLD and...
        mallopt(-3, 2**25)  # ...M_MMAP_THRESHOLD: reuse freed arrays, and spare the page faults.


def on_one_thread(work: Callable[[T], R], task: T) -> R | UserError:
    """For a process that we did not start, whose libraries may have their threads already.

    A user's mistake is returned, since Dask would log a raised one with its traceback.
    """
    from threadpoolctl import threadpool_limits

    os.environ.update(ONE_THREAD)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    try:
        with threadpool_limits(1):
            return work(task)
    except UserError as error:  # Its cause may be of a user's own class, which the client lacks.
        error.__cause__ = error.__context__ = None
        return error


def _outcome(task: Future[R]) -> R:
    if isinstance(result := task.result(), UserError):
        raise result
    return result


def _start_method() -> str:
    """Forking is safe only on Linux, and only while no library computes on threads of its own."""
    threaded = not _pinned or {"torch", "tensorflow"} & sys.modules.keys()
    return "fork" if sys.platform == "linux" and not threaded else "spawn"


def _become_worker() -> None:
    def end_with_parent(parent: Any) -> None:
        parent.join()
        os._exit(1)

    tune_process()
    parent = multiprocessing.parent_process()
    threading.Thread(target=end_with_parent, args=[parent], daemon=True).start()


def _singly(work: Callable[[T], R], batch: list[T]) -> list[R]:
    return [work(task) for task in batch]


class Workers:
    """A pool that starts when it first has work to share. By default, just this process."""

    def __init__(self, settings: RuntimeSettings | None = None, memo: Memo | None = None) -> None:
        self.settings = settings or RuntimeSettings(workers=1)
        self.memo = memo or Memo()
        self._shows_progress = settings is not None
        self._resources = ExitStack()
        self._executor: Executor | None = None
        self._count = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the workers, and so free the models that they hold. New ones start when needed."""
        self._resources.close()
        self._executor = None

    def _start_local(self) -> Executor:
        others = set(multiprocessing.active_children())
        context = multiprocessing.get_context(_start_method())
        executor = ProcessPoolExecutor(self._count, context, _become_worker)

        @self._resources.callback
        def end() -> None:  # Neither a running task nor a library's clean-up is worth waiting for.
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            executor.shutdown(cancel_futures=True)

        return executor

    def _start_dask(self) -> Executor:
        try:
            from distributed import Client, LocalCluster
        except ImportError:
            raise UserError(
                "`runtime.backend: dask` needs Dask: pip install 'dask[distributed]'."
            ) from None
        cluster: Any = self.settings.scheduler or self._resources.enter_context(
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

    def map(
        self,
        work: Callable[[T], R],
        tasks: Iterable[T],
        *,
        gpu: bool = False,
        worker_bytes: float = WORKER_BYTES,
    ) -> Iterator[R]:
        """The results in the tasks' order. Tasks are drawn only as workers get near them.

        `gpu` says that they run on this machine's GPU, which one process keeps busy.
        """
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        dask = self.settings.backend == "dask"
        if not self._executor and first:
            self._count = self.settings.worker_count(worker_bytes)
            if self.settings.scheduler or (dask and not gpu):
                self._executor = self._start_dask()
            elif min(self._count, len(first)) > 1 and not gpu:
                self._executor = self._start_local()
        if not self._executor or (gpu and not self.settings.scheduler):
            yield from map(work, chain(first, tasks))
            return
        running: deque[Future[R]] = deque()
        try:
            for task in chain(first, tasks):
                call: Any = partial(on_one_thread, work) if dask else work
                running.append(self._executor.submit(call, task))
                if len(running) >= TASKS_AHEAD * self._count:
                    yield _outcome(running.popleft())
            while running:
                yield _outcome(running.popleft())
        except BrokenExecutor:
            raise UserError(
                "A worker process died, most often for lack of memory. Lower `runtime.workers` "
                "and run `dvc repro` again."
            ) from None

    def _map_small(self, work: Callable[[T], R], tasks: list[T]) -> Iterator[R]:
        """As `map`, but in this process for as long as starting workers would not pay."""
        took, done, method = 0.0, 0, _start_method()
        while done < len(tasks) and not self._executor and self.settings.backend == "local":
            # The first task also loads what it needs, which a spawned worker would do again.
            if done > (method == "spawn") and took * (len(tasks) - done) > WORTH_SHARING[method]:
                break
            start = time.perf_counter()
            result = work(tasks[done])
            took, done, method = time.perf_counter() - start, done + 1, _start_method()
            yield result
        yield from self.map(work, tasks[done:])

    def _recall(
        self,
        run: Callable[[list[list[T]]], Iterable[Sequence[R]]],
        items: Sequence[T],
        keys: Sequence[str],
        size: int,
        title: str,
        foretell: Callable[[list[T], int], None] | None = None,
    ) -> list[R]:
        found = [self.memo.get(key) for key in keys]
        batches = list(chunks((n for n, value in enumerate(found) if value is None), size))
        total = sum(map(len, batches))
        if foretell and self._shows_progress and not self.settings.scheduler:
            foretell([items[n] for batch in batches for n in batch], self.settings.worker_count())
        with progress(None, title, total=total, shown=self._shows_progress) as bar:
            results = run([[items[n] for n in batch] for batch in batches])
            for batch, values in zip(batches, results, strict=True):
                for n, value in zip(batch, values, strict=True):
                    found[n] = value
                self.memo.put((keys[n], found[n]) for n in batch)
                bar.update(len(batch))
        return found

    def each(
        self, work: Callable[[T], R], tasks: Sequence[T], keys: Sequence[str], title: str
    ) -> list[R]:
        """The result of each task. With `keys`, each is kept in the memo under its own."""
        keys = keys or [""] * len(tasks)
        return self._recall(partial(self._map_small, partial(_singly, work)), tasks, keys, 1, title)

    def batched(
        self,
        work: Callable[[list[T]], Sequence[R]],
        items: Sequence[T],
        scope: str,
        size: int,
        title: str,
        *,
        gpu: bool = False,
        foretell: Callable[[list[T], int], None] | None = None,
    ) -> list[R]:
        """What a model makes of each item, whatever its batch. `scope` is the model's memo key.

        `foretell` is first given the items that the memo lacks, and the number of workers.
        """
        keys = [scope and digest(scope, gpu, item) for item in items]
        run = partial(self.map, work, gpu=gpu)
        found = self._recall(run, items, keys, size, title, foretell)
        self.stop()  # The next work needs other models, and the memory that these hold.
        return found
