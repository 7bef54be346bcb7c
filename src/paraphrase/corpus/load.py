"""From the `corpus:` section to checked training and test pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from paraphrase.corpus import catalogue, known
from paraphrase.corpus.identity import checksum, holds_msrp
from paraphrase.corpus.info import BEYOND_SHARE, CorpusInfo, LeftOut
from paraphrase.corpus.labels import find_class, paraphrase_class
from paraphrase.corpus.mapping import require_use
from paraphrase.corpus.read import named, read_pairs
from paraphrase.corpus.sentences import pair_keys
from paraphrase.corpus.settings import CorpusSettings, ReadSettings, option, paths_of
from paraphrase.errors import UserError
from paraphrase.progress import note

TRAINING, VALIDATION, TEST, WHOLE = "Training", "Validation", "Test", "All"


@dataclass(frozen=True)
class Corpus:
    info: CorpusInfo
    train: pd.DataFrame  # `id`, `sentence1`, `sentence2`, `label`, all text; then any numbers.
    validation: pd.DataFrame
    test: pd.DataFrame


class _Files:
    """Reads the user's files, and accounts for each of their rows."""

    def __init__(self, settings: ReadSettings, numbers: Sequence[str]) -> None:
        self.settings, self.numbers = settings, numbers
        self.read: dict[str, int] = {}
        self.left_out: list[LeftOut] = []
        self.written: set[str] = set()
        self.numbered: dict[str, str] = {}

    def pairs(self, source: list[Path], role: str) -> pd.DataFrame:
        file = read_pairs(source, self.settings, numbers=self.numbers)
        self.read[role] = len(file.pairs) + file.skipped + sum(file.left_out.values())
        self.written.update(file.written)
        self.numbered |= file.numbered
        self.leave_out(role, "bad rows", file.skipped)
        for label, count in file.left_out.items():
            self.leave_out(role, f"labelled “{label}”" if label else "without a label", count)
        return _labelled(file.pairs, named(source))

    def leave_out(self, role: str, reason: str, count: int) -> None:
        if count:
            file = role if role in self.read else WHOLE
            self.left_out.append(LeftOut(file=file, reason=reason, pairs=count))

    def without(
        self, pairs: pd.DataFrame, role: str, others: pd.DataFrame, kind: str
    ) -> pd.DataFrame:
        """The pairs that are not among the others too, whose role is `kind`."""
        shared = pd.Series(pair_keys(pairs)).isin(pair_keys(others))
        kept, what, kind = pairs[~shared].reset_index(drop=True), role.lower(), kind.lower()
        if kept["label"].nunique() < pairs["label"].nunique():
            raise UserError(
                f"{shared.sum():,} of the {len(pairs):,} {what} pairs are {kind} pairs too. They "
                f"are left out of {what}, and then a class has no pair there. Give other {kind} "
                f"or {what} pairs"
                + ", or have one file split with --file (corpus.file in params.yaml)"
                * ((role, kind) == (TRAINING, "test"))
                + "."
            )
        self.leave_out(role, f"also {kind} pairs", int(shared.sum()))
        return kept


def load_corpus(settings: CorpusSettings, seed: int, numbers: Sequence[str] = ()) -> Corpus:
    """Find, read and check the corpus. `seed` matters only for a split, or a share of the pairs."""
    asked, files = settings.known_name, _Files(settings.read, numbers)
    sources = known.obtain(asked, settings.folders) if asked else settings.sources()
    paths = [path for source in sources for path in source]
    if asked:
        train, test = _read_known(asked, sources, settings)
        files.read = {TRAINING: len(train), TEST: len(test)}
    elif settings.file:
        train, test = _split(files.pairs(sources[0], WHOLE), named(paths), settings, seed)
    else:
        train, test = map(files.pairs, sources, (TRAINING, TEST))
    held = paths_of(settings.validation)
    validation = files.pairs(held, VALIDATION) if held else train.iloc[:0]
    require_use(files.written, settings.read)
    classes = sorted(train["label"].unique())
    test = test.assign(label=_as_in_training(test["label"], classes, named(sources[-1])))

    digest = checksum(train, test)
    name, title = _identify(digest, sources)
    if name == "msrp-glue":
        note(f"{paths[0]} is GLUE's tokenised MSRP, so published figures are not comparable.")
    elif asked and name != asked:
        raise UserError(
            f"{' and '.join(map(named, sources))} do not hold the pairs of {asked}: the checksum "
            f"differs. {known.where_to_put(asked, settings.folders)} To use these files as they "
            "are, give them as corpus.train and corpus.test."
        )
    seen = 0
    if not settings.file:  # A split has no sentence on both sides.
        seen = int(pd.Series(pair_keys(test)).isin(pair_keys(train)).sum())
        if seen and not catalogue.as_published(name):
            train = files.without(train, TRAINING, test, TEST)
    if held:
        validation["label"] = _as_in_training(validation["label"], classes, named(held))
        validation = files.without(validation, VALIDATION, test, TEST)
        train = files.without(train, TRAINING, validation, VALIDATION)
        title += f", validated on {_short_name(held)}"
    if settings.train_share < 1:
        from paraphrase.corpus.split import share_of

        whole, train = len(train), share_of(train, settings.train_share, seed)
        files.leave_out(TRAINING, BEYOND_SHARE, whole - len(train))
        title += f", {100 * settings.train_share:g}% of the training pairs"
    if held or files.left_out:
        digest = checksum(train, test, *[validation] * bool(held))
    info = CorpusInfo(
        name=name,
        title=title,
        checksum=digest,
        test_checksum=checksum(train.iloc[:0], test),
        classes=classes,
        positive=_positive(classes, settings, files.numbered),
        train_counts=train["label"].value_counts().sort_index().to_dict(),
        n_test=len(test),
        n_validation=len(validation),
        from_msrp=name.startswith("msrp") or holds_msrp(pd.concat([train, validation, test])),
        read=files.read if files.left_out else {},
        left_out=files.left_out,
        seen_in_training=seen,
    )
    return Corpus(info, train, validation, test)


