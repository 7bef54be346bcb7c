"""From ordered pairs of sentences to the frozen network's readings, on every core."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, cached_property
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import torch
from joblib import cpu_count
from safetensors.torch import load_file
from tokenizers import Tokenizer

from paraphrase.errors import UserError
from paraphrase.general.network import Network
from paraphrase.models import int8
from paraphrase.models.device import device
from paraphrase.progress import progress
from paraphrase.resources.hub import snapshot
from paraphrase.text.visible import visible

T = TypeVar("T")
MODEL = "cross-encoder/nli-deberta-v3-base"
BATCH_TOKENS = {"cpu": 384, "cuda": 8192}
_SPECIAL = re.compile(r"\[(?=(CLS|SEP|PAD|UNK|MASK)\])")  # In a user's text, these are words.
_ONE_CALLER = Lock()

if hasattr(os, "register_at_fork"):  # OpenMP's threads would hang in a forked child.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class Reading(NamedTuple):
    """Of `[CLS] first [SEP] second [SEP]`. A token's states in all the layers are one row."""

    tokens: Any
    logits: Any
    states: Any


@contextmanager
def _cores() -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` that gives each task one core, so that no value depends on how many there are."""
    with _ONE_CALLER:
        before, count = torch.get_num_threads(), cpu_count(only_physical_cores=True)
        if sys.platform != "darwin":  # There, the limit of one is ours, and is meant for OpenMP.
            count = min(count, before)
        size = count if device() == "cpu" else 1
        pool = ThreadPoolExecutor(size, initializer=torch.set_num_threads, initargs=(1,))
        try:
            yield pool.map
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(before)


def _batches(texts: Sequence[list[int]], budget: int) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    for text in texts:
        batch.append(text)
        if sum(map(len, batch)) >= budget:
            yield batch
            batch = []
    yield from filter(None, [batch])


class Reader:
    def __init__(self, quantized: bool) -> None:
        self.folder, self.quantized = snapshot(MODEL, None), quantized

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each file format fails in its own way.
            raise UserError(
                f"The model in {self.folder} could not be loaded: {error}. Remove it with "
                f"`hf cache rm model/{MODEL}`, and run again."
            ) from error

    @cached_property
    def _tokenizer(self) -> Any:
        with self._loading():
            return Tokenizer.from_file(str(self.folder / "tokenizer.json"))

    @cached_property
    def _network(self) -> Network:
        with self._loading():
            weights = load_file(self.folder / "model.safetensors")
        weights = {name: values.to(device()) for name, values in weights.items()}
        with _cores() as each:
            return Network(weights, quantized=self.quantized, each=each)

    def tokens(self, first: str, second: str) -> list[int]:
        texts = (_SPECIAL.sub("[ ", " ".join(visible(text).split())) for text in (first, second))
        return self._tokenizer.encode(*texts).ids

    def read(
        self, pairs: Sequence[tuple[str, str]], layers: Sequence[int], use: Callable[[Reading], T]
    ) -> list[T]:
        """What `use` makes of each reading, since all their states together may not fit."""
        if not pairs:
            return []
        texts, network = [self.tokens(*pair) for pair in pairs], self._network

        @torch.inference_mode()
        def work(batch: list[list[int]]) -> list[T]:
            readings = zip(batch, network.read(batch, layers), strict=True)
            return [use(Reading(torch.tensor(ids), *own)) for ids, own in readings]

        budget = min(BATCH_TOKENS[torch.device(device()).type], sum(map(len, texts)) // 4)
        found: list[T] = []
        bar = progress(None, "network", unit="reading", total=len(texts), leave=False)
        with _cores() as each, bar:
            for results in each(work, _batches(texts, budget)):
                found += results
                bar.update(len(results))
        return found


@cache
def load_reader() -> Reader:
    return Reader(int8.available())
