import multiprocessing

import numpy as np
import pandas as pd

from paraphrase.bench import steps, timing


def test_the_plain_sweep_leaves_no_process_to_wait_for(monkeypatch):
    monkeypatch.setattr(steps, "FOLDS", 2)
    monkeypatch.setattr(steps, "PAPER_CLASSIFIERS", ["logistic_regression"])
    table, y = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 3))), np.arange(80) % 2
    before = set(multiprocessing.active_children())
    timing.sweep(table, y, 2, plain=True)
    assert set(multiprocessing.active_children()) <= before
