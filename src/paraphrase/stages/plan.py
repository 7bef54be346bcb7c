"""Resolve params.yaml, and write a small file for each stage: its jobs, and their `stamp`.

A stage depends on that file and on its input data, and on nothing else.
"""

from collections import defaultdict
from functools import partial

from paraphrase.config import Config, load_config
from paraphrase.errors import UserError
from paraphrase.features.registry import FAMILIES
from paraphrase.learning.plan import FoldPruning, SweepPlan
from paraphrase.memo import Memo
from paraphrase.progress import note
from paraphrase.signature import signature
from paraphrase.spec import Experiment, Spec, Variant
from paraphrase.stages import (
    augment,
    features,
    preprocess,
    prune,
    read,
    report,
    select,
    sweep,
    transfer,
    vote,
)
from paraphrase.stages import layout as at
from paraphrase.stages.jobs import BaseJob, module_of, stamp
from paraphrase.stages.vet import Demands

SHARED = ("read", "augment", "preprocess", *at.OWN_STAGE, "other_features", "prune")


def _sweep_plan(spec: Spec, saved: bool) -> SweepPlan:
    learned = {name: family for name, family in spec.features.items() if family.learned_features()}
    left_out, pruning = spec.left_out(), None
    if spec.prune and spec.prune.per_fold:
        pruning = FoldPruning(settings=spec.prune, threshold=spec.prune_threshold)
    return SweepPlan(
        seed=spec.seed,
        folds=spec.folds,
        classifiers={name: spec.settings.get(name, {}) for name in spec.classifiers},
        code=spec.code,
        metric=spec.metric,
        learned=learned,
        leave_out=[
            f for each in learned.values() for f in each.learned_features() if f in left_out
        ],
        pruning=pruning,
        finetune=spec.finetune,
        saved=saved,
    )


