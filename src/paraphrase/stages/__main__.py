"""Run one stage of dvc.yaml: `python -m paraphrase.stages STAGE [EXPERIMENT or FOLDER]`."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from paraphrase.errors import UserError
from paraphrase.fingerprint import PACKAGE
from paraphrase.memo import Memo
from paraphrase.runtime import RuntimeSettings, Workers, tune_process
from paraphrase.stages.jobs import BaseJob, module_of, stamp
from paraphrase.stages.layout import plan_path, read_json


def _guard(
    module: str, jobs: Sequence[BaseJob], planned: dict[str, Any], memo: Memo
) -> Callable[[], None]:
    """A check that code and files are still as planned, since results are filed under the plan."""
    named = {path for job in jobs for section in job.sections() for path in section.files()}
    watched = [*PACKAGE.rglob("*.py"), *named, *(file for n in named for file in n.rglob("*"))]
    seen = None

    def check() -> None:
        nonlocal seen
        now = [path.exists() and (path.stat().st_mtime_ns, path.stat().st_size) for path in watched]
        if now != seen and stamp(module, jobs, memo) != planned:
            raise UserError("Code or an input file changed during the run. Run `dvc repro` again.")
        seen = now

    return check


def main(stage: str, argument: str = "") -> None:
    tune_process()
    module = import_module(module_of(stage))
    if stage == "plan":
        return module.run()
    plan = read_json(plan_path(stage, argument))
    jobs = [module.Job(**job) for job in plan.pop("jobs")]
    runtime = RuntimeSettings(**read_json(plan_path("runtime")))
    memo = runtime.open_memo()
    memo.guard = _guard(module.__name__, jobs, plan, memo)
    memo.guard()
    with Workers(runtime, memo) as workers:
        module.run(jobs, workers, argument or stage)
    return memo.guard()


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
