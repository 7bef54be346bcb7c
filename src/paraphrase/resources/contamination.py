"""Models that have seen MSRP's test pairs, as far as a name can tell."""

import re
from itertools import product
from pathlib import PurePath

from paraphrase.errors import UserError
from paraphrase.resources.locate import local

_STS = "tuning on STS-B, whose training set holds MSRP test pairs"
_MRPC = "tuning on MRPC, which is MSRP"
_MIXTURE = "training on a mixture of tasks that includes MRPC or STS-B"

# Each pattern must match whole parts of the name, so that `t5` spares `bert512`.
KNOWN = {
    r"sts[-_]?b(enchmark)?|sts": _STS,
    r"mrpc|msrpc?": _MRPC,
    r"glue|flan|(sentence|long|code)?t5|t0(pp?)?|mt0|bloomz|tasksource|mt[-_]?dnn": _MIXTURE,
}


def refuse_contaminated(*names: str) -> None:
    """Raise if a model, by its Hugging Face name or its folder, may not produce an MSRP figure."""
    for name, (pattern, reason) in product(names, KNOWN.items()):
        # The folders above a local model say nothing about it.
        telling = (PurePath(name).name if local(name) else name).lower()
        if re.search(rf"(?<![a-z0-9])({pattern})(?![a-z])", telling):
            raise UserError(
                f"The model '{name}' cannot be scored on MSRP: its name points to {reason}. "
                "Choose a model that has seen neither MRPC nor STS-B; see docs/models.md."
            )
