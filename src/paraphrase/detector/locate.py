"""Which detector a name means."""

from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.paramfile import PARAMS, read_params
from paraphrase.resources.locate import local

GENERAL, OWN_DEFAULT = "general", "exp4"
OWN_FOLDER = Path("data/detectors")
STUDIES = ("experiments/*/data/detectors/*.zip", "experiments/*/*/data/detectors/*.zip")


def _current(detector: Path) -> bool:
    """DVC leaves the detector of an experiment that was renamed or removed."""
    params = detector.parents[2] / PARAMS
    if not params.exists():  # Detectors may be copied here alone. A study without it is gone.
        return params == PARAMS
    return detector.stem in (read_params(params).get("experiments") or {})


def _trains_on_own_pairs() -> bool:
    """Whether this folder is a pipeline whose `exp4` learns from a user's files."""
    try:
        params = read_params()
        name, experiments = OWN_DEFAULT, params["experiments"]
        for _ in experiments:
            if not experiments[name].get("corpus"):
                name = experiments[name].get("extends") or name
        corpus = experiments[name].get("corpus") or params["corpus"]
        return bool(corpus.get("train") or corpus.get("file"))
    except UserError:
        if PARAMS.exists() and (OWN_FOLDER / f"{OWN_DEFAULT}.zip").exists():
            raise  # A typing slip must not change the detector.
        return False
    except (LookupError, TypeError, AttributeError):  # Other programs have such a file.
        return False


def locate(model: str | None) -> Path | None:
    """A file, else that experiment's detector here, else in the one study that has it.

    None stands for `general`.
    """
    if model is None:
        return locate(OWN_DEFAULT) if _trains_on_own_pairs() else None
    for path in local(model):
        if path.is_file():
            return path
    here = sorted(OWN_FOLDER.glob("*.zip"))
    saved = [path for pattern in STUDIES for path in sorted(Path().glob(pattern))]
    own, others = ([p for p in paths if p.stem == model and _current(p)] for paths in (here, saved))
    if model == GENERAL and not own:
        return None
    if len(matches := own or others) == 1:
        return matches[0]
    if matches:
        raise UserError(f"Several studies have '{model}'. Choose: {', '.join(map(str, matches))}.")
    ids = sorted({path.stem for path in filter(_current, [*here, *saved])})
    advice = f"These are here: {', '.join(ids)}." if ids else "Run `dvc repro` to train them."
    raise UserError(
        f"'{model}' is neither a detector file nor a trained experiment. {advice} The model "
        f"'{GENERAL}' needs no training."
    )
