"""Values as bytes and as checksums that are the same in every process."""

import hashlib
import io
import json
import pickle
from typing import Any


def frozen(value: Any) -> bytes:
    """A pickle that follows from the value alone, whichever of its parts are one object."""
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol=4)
    pickler.fast = True
    pickler.dump(value)
    return file.getvalue()


def digest(*values: Any) -> str:
    return hashlib.sha256(frozen(values)).hexdigest()


def short_digest(values: Any) -> str:
    """Of JSON values, for a file's name or a signature. It is the same on every Python."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:12]
