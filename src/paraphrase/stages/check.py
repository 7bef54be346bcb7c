"""Check the parameters, say which steps are needed, and checksum the files that they name."""

from pathlib import Path
from typing import Any

from paraphrase.config import Config, load_config
from paraphrase.errors import UserError
from paraphrase.features.registry import FAMILIES
from paraphrase.learning.vetting import Demands
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import local
from paraphrase.stages.common import (
    AUGMENTED,
    INPUTS,
    ORIGINAL,
    OUTPUTS,
    inputs_path,
    run,
    write_json,
)


def demands(config: Config) -> Demands:
    experiments = config.experiments
    families = config.families_in_use().values()
    copies = config.augment.copies if config.augment else 0
    models = [e.finetune.model for e in experiments.values() if e.finetune]
    models += [model for family in families if (model := getattr(family, "model", None))]
    if any("embedding" in family.needs() for family in families):
        models.append(config.encoder.model)
    return Demands(
        folds=config.sweep.folds,
        settings={"sweep.settings": config.sweep.settings}
        | {
            f"experiments.{name}.settings": {
                c: e.classifier_settings(config.sweep)[c] for c in e.settings
            }
            for name, e in experiments.items()
        },
        classifiers={n: list(e.classifier_settings(config.sweep)) for n, e in experiments.items()},
        rows_per_pair={name: 1 + copies * e.augment for name, e in experiments.items()},
        models=models,
    )


def _record(step: str, part: str, needed: bool, files: list[Path]) -> None:
    checksums = [describe_local(path) for path in files if needed]
    write_json(inputs_path(step, part), {"needed": needed, "checksums": checksums})


def require_files(config: Config) -> None:
    """The files that parameters name must exist, and lie where no stage would delete them."""
    named: list[Any] = [config.corpus, config.preprocess, config.parser, config.encoder]
    for settings in (*named, *config.families_in_use().values()):
        for path in settings.files():
            if not path.exists():
                raise UserError(f"params.yaml names {path}, which does not exist.")
            for output in OUTPUTS:
                if path.resolve().is_relative_to(output.resolve()):
                    raise UserError(f"The pipeline overwrites {output}. Move {path} to data/raw.")


def _require_stages(config: Config) -> None:
    """Optional sections have stages only if they were there when dvc.yaml was written."""
    stages = Path("dvc.yaml").read_text("utf-8")
    optional = [*config.families_in_use()]
    optional += ["augment"] * any(e.augment for e in config.experiments.values())
    optional += ["transfer"] * bool(config.transfer)
    for name in optional:
        if f"\n  {name}:\n" not in stages:
            raise UserError(f"dvc.yaml has no stage for '{name}' yet. Run `paraphrase sync`.")


def main() -> None:
    config = load_config()
    _require_stages(config)
    require_files(config)
    config.corpus.fetch()  # Were it downloaded later, the next run would see a change.
    _record("read", ORIGINAL, True, config.corpus.files())
    write_json(inputs_path("vet"), demands(config).model_dump())
    in_use = config.families_in_use()
    write_json(INPUTS / "families.json", [name for name in FAMILIES if name in in_use])
    for part in (ORIGINAL, AUGMENTED):
        families = config.families_in_use(augmented=part == AUGMENTED)
        needs = {need for family in families.values() for need in family.needs()}
        _record("text", part, part == ORIGINAL or bool(families), config.preprocess.files())
        _record("parse", part, "parse" in needs, config.parser.files())
        _record("embedding", part, "embedding" in needs, config.encoder.files())
        for name in config.features:
            _record(name, part, name in families, config.family(name).files())
    _record("augment", AUGMENTED, any(e.augment for e in config.experiments.values()), [])
    for name, experiment in config.experiments.items():
        model = local(experiment.finetune.model) if experiment.finetune else []
        _record(f"sweep-{name}", ORIGINAL, True, model)


if __name__ == "__main__":
    run(main)
