"""All that decides which features a pair of texts has."""

from typing import Self

from pydantic import Field

from paraphrase.features.base import Need
from paraphrase.features.given import Given
from paraphrase.features.registry import Families
from paraphrase.models.readers import Reader
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.settings import Settings
from paraphrase.text.settings import PreprocessSettings

ANNOTATORS: dict[Need, tuple[str, str]] = {
    "parse": ("paraphrase.models.parser", "parse"),
    "embedding": ("paraphrase.models.encoder", "encode"),
}
"""Imported on demand, so that a family depends on the code of only the models that it reads."""


class FeatureSpec(Settings):
    preprocess: PreprocessSettings = Field(default_factory=PreprocessSettings)
    parser: ParserSettings = Field(default_factory=ParserSettings)
    encoder: EncoderSettings = Field(default_factory=EncoderSettings)
    features: Families = Field(default_factory=dict)
    """The families in use, in column order."""

    symmetric: bool = False

    def needs(self) -> list[Need]:
        return [n for n in ANNOTATORS if any(n in f.needs() for f in self.features.values())]

    def annotator(self, need: Need) -> ParserSettings | EncoderSettings:
        return self.parser if need == "parse" else self.encoder

    def in_effect(self) -> Self:
        """With defaults in place of what no family reads, so that equal work has equal settings."""
        unused = {
            "parse": ("parser", ParserSettings()),
            "embedding": ("encoder", EncoderSettings()),
        }
        defaults = dict(section for need, section in unused.items() if need not in self.needs())
        return self.model_copy(update={"preprocess": self.preprocess.in_effect(), **defaults})

    def only(self, name: str) -> "FeatureSpec":
        """That of one family, apart from all else."""
        models = {"parser": self.parser, "encoder": self.encoder}
        alone = {"preprocess": self.preprocess, "features": {name: self.features[name]}, **models}
        return FeatureSpec.model_validate(alone).in_effect()

    def sections(self) -> list[Settings]:
        """The settings in use that can name a file or a model."""
        return [self.preprocess, *map(self.annotator, self.needs()), *self.features.values()]

    def readers(self) -> list[Reader]:
        found = (reader for section in self.sections() for reader in section.readers())
        return list(dict.fromkeys(found)) if self.preprocess.check_language else []

    def modules(self) -> list[str]:
        """The code that these settings bring in, beside the featurizer's own."""
        families = [module for family in self.features.values() for module in family.modules()]
        return [*families, *(ANNOTATORS[need][0] for need in self.needs())]

    def feature_names(self) -> dict[str, str]:
        """Each feature, learned ones too, with a readable name."""
        named = [f.features() | f.learned_features() for f in self.features.values()]
        return {name: title for family in named for name, title in family.items()}

    def columns(self) -> list[str]:
        """The features that come with the pairs."""
        given = (f.columns for f in self.features.values() if isinstance(f, Given))
        return [column for columns in given for column in columns]

    def models(self) -> list[str]:
        """The pretrained models that read the pairs."""
        return [m for s in self.sections() if isinstance(m := getattr(s, "model", None), str)]
