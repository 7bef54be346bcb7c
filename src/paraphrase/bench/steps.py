"""Each step of the benchmark, done our way and done plainly, with the default models.

A step takes a list of items and gives a table, whose values the two ways must agree on.
"""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from paraphrase.features.lexical import Lexical
from paraphrase.features.semantic import Semantic
from paraphrase.learning.classifiers import CLASSIFIERS, PAPER_CLASSIFIERS, build, grid
from paraphrase.learning.plan import SweepPlan
from paraphrase.models.encoder import encode
from paraphrase.models.parser import load_spacy, parse
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.resources.hub import snapshot
from paraphrase.runtime import Workers
from paraphrase.text.sentence import Pair

SEED, FOLDS = 0, 10
Work = Callable[[list[Any]], pd.DataFrame]


def lexical(pairs: list[Pair]) -> pd.DataFrame:
    return pd.DataFrame(dict(Lexical().score(pairs, {}, ascii_only=True)))


def plain_lexical(pairs: list[Pair]) -> pd.DataFrame:
    from paraphrase.bench.lexical_reference import lexical

    return pd.DataFrame([lexical(a.text, b.text) for a, b in pairs])


def wordnet(pairs: list[Pair]) -> pd.DataFrame:
    return pd.DataFrame(dict(Semantic(measures=("wordnet",)).score(pairs, {}, ascii_only=True)))


def plain_wordnet(pairs: list[Any]) -> pd.DataFrame:
    from paraphrase.bench.reference import wordnet_similarity

    return pd.DataFrame([wordnet_similarity(a.parse, b.parse) for a, b in pairs])


def wmd(pairs: list[Pair]) -> pd.DataFrame:
    return pd.DataFrame(dict(Semantic(measures=("wmd",)).score(pairs, {}, ascii_only=True)))


def plain_wmd(pairs: list[Pair]) -> pd.DataFrame:
    from paraphrase.bench.reference import keyed_vectors, wmd

    vectors = keyed_vectors(Semantic().vectors)
    return pd.DataFrame({"wmd": [wmd(a.words, b.words, vectors) for a, b in pairs]})


def _fingerprints(parses: list[Any]) -> pd.DataFrame:
    return pd.DataFrame({"parse": [zlib.crc32(repr(list(rows)).encode()) for rows in parses]})


def parser(texts: list[str]) -> pd.DataFrame:
    return _fingerprints([zip(*found, strict=True) for found in parse(texts, ParserSettings())])


def plain_parser(texts: list[str]) -> pd.DataFrame:
    docs = load_spacy(ParserSettings().model).pipe(texts)
    return _fingerprints([[(t.text, t.pos_, t.head.i, t.dep_) for t in doc] for doc in docs])


def encoder(texts: list[str]) -> pd.DataFrame:
    return pd.DataFrame(encode(texts, EncoderSettings()))


@cache
def _sentence_transformer() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(snapshot(EncoderSettings().model, None)))


def plain_encoder(texts: list[str]) -> pd.DataFrame:
    return pd.DataFrame(_sentence_transformer().encode(texts, normalize_embeddings=True))


def sweep(table: pd.DataFrame, y: np.ndarray, workers: Workers) -> pd.DataFrame:
    from paraphrase.learning.criterion import Criterion
    from paraphrase.learning.folds import Training
    from paraphrase.learning.sweep import sweep

    plan = SweepPlan(seed=SEED, folds=FOLDS, classifiers={name: {} for name in PAPER_CLASSIFIERS})
    swept = sweep(Training.of(table, y), table[:1], plan, workers)
    scores = {n: Criterion().mean(o.held_out, y, swept.folds) for n, o in swept.outcomes.items()}
    return pd.DataFrame([scores])


def plain_sweep(table: pd.DataFrame, y: np.ndarray, cores: int) -> pd.DataFrame:
    from joblib import Parallel, delayed
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    from paraphrase.learning.folds import INNER_FOLDS

    outer, inner = (
        StratifiedKFold(n, shuffle=True, random_state=SEED) for n in (FOLDS, INNER_FOLDS)
    )

    def model(name: str, point: dict[str, Any]) -> Any:
        estimator = build(name, point, SEED)
        if CLASSIFIERS[name].calibrated:
            estimator = CalibratedClassifierCV(estimator, cv=inner, ensemble=False)
        return make_pipeline(StandardScaler(), estimator)

    X, best, scores = np.ascontiguousarray(table.to_numpy(float)), [], {}
    for name in PAPER_CLASSIFIERS:
        models = [model(name, point) for point in grid(name, {})]
        found = [100 * cross_val_score(m, X, y, cv=outer, n_jobs=cores).mean() for m in models]
        scores[name] = max(found)
        best.append(models[np.argmax(found)])
    Parallel(cores)(delayed(chosen.fit)(X, y) for chosen in best)
    return pd.DataFrame([scores])


class Step(NamedTuple):
    ours: Work
    plain: Work
    per_sentence: bool
    tolerance: float


FEATURE_STEPS = {
    "lexical": Step(lexical, plain_lexical, False, 1e-9),
    "wordnet": Step(wordnet, plain_wordnet, False, 1e-9),
    "wmd": Step(wmd, plain_wmd, False, 1e-6),
    "parser": Step(parser, plain_parser, True, 0),
    "encoder": Step(encoder, plain_encoder, True, 1e-5),
}
SWEEP_TOLERANCE = 1e-6
