"""Progress and messages, all on standard error."""

import sys
from collections.abc import Iterable
from typing import Any


def progress(items: Iterable[Any] | None, title: str, *, shown: bool = True, **more: Any) -> Any:
    """A tqdm bar with the rate and the time left. Work that ends within two seconds shows none."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 15  # A log file keeps every redraw.
    return tqdm(items, desc=title, disable=not shown, delay=2, mininterval=interval, **more)


def note(message: str) -> None:
    print(message, file=sys.stderr)
