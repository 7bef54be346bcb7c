"""Train the head. Each member leaves out a fold, and their scores on those calibrate the whole."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import torch
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid

from paraphrase.general.head import Head, both_ways, parts_of
from paraphrase.general.network import LABELS
from paraphrase.general.study.settings import HELD_OUT, KNOWN, READINGS, STATES, Study
from paraphrase.progress import progress

BATCH = 32
HIDDEN_RATE = 10  # The hidden layer's inputs are scaled down, so it takes so much larger steps.
ONE_WAY = 0.3  # The weight of the loss on the order that holds where a claim is added.
ENTAILMENT = LABELS.index("entailment")


class _Readings:
    """By pair, whose two orders lie end to end."""

    def __init__(self) -> None:
        with np.load(READINGS) as kept:
            starts, tokens = kept["starts"], torch.from_numpy(kept["tokens"])
            self.logits = torch.from_numpy(kept["logits"]).view(-1, 2, len(LABELS))
        self._spans = [slice(*ends) for ends in pairwise(starts[::2])]
        self._states = torch.from_numpy(np.load(STATES, "c"))
        self._parts = torch.cat([parts_of(tokens[a:b]) for a, b in pairwise(starts)])

    def batch(self, rows: np.ndarray) -> tuple[Any, Any, Any]:
        states = torch.cat([self._states[self._spans[row]] for row in rows]).float()
        parts = self._parts.view(len(self._spans), -1)[rows].flatten()
        return states, parts, self.logits[rows].flatten(0, 1)

    def judged(self, head: Head, rows: np.ndarray, dropout: float = 0) -> Any:
        """Log-odds by pair, order and member."""
        return head(*self.batch(rows), dropout).view(len(rows), 2, -1)


def _batches(rows: np.ndarray) -> list[np.ndarray]:
    return np.array_split(rows, max(1, len(rows) // BATCH))


def _families(sentences: pd.Series) -> np.ndarray:
    """PAWS has several variants of a sentence, which must share a fold."""
    vectors = TfidfVectorizer(max_df=max(2, len(sentences) // 50)).fit_transform(sentences)
    return connected_components(vectors @ vectors.T > 0.5)[1]


def _fit(study: Study, readings: _Readings, pairs: pd.DataFrame) -> Head:
    recipe, draw = study.head, np.random.default_rng(study.seed)
    torch.manual_seed(study.seed)
    head = Head(study.layers, recipe.members, recipe.units)
    states = readings.batch(draw.choice(len(pairs), 400))[0]
    head.centre, head.spread = states.mean(0), states.std(0)

    soft = pairs["kind"].replace("", "unstated").map(recipe.near_misses).fillna(0)
    labels = torch.tensor(np.maximum(pairs["label"], soft).to_numpy("f4"))
    labels = labels[:, None].expand(-1, recipe.members)
    seen = torch.tensor(pairs["fold"].to_numpy())[:, None] != torch.arange(recipe.members)
    weights = (
        seen * torch.tensor(pairs["set"].map(recipe.weights).fillna(1).to_numpy("f4"))[:, None]
    )
    # Where a claim is added, one order holds all the same. The network's own labels tell which.
    added = torch.tensor((pairs["kind"] == "added").to_numpy())[:, None]
    holding = readings.logits.log_softmax(2)[..., ENTAILMENT].argmax(1)

    batches = [b for _ in range(recipe.epochs) for b in _batches(draw.permutation(len(pairs)))]
    rest = [each for each in head.parameters() if each is not head.hidden]
    groups = [{"params": [head.hidden]}, {"params": rest}]
    optimizer = torch.optim.AdamW(groups, weight_decay=recipe.decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [HIDDEN_RATE * recipe.rate, recipe.rate],
        total_steps=len(batches),
        pct_start=0.1,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    for rows in progress(batches, "training", unit="batch"):
        odds = readings.judged(head, rows, recipe.dropout)
        both = both_ways(*odds.unbind(1))
        loss = binary_cross_entropy_with_logits(both, labels[rows], reduction="none")
        loss = loss - ONE_WAY * added[rows] * logsigmoid(odds[range(len(rows)), holding[rows]])
        optimizer.zero_grad()
        (loss * weights[rows]).mean(0).sum().backward()
        optimizer.step()
        schedule.step()
    return head.requires_grad_(False)


def run(study: Study) -> None:
    table, readings = pd.read_parquet(KNOWN), _Readings()
    training = (table["role"] == "train").to_numpy()  # These come first.
    table["fold"] = 0
    table.loc[training, "fold"] = _families(table["sentence1"][training]) % study.head.members
    head = _fit(study, readings, table[training])

    odds = torch.cat([readings.judged(head, rows) for rows in _batches(np.arange(len(table)))])
    unseen = odds[range(len(table)), :, table["fold"].tolist()]
    both = both_ways(*torch.where(torch.tensor(training)[:, None], unseen, odds.mean(2)).T)
    platt = LogisticRegression().fit(both.numpy()[training, None], table["label"][training])
    head.calibration = torch.tensor(
        [platt.coef_.item(), platt.intercept_.item() + study.head.margin]
    )
    head.save(study.head.file)

    table["probability"] = head.probability(both)
    table["mutual"] = (readings.logits.argmax(2) == ENTAILMENT).all(1).numpy()
    table.drop(columns=["sentence1", "sentence2"]).to_parquet(HELD_OUT)
