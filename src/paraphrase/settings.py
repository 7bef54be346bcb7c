"""The base of every parameter model. Each model lives beside the code that reads it."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from paraphrase.errors import nearest


class Settings(BaseModel):
    """A section of `params.yaml`. Unknown keys are refused; an empty section takes the defaults."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for key in given:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key '{key}'. {nearest(key, cls.model_fields)}")
        return {} if given is None else given
