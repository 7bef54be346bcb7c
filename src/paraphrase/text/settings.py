"""The `preprocess` section: a language, and one switch per step for each language."""

from pathlib import Path
from typing import Literal

from pydantic import model_validator

from paraphrase.errors import UserError
from paraphrase.resources.locate import find
from paraphrase.settings import Settings

HINDI_WORDNET_NAMES = (
    "hindi-wordnet/all.hindi",
    "all.hindi",
    "hindi-wordnet/data_txt",
    "data_txt",
)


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
            return Path(self.wordnet_file).expanduser()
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


class PreprocessSettings(Settings):
    language: Literal["en", "hi"] = "en"
    english: EnglishSettings = EnglishSettings()
    hindi: HindiSettings = HindiSettings()

    @property
    def ascii_only(self) -> bool:
        """Whether Latin letters are folded to ASCII. Other scripts always stay as they are."""
        return self.language == "en" and self.english.accents_to_ascii

    def files(self) -> list[Path]:
        """The local files and folders that preprocessing would read now."""
        steps = self.english if self.language == "en" else self.hindi
        files = []
        if steps.remove_stop_words and steps.stop_words_file:
            files.append(Path(steps.stop_words_file).expanduser())
        if self.language == "hi":
            if self.hindi.synonyms and (wordnet := self.hindi.find_wordnet()):
                files.append(wordnet)
        elif self.english.lemmatize:
            from paraphrase.models.settings import ParserSettings

            files += ParserSettings(model=self.english.lemmatizer).files()
        return files

    def fetch(self) -> None:
        """Download the lemmatiser, and stop early if a file that users supply is missing."""
        steps = self.english if self.language == "en" else self.hindi
        if steps.remove_stop_words and steps.stop_words_file:
            from paraphrase.text.wordlist import read_word_list

            read_word_list(steps.stop_words_file)
        if self.language == "hi":
            if self.hindi.synonyms:
                self.hindi.require_wordnet()
        elif self.english.lemmatize:
            from paraphrase.models.settings import ParserSettings

            ParserSettings(model=self.english.lemmatizer).fetch()
