"""Finding a spaCy model without importing spaCy, which takes seconds."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import local
from paraphrase.resources.packages import SPACY_MODEL

DEFAULT_MODEL = "en_core_web_lg"


def installed(model: str) -> Path | None:
    """The folder of a model that was installed as a Python package."""
    spec = find_spec(model) if model.isidentifier() else None
    if spec is None or spec.origin is None:
        return None
    configs = sorted(Path(spec.origin).parent.glob(f"{model}-*/config.cfg"))
    return configs[-1].parent if configs else None


@cache
def spacy_folder(model: str) -> Path:
    """`model` is a folder, the default model (fetched on first use) or an installed one."""
    if model == DEFAULT_MODEL and not local(model):
        return SPACY_MODEL.folder()
    folder = next(iter(local(model)), None) or installed(model)
    if folder is None or not all((folder / n).is_file() for n in ("config.cfg", "meta.json")):
        raise UserError(
            f"'{model}' is neither an installed spaCy model nor a folder that holds one. Install "
            f"it with `python -m spacy download NAME`, give its folder, or use {DEFAULT_MODEL}."
        )
    return folder


def describe_spacy(model: str) -> str:
    for folder in local(model):
        return describe_local(folder)
    if model == DEFAULT_MODEL:
        return SPACY_MODEL.name
    return f"{model}-{json.loads((spacy_folder(model) / 'meta.json').read_bytes())['version']}"
