"""Logs the source files and the parameters that each stage really reads."""

import atexit
import json
import os
import sys

files, keys = set(), set()


class Spied(dict):
    """Notes which top-level key is read, and which key below it."""

    prefix = ""

    def __getitem__(self, key):
        value = super().get(key)
        keys.add(f"{self.prefix}{key}")
        if self.prefix or key not in ("features", "experiments"):
            return value
        value = Spied(value)
        value.prefix = f"{key}."
        return value

    def get(self, key, default=None):
        return self[key] if key in self else default  # noqa: SIM401


def report():
    files.update(getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    ours = sorted(file for file in files if "/paraphrase/" in file and "__pycache__" not in file)
    line = {"cmd": " ".join(["python", *sys.orig_argv[1:]]), "files": ours, "keys": sorted(keys)}
    with open(os.environ["SPY_LOG"], "a") as log:  # noqa: PTH123
        print(json.dumps(line), file=log)


if any(word.startswith("paraphrase.stages.") for word in sys.orig_argv):
    from ruamel.yaml import YAML

    load = YAML.load
    YAML.load = lambda self, stream: Spied(load(self, stream))
    sys.addaudithook(lambda event, args: event == "open" and files.add(str(args[0])))
    atexit.register(report)
