"""Score this corpus's test pairs with a detector that was trained on another."""

import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.detector.model import Detector
from paraphrase.errors import UserError
from paraphrase.paramfile import ParamFile
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.results import VOTE, Result, Summary
from paraphrase.stages.common import CORPUS_INFO, ORIGINAL, PAIRS, TEST_LABELS, read_json, run
from paraphrase.stages.result_files import corpus_signature, kind_of, predictions, write_result


def main(name: str) -> None:
    detector = Detector.load(ParamFile().section(f"transfer.{name}", str))
    manifest, corpus = detector.manifest, CorpusInfo(**read_json(CORPUS_INFO))
    if len(manifest.classes) == len(corpus.classes) == 2:  # Then only the names can differ.
        order = [
            manifest.classes.index(manifest.positive) ^ (c != corpus.positive)
            for c in corpus.classes
        ]
    elif manifest.classes == corpus.classes:
        order = list(range(len(corpus.classes)))
    else:
        raise UserError(
            f"transfer.{name}: the detector's classes are {', '.join(manifest.classes)}, but the "
            f"corpus's are {', '.join(corpus.classes)}."
        )
    if corpus.from_msrp:
        for model in manifest.pretrained_models():
            refuse_contaminated(model)

    pairs = pd.read_parquet(PAIRS[ORIGINAL]).query("split == 'test'")
    found = detector.predict_proba(pairs)[:, order]
    test = predictions(VOTE, pd.read_parquet(TEST_LABELS), found, corpus.classes)
    trained_on = manifest.signature["corpus"]
    summary = Summary(
        id=name,
        description=f"The detector {manifest.experiment}, trained on {trained_on}",
        kind=kind_of(list(manifest.families)),
        families=list(manifest.families),
        features=list(manifest.typical),
        pruned=[],
        augmented=False,
        grouped_folds=False,
        voting=manifest.vote.voting,
        members=manifest.vote.members,
        cv_accuracy=float("nan"),
        classifiers={},
        signature=manifest.signature | corpus_signature(corpus) | {"trained on": trained_on},
    )
    write_result(Result(summary, test, test.iloc[:0].assign(fold=0)))


if __name__ == "__main__":
    run(main)
