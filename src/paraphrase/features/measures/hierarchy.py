"""NLTK's six WordNet similarities for many pairs of synsets at once, scaled to lie in 0 to 1."""

from functools import cache

import numpy as np

from paraphrase.models.synsets import UNSEEN, Node, load_synsets

MEASURES = ("wup", "path", "lch", "res", "jcn", "lin")
DEPTH = {"n": 19, "v": 13}
"""The depth of WordNet 3.0's hierarchies, counting the root that is simulated above the verbs."""

ROOT = 0
"""That root. No synset has this offset, as each data file starts with the licence."""

_ROOT_NODE = Node("*ROOT*", 0, 0, {ROOT: 0}, branches=False)
_OFFSETS = 10**8  # An offset has eight digits.


def similarities(pos: str, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A row of `MEASURES` for each pair of nouns, or of verbs. Wu-Palmer depends on the order."""
    synsets, numbers = np.unique(np.concatenate([first, second]), return_inverse=True)
    a, b = np.split(numbers, 2)
    lineages = [_lineage(pos, synset) for synset in synsets.tolist()]
    sizes = np.array([len(lineage) for lineage in lineages])
    ancestor, steps, reach, depth, information = np.concatenate(lineages).T
    ancestor = ancestor.astype(np.int64)

    # Join each pair's two lineages: `left` and `right` are the rows of its common ancestors.
    pair = np.repeat(np.arange(len(a)), sizes[a])
    left = np.arange(len(pair)) + (np.cumsum(sizes)[a] - np.cumsum(sizes[a]))[pair]
    keys = np.repeat(np.arange(len(synsets)), sizes) * _OFFSETS + ancestor
    order = np.argsort(keys)
    wanted = b[pair] * _OFFSETS + ancestor[left]
    right = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
    common = keys[right] == wanted
    left, right = left[common], right[common]
    starts = np.searchsorted(pair[common], np.arange(len(a)))  # Every pair shares a root.

    subsumer_depth = depth[left[starts]]
    wup = 2 * subsumer_depth / (reach[left[starts]] + reach[right[starts]] + 2 * subsumer_depth)
    nodes = np.minimum.reduceat(steps[left] + steps[right], starts) + 1
    lch = np.log(2 * DEPTH[pos] / nodes) / np.log(2 * DEPTH[pos])

    own = information[steps == 0]
    shared, total = np.maximum.reduceat(information[left], starts), own[a] + own[b]
    jcn = np.where((own[a] == 0) | (own[b] == 0), 0, 1 / (1 + (total - 2 * shared).clip(min=0)))
    lin = np.divide(2 * shared, total, out=np.zeros(len(a)), where=total > 0)
    res = shared / _largest_information()
    return np.column_stack([wup, 1 / nodes, lch, res, np.where(a == b, 1, jcn), lin]).clip(0, 1)


@cache
def _largest_information() -> float:
    return max(max(load_synsets(pos).information.values()) for pos in DEPTH)


@cache
def _lineage(pos: str, synset: int) -> np.ndarray:
    """A row for each ancestor: its offset, steps up, shortest path, depth, information content.

    The rows are in the order in which NLTK's Wu-Palmer prefers a subsumer: greatest minimum
    depth, then the synset itself, then name.
    """
    synsets = load_synsets(pos)
    node = synsets.node(synset)
    steps = dict(node.ancestors)
    nodes = {ancestor: synsets.node(ancestor) for ancestor in steps}
    if pos == "v":
        steps[ROOT], nodes[ROOT] = max(steps.values()) + 1, _ROOT_NODE

    def reach(ancestor: int) -> int:
        """The shortest path can go over the top of an ancestor and down again."""
        if not node.branches:
            return steps[ancestor]
        return min(steps[top] + down for top, down in nodes[ancestor].ancestors.items())

    def information(ancestor: int) -> float:
        return 0 if ancestor == ROOT else synsets.information.get(ancestor, UNSEEN)

    preferred = sorted(nodes, key=lambda n: (-nodes[n].min_depth, n != synset, nodes[n].name))
    rows = [(n, steps[n], reach(n), nodes[n].max_depth + 1, information(n)) for n in preferred]
    return np.array(rows, dtype=float)
