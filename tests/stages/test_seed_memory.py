from types import SimpleNamespace

import pytest

from paraphrase.runtime import RuntimeSettings
from paraphrase.stages.sweep import room_for_seeds


@pytest.mark.parametrize(
    ("gigabytes", "cores", "asked", "expected"),
    [(4, 8, None, 1), (8, 8, None, 1), (16, 8, None, 2), (64, 4, None, 4), (8, 8, 3, 3)],
)
def test_seeds_train_side_by_side_only_as_far_as_memory_holds(
    monkeypatch, gigabytes, cores, asked, expected
):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes * 2**30))
    monkeypatch.setattr("joblib.cpu_count", lambda **_: cores)
    assert room_for_seeds(RuntimeSettings(workers=asked)).worker_count() == expected
