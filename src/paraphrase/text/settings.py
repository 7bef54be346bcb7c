"""The `preprocess` section, with one switch per step for each language, and `augment`."""

import re
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from paraphrase.errors import UserError
from paraphrase.models import readers
from paraphrase.models.settings import ParserSettings
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import find, user_path
from paraphrase.resources.packages import WORDNET
from paraphrase.settings import Settings
from paraphrase.text.languages import MIXED
from paraphrase.text.wordlist import read_word_list

HINDI_WORDNET_NAMES = (
    "hindi-wordnet/all.hindi",
    "all.hindi",
    "hindi-wordnet/data_txt",
    "data_txt",
)
_SNOWBALL = (
    "ar:arabic hy:armenian eu:basque ca:catalan da:danish nl:dutch et:estonian fi:finnish "
    "fr:french de:german el:greek hi:hindi hu:hungarian id:indonesian ga:irish it:italian "
    "lt:lithuanian ne:nepali no:norwegian nb:norwegian pt:portuguese ro:romanian ru:russian "
    "sr:serbian es:spanish sv:swedish ta:tamil tr:turkish yi:yiddish"
)
STEMMERS = dict(entry.split(":") for entry in _SNOWBALL.split())


class EnglishSettings(Settings):
    """The defaults are those of Saha and Bharadwaja Kumar."""

    tokenize: bool = True
    trim: bool = True
    lowercase: bool = True
    remove_punctuation: bool = True
    accents_to_ascii: bool = True
    expand_contractions: bool = False
    spell_special_characters: bool = False
    remove_special_characters: bool = False
    remove_numbers: bool = False
    remove_stop_words: bool = False
    stem: bool = False
    lemmatize: bool = False
    stop_words_file: str | None = None
    lemmatizer: str = "en_core_web_lg"

    @model_validator(mode="after")
    def _one_reduction(self) -> "EnglishSettings":
        if self.stem and self.lemmatize:
            raise ValueError("stem and lemmatize are alternatives. Turn one of them off.")
        return self


class HindiSettings(Settings):
    """The defaults are those of Saini."""

    tokenize: bool = True
    remove_punctuation: bool = True
    normalize: bool = True
    remove_stop_words: bool = True
    synonyms: bool = True
    stem: bool = True
    stop_words_file: str | None = None
    wordnet_file: str | None = None
    folders: tuple[str, ...] = ("data/raw", "../shared/data")

    def find_wordnet(self) -> Path | None:
        if self.wordnet_file:
            return user_path(self.wordnet_file)
        return find(HINDI_WORDNET_NAMES, self.folders)

    def require_wordnet(self) -> Path:
        path = self.find_wordnet()
        if path is not None and path.is_file():
            return path
        places = ", ".join(["$PARAPHRASE_DATA", *self.folders])
        missing = f"{path} is not a file" if path else f"it is in none of {places}"
        raise UserError(
            f"Synonyms need Hindi WordNet, but {missing}. Get `data_txt` from CFILT "
            "(cfilt.iitb.ac.in) or `all.hindi` from the pyiwn package's download. Put it in "
            f"{self.folders[0] if self.folders else '$PARAPHRASE_DATA'}/hindi-wordnet/, or name "
            "it in preprocess.hindi.wordnet_file. To do without, set preprocess.hindi.synonyms "
            "to false."
        )


class OtherSettings(Settings):
    tokenize: bool = True
    lowercase: bool = True
    remove_punctuation: bool = True
    remove_stop_words: bool = False
    stem: bool = False
    stop_words_file: str | None = None


class PreprocessSettings(Settings):
    language: str = "en"
    segment: bool = True
    check_language: bool = True
    english: EnglishSettings = EnglishSettings()
    hindi: HindiSettings = HindiSettings()
    other: OtherSettings = OtherSettings()

    @field_validator("language")
    @classmethod
    def _a_code(cls, given: str) -> str:
        if not re.fullmatch(f"[a-z]{{2}}|{MIXED}", given):
            raise ValueError(
                f"'{given}' is no language code. Give two small letters, such as en, hi, fr or "
                f"zh, or {MIXED} for several languages or one without such a code."
            )
        return given

    @model_validator(mode="after")
    def _has_a_stemmer(self) -> Self:
        if self.section == "other" and self.other.stem and self.language not in STEMMERS:
            raise ValueError(
                f"there is no stemmer for '{self.language}', only for {', '.join(STEMMERS)}."
            )
        return self

    @property
    def section(self) -> str:
        """The one whose switches are read."""
        return {"en": "english", "hi": "hindi"}.get(self.language, "other")

    @property
    def unread_sections(self) -> set[str]:
        return {"english", "hindi", "other"} - {self.section}

    @property
    def ascii_only(self) -> bool:
        """Whether Latin letters are folded to ASCII. Other scripts always stay as they are."""
        return self.language == "en" and self.english.accents_to_ascii

    @property
    def steps(self) -> EnglishSettings | HindiSettings | OtherSettings:
        return getattr(self, self.section)

    def in_effect(self) -> Self:
        """With the defaults in place of the other languages' sections."""
        unread = self.unread_sections
        return self.model_validate({key: value for key, value in self if key not in unread})

    def readers(self) -> list[readers.Reader]:
        if self.language != "en":
            return [readers.FIXED["hindi"]] * (self.language == "hi" and self.hindi.synonyms)
        steps, key = self.english, "preprocess.english.lemmatizer"
        listed = steps.remove_stop_words and not steps.stop_words_file
        rules = [readers.FIXED["english"]] * (listed or steps.stem or steps.expand_contractions)
        return rules + [readers.parser(steps.lemmatizer, key)] * steps.lemmatize

    def _word_lists(self) -> list[Path]:
        stop_words = self.steps.remove_stop_words and self.steps.stop_words_file
        wordnet = self.language == "hi" and self.hindi.synonyms and self.hindi.find_wordnet()
        return [user_path(file) for file in (stop_words, wordnet) if file]

    def _lemmatizer(self) -> Settings:
        used = self.language == "en" and self.english.lemmatize
        return ParserSettings(model=self.english.lemmatizer) if used else Settings()

    def files(self) -> list[Path]:
        return self._word_lists() + self._lemmatizer().files()

    def fetch(self) -> None:
        self._lemmatizer().fetch()
        if self.steps.remove_stop_words and self.steps.stop_words_file:
            read_word_list(self.steps.stop_words_file)
        if self.language == "hi" and self.hindi.synonyms:
            self.hindi.require_wordnet()

    def signature(self) -> dict[str, str]:
        found = {
            "word lists": ", ".join(map(describe_local, self._word_lists())),
            "lemmatizer": self._lemmatizer().signature().get("parser"),
        }
        return {key: value for key, value in found.items() if value}


Operation = Literal["synonym_replacement", "random_insertion", "random_swap", "random_deletion"]


class AugmentSettings(Settings):
    rate: float = Field(default=0.1, gt=0, le=1)
    copies: int = Field(default=2, ge=1, le=100)
    operations: tuple[Operation, ...] = Field(default=get_args(Operation), min_length=1)
    leaky: bool = False
    """Treat copies as pairs of their own, so that they cross folds. This is wrong on purpose."""

    @property
    def synonyms(self) -> bool:
        """Whether an operation looks words up in the English WordNet."""
        return bool({"synonym_replacement", "random_insertion"} & set(self.operations))

    def readers(self) -> list[readers.Reader]:
        return [readers.FIXED["eda"]] * self.synonyms

    def signature(self) -> dict[str, str]:
        return {"wordnet": WORDNET.name} if self.synonyms else {}
