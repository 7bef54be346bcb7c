"""Importing libraries that need an OpenMP runtime which their wheels do not bring."""

import re
from importlib import import_module
from types import ModuleType

from paraphrase.errors import UserError


def import_library(name: str) -> ModuleType:
    try:
        return import_module(name)
    except Exception as error:  # LightGBM raises an OSError, and XGBoost a class of its own.
        if not re.search(r"libg?omp", str(error)):
            raise
        raise UserError(
            f"{name} could not load the OpenMP runtime. Install it with `brew install libomp` on "
            "macOS, or `apt install libgomp1` on Debian and Ubuntu, and run again."
        ) from error
