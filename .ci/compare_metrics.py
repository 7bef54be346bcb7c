"""Fail if a fresh run's accuracy or F1 is over half a point from the committed one."""

import json
import sys
from pathlib import Path

TOLERANCE = 0.5

committed, fresh = (json.loads(Path(path).read_bytes()) for path in sys.argv[1:])
if committed.keys() != fresh.keys():
    sys.exit(f"The committed report has {list(committed)}, but this run has {list(fresh)}.")
worst = 0.0
for name in committed:
    for metric in ("accuracy", "f1"):
        before, now = committed[name][metric], fresh[name][metric]
        print(f"{name} {metric}: committed {before:.2f}, now {now:.2f}")
        worst = max(worst, abs(before - now))
if worst > TOLERANCE:
    sys.exit(f"A figure moved by {worst:.2f} points. Run `make repro` and commit the reports.")