class Plan:
    """The distinct jobs that the experiments need, by stage and experiment."""

    def __init__(self, config: Config, memo: Memo) -> None:
        self.memo, sections = memo, config.sections
        self.jobs: dict[tuple[str, str], dict[str, BaseJob]] = defaultdict(dict)
        self.jobs |= {(stage, ""): {} for stage in (*SHARED, "transfer")}
        entries = [self._experiment(experiment) for experiment in config.experiments.values()]
        corpora = {name: e.corpora[0] for name, e in zip(config.experiments, entries, strict=True)}
        seed = sections.seed
        for name, rival in sections.transfer.items():
            source = read.Job.of(rival.corpus or sections.corpus, seed)
            own = corpora.get(transfer.own_experiment(rival) or "")
            job = transfer.Job(id=name, rival=rival, corpus=source, seed=seed, trained_on=own)
            self._add("transfer", job)
            entries.append(report.Entry((at.TRANSFER / name).as_posix(), [self._read(source)], {}))
        self._add("report", report.Job(settings=sections.report, entries=entries))

    def _add(self, stage: str, job: BaseJob, experiment: str = "") -> str:
        self.jobs[stage, experiment][job.key] = job
        return job.key

    def _number(self, stage: str, job: BaseJob, experiment: str) -> int:
        key = self._add(stage, job, experiment)
        return list(self.jobs[stage, experiment]).index(key)

    def _read(self, job: read.Job, *numbers: str) -> str:
        """One job reads the columns of all experiments on its corpus."""
        before = getattr(self.jobs["read", ""].get(job.key), "numbers", [])
        return self._add("read", job.model_copy(update={"numbers": sorted({*before, *numbers})}))

    def _table(self, variant: Variant) -> select.Job:
        """Add the shared jobs that lead to an experiment's table."""
        spec, copies = variant.spec, None
        corpus = self._read(read.Job.of(spec.corpus, spec.seed), *spec.columns())
        if spec.augment:
            settings = spec.augment.model_copy(update={"leaky": False})
            job = augment.Job(corpus=corpus, settings=settings, seed=spec.seed)
            copies = self._add("augment", job)
        parts = [
            self._add(
                "preprocess", preprocess.Job(corpus=corpus, copies=c, settings=spec.preprocess)
            )
            for c in dict.fromkeys([None, copies])
        ]
        tables, importances = {}, {}
        for name, family in spec.features.items():
            alone = spec.only(name)
            # A user's code is not given the swapped pairs unless they are needed.
            both = spec.symmetric or name in FAMILIES
            work = partial(features.Job, spec=alone, training=parts[0], both_orders=both)
            jobs = [work(pairs=p, corpus=corpus if alone.columns() else None) for p in parts]
            tables[name] = [self._add(at.feature_stage(name), job) for job in jobs]
            if spec.prune and not spec.prune.per_fold and (family.features() or family.named_late):
                ranking = prune.Job(
                    corpus=corpus,
                    family=name,
                    table=tables[name][0],
                    settings=spec.prune,
                )
                importances[name] = self._add("prune", ranking)
        return select.Job(
            corpus=corpus,
            copies=copies,
            sentences=parts[0],
            tables=tables,
            importances=importances,
            threshold=spec.prune_threshold,
            leave_out=spec.leave_out,
            awaited=variant.awaited,
            learned={name: [*each.learned_features()] for name, each in spec.features.items()},
            symmetric=spec.symmetric,
            group_folds=spec.group_folds,
            leaky=bool(spec.augment and spec.augment.leaky),
        )

    def _experiment(self, experiment: Experiment) -> report.Entry:
        name = experiment.id
        tables = [self._table(variant) for variant in experiment.variants]
        for place, (variant, table) in enumerate(zip(experiment.variants, tables, strict=True)):
            number = self._number("select", table, name)
            swept = sweep.Job(table=number, plan=_sweep_plan(variant.spec, saved=place == 0))
            self.jobs["vote", name][str(place)] = vote.Job(
                variant=variant,
                extends=experiment.extends,
                corpus=table.corpus,
                table=number,
                sweep=self._number("sweep", swept, name),
                signed=signature(variant.spec, self.memo),
            )
        corpora = [table.corpus for table in tables]
        return report.Entry((at.RESULTS / name).as_posix(), corpora, tables[0].importances)

    def write(self) -> None:
        for (stage, experiment), found in self.jobs.items():
            # In an order of their own, so that moving an experiment reruns no shared stage.
            jobs = [found[key] for key in (sorted(found) if stage in SHARED else found)]
            listed = {"jobs": [job.model_dump(mode="json") for job in jobs]}
            stamped = stamp(module_of(stage), jobs, self.memo)
            at.write_json(at.plan_path(stage, experiment), listed | stamped)


def require_files(config: Config) -> None:
    """The files that parameters name must exist, and lie where no stage would delete them."""
    sections = [section for spec in config.specs() for section in (spec.corpus, *spec.sections())]
    sections += [r.corpus or config.sections.corpus for r in config.sections.transfer.values()]
    for path in dict.fromkeys(path for section in sections for path in section.files()):
        if not path.exists():
            raise UserError(f"params.yaml names {path}, which does not exist.")
        for output in at.OUTPUTS:
            if path.resolve().is_relative_to(output.resolve()):
                raise UserError(f"The pipeline overwrites {output}. Move {path} to data/raw.")


def run() -> None:
    config = load_config()
    require_files(config)
    plan = Plan(config, config.sections.runtime.open_memo())
    for job in plan.jobs["read", ""].values():
        job.sections()[0].fetch()  # A corpus that came later would look like a change.
    plan.write()
    note(f"{len(config.experiments):,} experiment(s), with at most {config.fits():,} fits.")
    at.write_json(at.plan_path("runtime"), config.sections.runtime.model_dump())
    demands = Demands(
        shared=config.sections.sweep.settings, experiments=[*config.experiments.values()]
    )
    at.write_json(at.plan_path("vet"), demands.model_dump(mode="json"))
