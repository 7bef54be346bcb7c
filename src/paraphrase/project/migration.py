"""Parameter files with `study` or `ablations`, rewritten as experiments with `vary`."""

import os
from contextlib import chdir
from pathlib import Path
from typing import Any

from paraphrase.config import load_config, resolve
from paraphrase.entries import Keys, nested
from paraphrase.errors import UserError, nearest
from paraphrase.paramfile import PARAMS, read_params, write_params
from paraphrase.project.folder import keep_copy, sync
from paraphrase.settings import dotted

PATHS = ("train", "test", "file", "model", "vectors", "lemmatizer")


def _rebased(pipeline: str, key: str, value: Any) -> Any:
    def moved(path: str) -> str:
        there = os.path.normpath(Path(pipeline, path))
        return path if path.startswith("~") else Path(there).as_posix()

    if key.endswith(".folders"):
        return list(map(moved, value))
    return moved(value) if key.endswith(PATHS) and Path(pipeline, str(value)).exists() else value


def _entry(pipeline: str, experiment: str) -> Keys:
    """Another pipeline's experiment, with all that it inherits there, as an entry of this one."""
    experiments = load_config(Path(pipeline) / PARAMS).experiments
    if experiment not in experiments:
        raise UserError(f"{pipeline} has no '{experiment}'. {nearest(experiment, experiments)}")
    spec = experiments[experiment].spec
    own = spec.model_dump(mode="json", exclude_defaults=True)
    settings = {"settings": spec.settings} if own.pop("settings", None) else {}
    found = dict(dotted(own)) | {
        "corpus.name": spec.corpus.name,
        "corpus.folders": spec.corpus.folders,
    }
    if spec.preprocess.language == "hi":
        found["preprocess.hindi.folders"] = spec.preprocess.hindi.folders
    entry = nested({key: _rebased(pipeline, key, value) for key, value in found.items()})
    if spec.finetune:
        return {key: entry[key] for key in entry.keys() - {"classifiers"}}
    return {"families": spec.families} | entry | settings


def _ablation(old: Keys) -> Keys:
    entry = _entry(old["pipeline"], old["experiment"])
    spec = resolve({"experiments": {"source": entry}}).experiments["source"].spec
    language = "english" if spec.preprocess.language == "en" else "hindi"
    vary: list[Keys] = [
        {"description": f"without {name}", "leave_out": [[*spec.leave_out, *patterns]]}
        for name, patterns in old.get("groups", {}).items()
    ]
    for switch in old.get("switches", []):
        on = not getattr(spec.preprocess.steps, switch, False)
        name = f"{switch} {'on' if on else 'off'}"
        vary.append({"description": name, f"preprocess.{language}.{switch}": [on]})
    if old.get("pruning") is not None:
        pruning = old["pruning"] | {"per_fold": True}
        vary.append({"description": "pruned in each fold", "prune": [pruning]})
    voting = {"classifiers": old["classifiers"], "voters": [*old["classifiers"]], "voting": "soft"}
    own = {"description": old["title"], "settings": old.get("settings") or {}, "vary": vary}
    return entry | voting | own


def _augmentation(study: Keys, variants: Keys) -> Keys:
    vary = [
        {"description": name, "augment": [old["eda"] | {"leaky": old.get("leaky", False)}]}
        for name, old in variants.items()
        if old and old.get("eda") is not None
    ]
    own = {"folds": study["folds"], "classifiers": study["classifiers"], "vary": vary}
    entry = _entry(study["pipeline"], study["experiment"])
    return {k: v for k, v in entry.items() if k not in ("augment", "voters", "settings")} | own


def _experiments(old: Keys) -> Keys:
    found = {name: _ablation(ablation) for name, ablation in old.get("ablations", {}).items()}
    study = old.get("study", {})
    if "variants" in old:
        found[study["experiment"]] = _augmentation(study, old["variants"])
    for name in study.get("experiments", []):
        found[name] = _entry(study["pipeline"], name) | {"vary": {"seed": study["seeds"]}}
    return found


def migrate(path: Path) -> Path | None:
    """Rewrite the file and its dvc.yaml. Gives the copy of the old file, if it needed that."""
    old = read_params(path)
    if not old.keys() & {"study", "ablations"}:
        return None
    with chdir(path.parent):
        try:
            new = {"format": 1, "experiments": _experiments(old)}
        except (KeyError, TypeError, AttributeError) as error:
            raise UserError(f"{path} is not a whole study. It fails at {error}.") from None
        new |= {key: old[key] for key in ("report", "runtime") if key in old}
        resolve(new)
    if path.name == PARAMS.name:
        sync(path.parent)
    copy = keep_copy(path)
    write_params(new, path)
    return copy
