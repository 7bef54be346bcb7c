"""Keep the frozen network's readings of the training and development pairs, in both orders."""

import numpy as np
import pandas as pd

from paraphrase.general.network import WIDTH
from paraphrase.general.reader import load_reader
from paraphrase.general.study.settings import KNOWN, READINGS, STATES, Study
from paraphrase.progress import progress

CHUNK = 1000


def run(study: Study) -> None:
    table, reader = pd.read_parquet(KNOWN), load_reader()
    given = zip(table["sentence1"], table["sentence2"], strict=True)
    pairs = [ordered for a, b in given for ordered in ((a, b), (b, a))]
    tokens = [reader.tokens(*pair) for pair in pairs]
    starts = np.cumsum([0, *map(len, tokens)])
    shape = int(starts[-1]), WIDTH * len(study.layers)
    states, logits = np.lib.format.open_memmap(STATES, "w+", np.float16, shape), []
    for first in progress(range(0, len(pairs), CHUNK), "reading", unit="chunk"):
        found = reader.read(pairs[first : first + CHUNK], study.layers, lambda reading: reading)
        for start, reading in zip(starts[first:], found, strict=False):
            states[start : start + len(reading.tokens)] = reading.states.numpy()
            logits.append(reading.logits.numpy())
    states.flush()
    np.savez(READINGS, tokens=np.concatenate(tokens), starts=starts, logits=np.stack(logits))
