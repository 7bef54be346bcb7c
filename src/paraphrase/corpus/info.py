"""What later stages know about the corpus."""

from pydantic import BaseModel

BEYOND_SHARE = "beyond train_share"


class LeftOut(BaseModel):
    """Pairs of the files that no experiment uses."""

    file: str
    reason: str
    pairs: int


class CorpusInfo(BaseModel):
    name: str
    """A known corpus's, `msrp-glue` or `custom`.

    It follows from the content, so a user's copy of a known corpus has that corpus's name.
    """

    title: str
    checksum: str
    test_checksum: str  # Equal where two corpora have the same test pairs, in the same order.
    classes: list[str]  # Sorted.
    positive: str  # The paraphrase class.
    train_counts: dict[str, int]  # By class.
    n_test: int
    n_validation: int = 0
    from_msrp: bool  # Whether it holds MSRP's pairs, in any variant, split or layout.
    read: dict[str, int] = {}  # The rows of each of the user's files.
    left_out: list[LeftOut] = []
    seen_in_training: int = 0  # Test pairs that are in the training file too.

    @property
    def n_train(self) -> int:
        return sum(self.train_counts.values())

    @property
    def sizes(self) -> str:
        validation = f", {self.n_validation:,} validation" * bool(self.n_validation)
        return f"{self.n_train:,} training{validation} and {self.n_test:,} test pairs"

    @property
    def majority(self) -> str:
        """The training set's commonest class. A tie goes to the paraphrases."""
        return max(self.classes, key=lambda name: (self.train_counts[name], name == self.positive))
