"""What a score answers to: its settings, and the versions of all that can change it."""

from paraphrase.digests import short_digest
from paraphrase.fingerprint import fingerprint
from paraphrase.learning.classifiers import modules_of
from paraphrase.memo import Memo
from paraphrase.spec import Spec


def _modules(spec: Spec) -> list[str]:
    steps = {
        "features.featurizer": True,
        "text.augment": spec.augment,
        "learning.pruning": spec.prune,
        "learning.fitting": not spec.finetune,
        "learning.finetune.training": spec.finetune,
    }
    ours = [f"paraphrase.{module}" for module, used in steps.items() if used]
    return [*ours, *spec.modules(), *modules_of(spec.classifiers, spec.code)]


def signature(spec: Spec, memo: Memo) -> dict[str, str]:
    """All but the corpus, which is known by its contents once it is read."""
    settings = {key: value for key, value in spec.flat().items() if not key.startswith("corpus.")}
    settings["positive"] = spec.corpus.positive
    found = {"seed": str(spec.seed), "settings": short_digest(sorted(settings.items()))}
    for section in spec.sections():
        found |= section.signature()
    return found | fingerprint(_modules(spec), memo.parsed).libraries
