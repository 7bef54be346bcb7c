import os

import pytest

from paraphrase.errors import UserError
from paraphrase.runtime import TASKS_AHEAD, RuntimeSettings, start_workers


@pytest.mark.parametrize(
    "settings", [{"workers": 1}, {"workers": 2}, {"backend": "dask", "workers": 2}]
)
def test_results_keep_their_order_and_tasks_are_drawn_lazily(settings):
    tasks = iter(range(-40, 0))
    with start_workers(RuntimeSettings(**settings)) as workers:
        results = workers.map(abs, tasks)
        assert next(results) == 40
        assert tasks.__length_hint__() >= 40 - 2 * TASKS_AHEAD
        assert list(results) == list(range(39, 0, -1))


def test_a_dead_worker_gets_a_message():
    with (
        start_workers(RuntimeSettings(workers=2)) as workers,
        pytest.raises(UserError, match="died"),
    ):
        list(workers.map(os._exit, [1, 1]))
