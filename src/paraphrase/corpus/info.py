"""What later stages know about the corpus."""

from pydantic import BaseModel


class CorpusInfo(BaseModel):
    name: str
    """`msrp`, `msrp-glue`, `dpil-task1`, `dpil-task2`, `sample`, `sample-hindi` or `custom`.

    It follows from the content, so a user's copy of a known corpus has that corpus's name.
    """

    title: str
    checksum: str
    test_checksum: str  # Equal where two corpora have the same test pairs, in the same order.
    classes: list[str]  # Sorted.
    positive: str  # The paraphrase class.
    n_train: int
    n_test: int
    from_msrp: bool  # Whether it holds MSRP's pairs, in any variant, split or layout.
