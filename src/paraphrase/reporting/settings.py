"""The `report` section of `params.yaml`."""

from pydantic import Field

from paraphrase.settings import Settings


class ReportSettings(Settings):
    title: str = Field(default="Paraphrase detection", min_length=1)
    notes: list[str] = Field(default_factory=list)
    """Paragraphs of plain text, shown under the title."""

    resamples: int = Field(default=10_000, ge=100, le=100_000)
    """Bootstrap resamples. No bootstrap p-value is below 2 / (resamples + 1)."""

    alpha: float = Field(default=0.05, gt=0, lt=0.5)
    """The level of the tests. Intervals cover 1 - alpha."""

    mistakes: int = Field(default=20, ge=1, le=1000)
    """How many of each experiment's most confident mistakes are listed."""
