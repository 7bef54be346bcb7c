"""`python -m paraphrase.general.study STAGE`, in the study's folder."""

import sys
from importlib import import_module

from paraphrase.errors import UserError
from paraphrase.general.study.settings import DATA, Study
from paraphrase.paramfile import read_params, validate

try:
    study = validate(Study, read_params())
    DATA.mkdir(exist_ok=True)
    import_module(f"{__package__}.{sys.argv[1]}").run(study)
except UserError as error:
    sys.exit(f"Error: {error}")
