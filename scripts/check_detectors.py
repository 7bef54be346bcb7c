"""Load each detector that a pipeline has trained, and check it against its report's predictions.

Usage, in the pipeline's folder: python check_detectors.py REPORTS [PAIRS]

It scores PAIRS test pairs, spread evenly, or else all of them. It uses no memo.
"""

import sys
from pathlib import Path

import pandas as pd

from paraphrase import Detector
from paraphrase.config import load_config
from paraphrase.corpus.load import load_corpus

TOLERANCE = 0.001  # On the processor that trained it. The report has four decimals.
BATCH_TOLERANCE = 0.01  # In bfloat16, a fine-tuned network rounds otherwise in other batches.

reports, failed = Path(sys.argv[1]), []
for name, experiment in load_config().experiments.items():
    test = load_corpus(experiment.spec.corpus, experiment.spec.seed).test
    if sys.argv[2:]:
        test = test.iloc[:: max(1, len(test) // int(sys.argv[2]))]
    reported = pd.read_csv(reports / f"predictions/{name}.csv", dtype=str).iloc[test.index]
    detector = Detector.load(f"data/detectors/{name}.zip")
    found = detector.score_test_set(test)
    gap = abs(found[:, detector.positive_index] - reported["probability"].astype(float)).max()
    others = (detector.classes_[detector.decide(found)].astype(str) != reported["predicted"]).sum()
    print(f"{name}: {others} of {len(test):,} answers differ, and probabilities by {gap:.5f}")
    tolerance = BATCH_TOLERANCE if experiment.spec.finetune else TOLERANCE
    failed += [name] * bool(others or gap > tolerance)
sys.exit(f"These differ from their reports: {', '.join(failed)}" if failed else 0)
