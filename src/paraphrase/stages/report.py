"""Write the report of the experiments that the plan lists. Removed ones may linger in data/."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from paraphrase import __version__
from paraphrase.reporting.settings import ReportSettings
from paraphrase.results import Result
from paraphrase.runtime import Workers
from paraphrase.stages.jobs import BaseJob
from paraphrase.stages.layout import CORPORA, MISTAKES, PRUNING


class Entry(NamedTuple):
    results: str
    corpora: list[str]
    """One for each variant."""

    shap: dict[str, str]


class Job(BaseJob):
    settings: ReportSettings
    entries: list[Entry]
    version: str = __version__  # The report's signature shows it.


def run(jobs: list[Job], workers: Workers, folder: str) -> None:
    import pandas as pd

    from paraphrase.reporting.build import write_report
    from paraphrase.stages.result_files import read_results

    [job], results = jobs, []
    table = cache(pd.read_parquet)
    for entry in job.entries:
        found = zip(read_results(Path(entry.results)), entry.corpora, strict=True)
        first, *variants = (Result(*s, table(CORPORA / c / "pairs.parquet")) for s, c in found)
        first.variants = variants
        first.shap = {f: table(PRUNING / f"{key}.parquet") for f, key in entry.shap.items()}
        results.append(first)
    print(write_report(results, job.settings, Path(folder), MISTAKES, workers))
