"""One report for both DPIL tasks and their ablations."""

from dataclasses import replace
from pathlib import Path

from paraphrase.paramfile import ParamFile
from paraphrase.reporting.build import write_report
from paraphrase.reporting.document import Document
from paraphrase.reporting.run import Run
from paraphrase.reporting.settings import ReportSettings
from paraphrase.stages.common import MISTAKES, run
from paraphrase.stages.report import read_run
from paraphrase.studies.ablations_report import add_ablation


def by_corpus(runs: list[Run]) -> list[Run]:
    """Pipelines on one corpus as one run, with the last one's SHAP values."""
    merged: dict[str, Run] = {}
    for later in runs:
        earlier = merged.get(later.corpus.checksum, later)
        merged[later.corpus.checksum] = replace(later, results=earlier.results | later.results)
    return list(merged.values())


def main(folder: str, *pipelines: str) -> None:
    params = ParamFile()
    settings = params.section("report", ReportSettings)

    def add_ablations(document: Document) -> None:
        for name in params.values["ablations"]:
            add_ablation(document, name, settings)

    runs = by_corpus([read_run(Path(pipeline)) for pipeline in pipelines])
    write_report(runs, settings, Path(folder), MISTAKES, add_ablations)


if __name__ == "__main__":
    run(main)
