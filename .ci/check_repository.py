"""Fail if the committed README and reports disagree, or the pipeline files have grown too long."""

import json
import re
import subprocess
import sys

MAX_LINES = 8000


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], encoding="utf-8")


metrics = {}
for report in ("neural/", "hindi/", ""):
    metrics |= json.loads(git("show", f"HEAD:reports/{report}metrics.json"))
pattern = r"^\| `((?:exp|task)\w+)` \|[^|]*\| ([\d.]+) \(([\d.]+)–([\d.]+)\) \| ([\d.]+) \|"
rows = re.findall(pattern, git("show", "HEAD:README.md"), re.MULTILINE)
if len(rows) < 12:
    sys.exit(f"Only {len(rows)} rows of results were found in the README.")
for name, *shown in rows:
    keys = "accuracy", "accuracy_low", "accuracy_high", "f1"
    if shown != (reported := [f"{metrics[name][key]:.1f}" for key in keys]):
        sys.exit(f"The README gives {shown} for {name}, but its report gives {reported}.")

general = json.loads(git("show", "HEAD:reports/general/metrics.json"))["general"]
stated = "{paws_accuracy:.1f} accuracy on PAWS, and {mean_balanced_accuracy:.1f} mean"
if (stated := stated.format(**general)) not in git("show", "HEAD:README.md"):
    sys.exit(f"The README should say of general: {stated}")

files = git("ls-files", "*dvc.yaml", "*dvc.lock").split()
lines = sum(git("show", f"HEAD:{file}").count("\n") for file in files)
if lines > MAX_LINES:
    sys.exit(f"The pipeline and lock files have {lines:,} lines, and the limit is {MAX_LINES:,}.")
