import multiprocessing
import os
import sys
import time

import numpy as np
import pandas as pd

from paraphrase.bench import steps, timing


def test_a_worker_that_grows_is_not_replaced_by_a_cold_one():
    def work(items):
        state = sys.__dict__
        if items == ["warm"]:
            state["warm"] = True
        elif "weights" not in state:
            state["weights"] = np.ones(400 * 10**6, np.uint8)
            time.sleep(1.1)  # The pool looks at a worker's memory once a second.
        return pd.DataFrame({"warm": ["warm" in state], "pid": [os.getpid()]})

    _, values = timing.on_workers(work, ["warm"], list(range(12)), 1, 2)
    assert values["warm"].all()
    assert os.getpid() not in set(values["pid"])


def test_the_plain_sweep_leaves_no_process_to_wait_for(monkeypatch):
    monkeypatch.setattr(steps, "FOLDS", 2)
    monkeypatch.setattr(steps, "PAPER_CLASSIFIERS", ["logistic_regression"])
    table, y = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 3))), np.arange(80) % 2
    before = set(multiprocessing.active_children())
    timing.sweep(table, y, 2, plain=True)
    assert set(multiprocessing.active_children()) <= before
