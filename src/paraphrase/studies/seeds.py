"""One experiment under several seeds. A seed moves the folds and the classifiers' randomness."""

from pydantic import Field

from paraphrase.learning.sweep import sweep
from paraphrase.learning.table import split_table
from paraphrase.paramfile import ParamFile, Seed
from paraphrase.progress import note
from paraphrase.runtime import RuntimeSettings, start_workers
from paraphrase.settings import Settings
from paraphrase.stages.common import DATA, run
from paraphrase.stages.conclusion import conclude
from paraphrase.stages.result_files import write_result
from paraphrase.studies.source import Source


class SeedStudy(Settings):
    pipeline: str
    seeds: list[Seed] = Field(min_length=2)
    experiments: list[str] = Field(min_length=1)


def run_id(experiment: str, seed: int) -> str:
    return f"{experiment}_seed{seed}"


def main(experiment: str) -> None:
    params = ParamFile()
    study = params.section("study", SeedStudy)
    source = Source(study.pipeline, experiment)
    rows = split_table(source.table)
    with start_workers(params.section("runtime", RuntimeSettings)) as workers:
        for seed in study.seeds:
            name = run_id(experiment, seed)
            note(name)
            swept = sweep(rows.training, rows.test, source.replanned(seed=seed), workers)
            design = source.design | {"seed": seed}
            _, result = conclude(name, design, swept, source.corpus, *source.labels())
            write_result(result, DATA / experiment)


if __name__ == "__main__":
    run(main)
