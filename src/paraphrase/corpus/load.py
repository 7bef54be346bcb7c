"""From the `corpus:` section to checked training and test pairs."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from paraphrase.corpus import known
from paraphrase.corpus.identity import checksum, holds_msrp
from paraphrase.corpus.info import CorpusInfo
from paraphrase.corpus.labels import find_class, paraphrase_class
from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import CorpusSettings, ReadSettings, option
from paraphrase.errors import UserError
from paraphrase.progress import note


@dataclass(frozen=True)
class Corpus:
    info: CorpusInfo
    train: pd.DataFrame  # `id`, `sentence1`, `sentence2`, `label`, all text.
    test: pd.DataFrame


def load_corpus(settings: CorpusSettings, seed: int) -> Corpus:
    """Find, read and check the corpus. `seed` matters only when one file is split."""
    asked = settings.known_name
    paths = known.obtain(asked, settings.folders) if asked else settings.files()
    if asked:
        train, test = _read_known(asked, paths, settings)
    elif settings.file:
        train, test = _read_and_split(paths[0], settings, seed)
    else:
        train, test = (_read_labelled(path, settings.read) for path in paths)
    classes = sorted(train["label"].unique())
    test = test.assign(label=_as_in_training(test["label"], classes, paths[-1]))

    digest = checksum(train, test)
    name, title = _identify(digest, paths)
    if name == "msrp-glue":
        note(f"{paths[0]} is GLUE's tokenised MSRP, so published figures are not comparable.")
    elif asked and name != asked:
        raise UserError(
            f"{paths[0]} and {paths[1]} do not hold the pairs of {asked}: the checksum differs. "
            f"{known.where_to_put(asked, settings.folders)} To use these files as they are, give "
            "them as corpus.train and corpus.test."
        )
    info = CorpusInfo(
        name=name,
        title=title,
        checksum=digest,
        test_checksum=checksum(train.iloc[:0], test),
        classes=classes,
        positive=paraphrase_class(classes, settings.positive),
        n_train=len(train),
        n_test=len(test),
        from_msrp=name.startswith("msrp") or holds_msrp(pd.concat([train, test])),
    )
    return Corpus(info, train, test)


def _read_known(
    name: str, paths: list[Path], settings: CorpusSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    corpus = known.KNOWN[name]
    try:
        train, test = (_read_labelled(path, ReadSettings(sheet=corpus.sheet)) for path in paths)
    except UserError as error:
        raise UserError(f"{error}\n{known.where_to_put(name, settings.folders)}") from None
    if corpus.test_id:
        test["id"] = [corpus.test_id.format(row) for row in range(1, len(test) + 1)]
    return train, test


def _read_and_split(
    path: Path, settings: CorpusSettings, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    from paraphrase.corpus.split import split

    pairs = _read_labelled(path, settings.read)
    train, test = split(pairs, settings.test_share, seed)
    if train["label"].nunique() < pairs["label"].nunique() or test["label"].nunique() < 2:
        raise UserError(
            f"Splitting {path} into {len(train):,} training and {len(test):,} test pairs leaves "
            "one side without a class. Add pairs, or change corpus.test_share or the seed."
        )
    return train, test


def _read_labelled(path: Path, settings: ReadSettings) -> pd.DataFrame:
    pairs = read_pairs(path, settings).pairs
    if "label" not in pairs:
        raise UserError(
            f"{path} has no labels, and training and test pairs need them. If it has a label "
            f"column, name it with {option('label')}. `paraphrase predict --input` scores "
            "unlabelled pairs."
        )
    if pairs["label"].nunique() < 2:
        raise UserError(
            f"{path} has a single class: every label is '{pairs['label'].iloc[0]}'. "
            "It needs pairs of at least two classes."
        )
    repeated = pairs["id"][pairs["id"].duplicated()]
    if len(repeated):
        raise UserError(
            f"{path} has duplicate ids, such as '{repeated.iloc[0]}'. Give each pair its own id, "
            f"or name another column with {option('id')}."
        )
    return pairs


def _as_in_training(labels: pd.Series, classes: list[str], path: Path) -> pd.Series:
    spelling = {label: find_class(label, classes) for label in labels.unique()}
    for label, found in spelling.items():
        if found is None:
            raise UserError(
                f"{path} has the class '{label}', which no training pair has. The training "
                f"classes are {', '.join(classes)}. Use the same labels in both files."
            )
    return labels.map(spelling)


def _identify(digest: str, paths: list[Path]) -> tuple[str, str]:
    for name, corpus in known.KNOWN.items():
        if corpus.checksum == digest:
            return name, corpus.title
    if tuple(map(known.published_sha256, paths)) == known.GLUE_SHA256:
        return "msrp-glue", known.GLUE_TITLE
    return "custom", " and ".join(path.name for path in paths)
