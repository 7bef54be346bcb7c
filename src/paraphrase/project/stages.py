"""The stage graph: the one source of every pipeline's `dvc.yaml`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from paraphrase.config import Config
from paraphrase.features.registry import FAMILIES, family_class
from paraphrase.learning.classifiers import CLASSIFIERS
from paraphrase.project.sources import source_files
from paraphrase.stages import common as at
from paraphrase.stages.common import AUGMENTED, ORIGINAL, PAIRS, inputs_path, store_path

Stage = dict[str, Any]
Stages = Iterator[tuple[str, Stage]]

REPORT_FILES = ["README.md", "index.html", "predictions", "tables", "figures"]
# The step that a store is named for -> its stage, and that stage's section of params.yaml.
SENTENCE_STEPS = {
    "text": ("preprocess", "preprocess"),
    "parse": ("parse", "parser"),
    "embedding": ("embed", "encoder"),
}


def _stage(
    command: str,
    deps: Iterable[Path | str],
    params: list[str],
    outs: Iterable[Path],
    loads: Iterable[str] = (),
) -> Stage:
    """`loads` names the modules that the stage imports through a table, not by a statement."""
    sources = source_files([f"paraphrase.stages.{command.split()[0]}", *loads])
    stage = {
        "cmd": f"python -m paraphrase.stages.{command}",
        "deps": [*(Path(dep).as_posix() for dep in deps), *(f"${{src}}/{s}" for s in sources)],
        "params": params,
        "outs": [out.as_posix() for out in outs],
    }
    return {key: value for key, value in stage.items() if value}


def _corpus_stages(config: Config) -> Stages:
    check = _stage("check", [], [], [at.INPUTS])
    yield "check", {"cmd": check["cmd"], "always_changed": True, "outs": check["outs"]}
    yield "read", _stage("read", [inputs_path("read")], ["seed", "corpus"], [at.CORPUS_INFO.parent])
    deps = [inputs_path("vet"), at.CORPUS_INFO, at.TRAIN_LABELS]
    yield "vet", _stage("vet", deps, [], [at.VETTED], _classifier_modules())
    if config.augment:
        deps = [inputs_path("augment", AUGMENTED), at.VETTED, PAIRS[ORIGINAL]]
        yield "augment", _stage("augment", deps, ["seed", "augment"], [PAIRS[AUGMENTED]])


def _feature_stages(families: list[str], part: str) -> Stages:
    suffix = "" if part == ORIGINAL else f"_{part}"
    parts = list(dict.fromkeys([ORIGINAL, part]))
    needs = {need for name in families for need in family_class(name).may_need}
    for step, (name, section) in SENTENCE_STEPS.items():
        if step != "text" and step not in needs:
            continue
        out = store_path(step, part)
        stores = [store_path(s, p) for s in dict.fromkeys(["text", step]) for p in parts]
        deps = [inputs_path(step, part), at.VETTED, PAIRS[part], *(s for s in stores if s != out)]
        yield name + suffix, _stage(f"{name} {part}", deps, [section], [out])
    for name in families:
        steps = ["text", *sorted(family_class(name).may_need)]
        stores = [store_path(step, p) for step in steps for p in parts]
        deps = [inputs_path(name, part), *(PAIRS[p] for p in parts), *stores]
        out = at.features_path(name, part)
        outs = [out, out.with_suffix(".json")] if part == ORIGINAL else [out]
        command, module = f"features {name} {part}", f"paraphrase.features.{name}"
        yield name + suffix, _stage(command, deps, [f"features.{name}"], outs, [module])


def _classifier_modules() -> list[str]:
    return [c.estimator for c in CLASSIFIERS.values() if c.estimator.startswith("paraphrase.")]


def _experiment_stages(config: Config, families: list[str]) -> Stages:
    deps: list[Path | str]
    originals = at.FEATURES / ORIGINAL
    deps = [at.INPUTS / "families.json", at.CORPUS_INFO, at.TRAIN_LABELS, originals]
    yield "prune", _stage("prune", deps, ["prune"], [at.IMPORTANCE.parent])

    folder = at.EXPERIMENTS / "${key}"
    pairs = [PAIRS[ORIGINAL], PAIRS[AUGMENTED]] if config.augment else [PAIRS[ORIGINAL]]
    deps = [*pairs, at.TRAIN_LABELS, store_path("text", ORIGINAL), at.FEATURES, at.IMPORTANCE]
    params = ["seed", "sweep", "experiments.${key}"]
    stages = {"select": _stage("select ${key}", deps, params, [folder / "select"])}

    learners = [f"paraphrase.features.{n}" for n in families if config.family(n).learned_features()]
    loads = [*_classifier_modules(), *learners]
    deps = [
        inputs_path("sweep-${key}"),
        folder / "select/table.parquet",
        folder / "select/plan.json",
    ]
    stages["sweep"] = _stage("sweep ${key}", deps, [], [folder / "sweep.pickle"], loads)

    deps = [folder / "select/design.json", folder / "sweep.pickle", at.CORPUS_INFO.parent]
    outs = [at.RESULTS / "${key}", at.DETECTORS / "${key}.zip"]
    stages["vote"] = _stage("vote ${key}", deps, [], outs, loads)
    for name, stage in stages.items():
        yield name, {"foreach": "${experiments}", "do": stage}

    if config.transfer:
        deps = ["${item}", at.CORPUS_INFO.parent, at.VETTED]
        loads = [*_classifier_modules(), *(f"paraphrase.features.{name}" for name in FAMILIES)]
        stage = _stage("transfer ${key}", deps, ["transfer.${key}"], [at.RESULTS / "${key}"], loads)
        yield "transfer", {"foreach": "${transfer}", "do": stage}


def _report_stage(config: Config) -> Stage:
    deps = [at.CORPUS_INFO, PAIRS[ORIGINAL], at.SHAP, at.RESULTS]
    params = ["seed", "report", "experiments"] + ["transfer"] * bool(config.transfer)
    stage = _stage("report ${reports}", deps, params, [at.MISTAKES])
    # Git holds these. That turns DVC's run cache off, so they all belong to this one cheap stage.
    stage["outs"] += [{f"${{reports}}/{name}": {"cache": False}} for name in REPORT_FILES]
    return stage | {"metrics": [{"${reports}/metrics.json": {"cache": False}}]}


def stage_graph(config: Config) -> dict[str, Stage]:
    """A stage for each family under `features`, and for `augment` and `report` if they are set."""
    families = [name for name in FAMILIES if name in config.features]
    stages = dict(_corpus_stages(config))
    for part in [ORIGINAL, AUGMENTED] if config.augment else [ORIGINAL]:
        stages |= _feature_stages(families, part)
    stages |= _experiment_stages(config, families)
    if "report" in config.model_fields_set:
        stages["report"] = _report_stage(config)
    return stages
