"""Features that come with the pairs, as columns of numbers in the corpus's files."""

from collections.abc import Sequence

from pydantic import Field, field_validator

from paraphrase.errors import UserError
from paraphrase.features.base import Columns, Family, State
from paraphrase.features.names import check_name
from paraphrase.settings import no_repeats
from paraphrase.text.sentence import Pair


class Given(Family):
    columns: list[str] = Field(min_length=1)

    @field_validator("columns")
    @classmethod
    def _name_features(cls, columns: list[str]) -> list[str]:
        return no_repeats([check_name(column, "a column") for column in columns])

    def features(self) -> dict[str, str]:
        return {column: f"The column {column}" for column in self.columns}

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        raise UserError(
            f"Each pair needs its {', '.join(self.columns)}, which no text tells. Give a file or "
            "a table that has such columns beside the sentences."
        )
