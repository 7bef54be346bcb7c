"""Write the report of the experiments that `params.yaml` lists."""

from pathlib import Path

import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.paramfile import PARAMS, ParamFile
from paraphrase.reporting.build import write_report
from paraphrase.reporting.run import Run
from paraphrase.reporting.settings import ReportSettings
from paraphrase.stages.common import CORPUS_INFO, MISTAKES, ORIGINAL, PAIRS, SHAP, read_json, run
from paraphrase.stages.result_files import read_result


def read_run(root: Path) -> Run:
    """The results of the pipeline in `root`. Those of removed experiments may linger there."""
    params = ParamFile(root / PARAMS)
    names = [*params.values["experiments"], *params.values.get("transfer", {})]
    shap = pd.read_parquet(root / SHAP).groupby("family", sort=False)
    return Run(
        corpus=CorpusInfo(**read_json(root / CORPUS_INFO)),
        results={name: read_result(name, root) for name in names},
        pairs=pd.read_parquet(root / PAIRS[ORIGINAL]),
        shap={str(family): values.drop(columns="family") for family, values in shap},
        seed=params.seed,
    )


def main(folder: str) -> None:
    settings = ParamFile().section("report", ReportSettings)
    write_report([read_run(Path())], settings, Path(folder), MISTAKES)


if __name__ == "__main__":
    run(main)