def _positive(classes: list[str], settings: CorpusSettings, numbered: dict[str, str]) -> str:
    if settings.positive is None and settings.read.thresholds and not settings.read.merge:
        return max(classes, key=int)
    return paraphrase_class(classes, numbered.get(settings.positive or "", settings.positive))


def _read_known(
    name: str, sources: list[list[Path]], settings: CorpusSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    corpus = catalogue.KNOWN[name]
    try:
        layout = ReadSettings(sheet=corpus.sheet)
        train, test = (_labelled(read_pairs(s, layout).pairs, named(s)) for s in sources)
    except UserError as error:
        raise UserError(f"{error}\n{known.where_to_put(name, settings.folders)}") from None
    if corpus.test_id:
        test["id"] = [corpus.test_id.format(row) for row in range(1, len(test) + 1)]
    return train, test


def _split(
    pairs: pd.DataFrame, name: str, settings: CorpusSettings, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    from paraphrase.corpus.split import split

    train, test = split(pairs, settings.test_share, seed)
    if train["label"].nunique() < pairs["label"].nunique() or test["label"].nunique() < 2:
        raise UserError(
            f"Splitting {name} into {len(train):,} training and {len(test):,} test pairs leaves "
            "one side without a class. Add pairs, or change corpus.test_share or the seed."
        )
    return train, test


def _labelled(pairs: pd.DataFrame, name: str) -> pd.DataFrame:
    if "label" not in pairs:
        raise UserError(
            f"{name} has no labels, and training and test pairs need them. If it has a label "
            f"column, name it with {option('label')}. `paraphrase predict --input` scores "
            "unlabelled pairs."
        )
    if pairs["label"].nunique() < 2:
        raise UserError(
            f"{name} has a single class: every label is '{pairs['label'].iloc[0]}'. "
            "It needs pairs of at least two classes."
        )
    repeated = pairs["id"][pairs["id"].duplicated()]
    if len(repeated):
        raise UserError(
            f"{name} has duplicate ids, such as '{repeated.iloc[0]}'. Give each pair its own id, "
            f"or name another column with {option('id')}."
        )
    return pairs


def _as_in_training(labels: pd.Series, classes: list[str], name: str) -> pd.Series:
    spelling = {label: find_class(label, classes) for label in labels.unique()}
    for label, found in spelling.items():
        if found is None:
            raise UserError(
                f"{name} has the class '{label}', which no training pair has. The training "
                f"classes are {', '.join(classes[:20])}. Use the same labels in both files, or "
                f"map them to the same classes with {option('merge')}."
            )
    return labels.map(spelling)


def _identify(digest: str, sources: list[list[Path]]) -> tuple[str, str]:
    for name, corpus in catalogue.KNOWN.items():
        if corpus.checksum == digest:
            return name, corpus.title
    sums = tuple(known.published_sha256(path) for paths in sources for path in paths)
    if sums == catalogue.GLUE_SHA256:
        return "msrp-glue", catalogue.GLUE_TITLE
    return "custom", " and ".join(map(_short_name, sources))


def _short_name(paths: list[Path]) -> str:
    return paths[0].name + (f" (with {len(paths) - 1} more)" if len(paths) > 1 else "")
