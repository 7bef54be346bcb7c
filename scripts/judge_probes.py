"""Cross-validate an `entailment` probe's layers, pooling and regularisation, on training pairs.

Usage, in a pipeline's folder: python judge_probes.py EXPERIMENT

It tries each of the experiment's `kept_layers` in each pooling, and then the best of them together.
All come from one reading of each pair, which the memo shares with the pipeline.
"""

import sys
from dataclasses import replace
from itertools import product

from paraphrase.runtime import Workers, tune_process

STRENGTHS = (0.001, 0.003, 0.01, 0.03)
FOLDS = 5


def main(experiment: str) -> None:
    import numpy as np
    import pandas as pd
    from sklearn.metrics import log_loss

    from paraphrase.config import load_config
    from paraphrase.corpus.load import load_corpus
    from paraphrase.corpus.sentences import sentence_numbers
    from paraphrase.features.featurizer import Featurizer
    from paraphrase.learning.folds import Training
    from paraphrase.models.pair_reading import POOLINGS
    from paraphrase.text.pairs import as_pairs

    config = load_config()
    spec, runtime = config.experiments[experiment].spec, config.sections.runtime
    train, family = load_corpus(spec.corpus, spec.seed).train, spec.features["entailment"]
    kept, y = family.reading().layers, np.unique(train["label"], return_inverse=True)[1]
    with Workers(runtime, runtime.open_memo()) as workers:
        featurizer = Featurizer(spec.only("entailment"), workers=workers)
        readings = featurizer.readings("entailment", featurizer.prepare(as_pairs(train)))
    rows = Training.of(train, y)
    rows = replace(rows, sentences=sentence_numbers(train)) if spec.group_folds else rows
    splits = list(rows.splits(rows.folds(FOLDS, spec.seed)))

    def judged(layers: tuple[int, ...], pooling: tuple[str, ...], c: float) -> dict:
        keys = {"layers": layers, "pooling": pooling, "probe_c": c}
        probed = family.model_copy(update=keys | {"kept_layers": kept})
        states = pd.DataFrame(probed.columns(readings)).drop(columns=[*family.features()])
        found = np.empty((len(y), y.max() + 1), np.float32)
        for fitted, held in splits:
            probe = probed.learn(states.iloc[fitted], y[fitted], spec.seed)
            found[held] = probe.model_.predict_proba(states.iloc[held].to_numpy(np.float32))
        return keys | {"accuracy": 100 * (found.argmax(1) == y).mean(), "loss": log_loss(y, found)}

    alone = [judged((layer,), (way,), STRENGTHS[1]) for layer, way in product(kept, POOLINGS)]
    best = sorted(alone, key=lambda row: row["loss"])
    layers, ways = ([*dict.fromkeys(row[key][0] for row in best)] for key in ("layers", "pooling"))
    together = [
        judged(tuple(sorted(layers[:depth])), tuple(ways[:count]), c)
        for depth, count, c in product((1, 2, 3), (1, 2), STRENGTHS)
    ]
    table = pd.DataFrame([*alone, *together]).drop_duplicates().sort_values("loss")
    print(table.round({"accuracy": 2, "loss": 4}).to_string(index=False))


if __name__ == "__main__":
    tune_process()
    main(*sys.argv[1:])
