"""What a value can depend on beside its inputs: our code, and the libraries that the code imports.

A fingerprint is taken of syntax trees, so comments, docstrings and layout are no part of it. Nor
is the wording of messages.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from paraphrase.digests import digest, short_digest
from paraphrase.resources.checksum import sha256

PACKAGE = Path(__file__).parent

INERT = {
    *("paraphrase", "paraphrase.errors", "paraphrase.progress", "paraphrase.fingerprint"),
    *("paraphrase.learning.vetting", "paraphrase.paramfile", "paraphrase.stages.vet"),
    *("paraphrase.models.readers", "paraphrase.models.readability", "paraphrase.text.languages"),
    "paraphrase.models.cost",
    "paraphrase.models.device",  # Like the processor, the device is in the memo's keys.
    *(f"paraphrase.resources.{m}" for m in ("contamination", "download", "hub", "libraries")),
    *("diskcache", "distributed", "filelock", "joblib", "platformdirs", "psutil", "pydantic"),
    "ruamel",
    *("threadpoolctl", "tensorflow_hub"),  # A TensorFlow encoder's signature has that version.
}
"""Modules and libraries that can refuse, report or fetch, but can't change a value."""

DISTRIBUTIONS = {
    "fuzzywuzzy": ["fuzzywuzzy", "Levenshtein"],
    "ot": ["POT"],
    "PIL": ["pillow"],
    "pandas": ["pandas", "numpy", "pyarrow"],
    "sentence_transformers": ["sentence-transformers", "transformers", "tokenizers"],
    "sklearn": ["scikit-learn", "scipy", "numpy"],
    "spacy": ["spacy", "thinc", "blis"],
    "transformers": ["transformers", "tokenizers", "sentencepiece"],
}
"""What computes a library's values, where that is not just the distribution of its name."""

INSTALLED = re.compile(r"(site|dist)-packages")
MESSAGES = {"note", "UserError", "ValueError"}
Recall = Callable[[str, Callable[[], Any]], Any]


class Fingerprint(NamedTuple):
    code: str
    libraries: dict[str, str]


class _Module(NamedTuple):
    tree: str
    imports: list[str]
    texts: list[str]
    """The strings in it that could be the name of a data file."""


def _plain(node: Any, found: _Module) -> Any:
    """A tree as JSON values, without the empty fields that one Python has and another lacks."""
    if isinstance(node, list):
        return [plain for item in node if (plain := _plain(item, found)) is not ...]
    if not isinstance(node, ast.AST):
        return repr(node) if isinstance(node, bytes | complex | type(...)) else node
    match node:
        case ast.Expr(ast.Constant(str())) | ast.If(ast.Name("TYPE_CHECKING"), _, []):
            return ...
        case ast.Call(ast.Name(name)) if name in MESSAGES:
            return name
        case ast.JoinedStr(values):
            node.values = [part for part in values if getattr(part, "value", None) != ""]
        case ast.Constant(str(text)) if re.fullmatch(r"\w[\w/. -]{,99}\.\w+", text):
            found.texts.append(text)
        case ast.Import(names):
            found.imports.extend(alias.name for alias in names)
        case ast.ImportFrom(module, names, level):
            start = "." * level + (f"{module}." if module else "")
            found.imports.extend(start + alias.name for alias in names)
    fields = ((k, v) for k, v in ast.iter_fields(node) if v is not None and v != [])
    return [type(node).__name__, {key: _plain(value, found) for key, value in fields}]


def _parse(source: bytes) -> _Module:
    found = _Module("", [], [])
    return found._replace(tree=short_digest(_plain(ast.parse(source).body, found)))


@cache
def _read(path: Path, modified: int, recall: Recall) -> _Module:
    source = path.read_bytes()
    key = digest(source, sha256(Path(__file__)))
    module = recall(key, partial(_parse, source))
    data = [path.parent / text for text in module.texts if not text.endswith(".py")]
    sums = [sha256(file) for file in data if file.is_file()]
    return module._replace(tree=short_digest([module.tree, sums]))


@cache
def _file(module: str) -> Path | None:
    base = PACKAGE.joinpath(*module.split(".")[1:])
    # Listed, since a file system may take the class `Sweep` for the module `sweep`.
    names = {path.name for path in base.parent.glob("*")}
    files = (base.with_suffix(".py"), base / "__init__.py")
    return next((f for f in files if {base.name, f.name} & names and f.is_file()), None)


@cache
def _version(distribution: str) -> str:
    """Without a build's own suffix, as in `2.13.0+cpu` and `xgboost-cpu`."""
    for name in (distribution, f"{distribution}-cpu"):
        try:
            return version(name).partition("+")[0]
        except PackageNotFoundError:
            continue
    return " ".join(map(version, packages_distributions().get(distribution, []))) or "not installed"


@cache
def _edited(library: str) -> str:
    """A checksum of a library that is worked on in place, and so changes under one version."""
    spec = find_spec(library) if library.isidentifier() else None
    places = spec.submodule_search_locations or [spec.origin or ""] if spec else []
    paths = [Path(place) for place in places if place and not INSTALLED.search(str(place))]
    files = [file for path in paths for file in (path, *sorted(path.rglob("*.py")))]
    sums = [sha256(file) for file in files if file.is_file()]
    return f" sha256:{short_digest(sums)}" if sums else ""


def _compute(key: str, make: Callable[[], Any]) -> Any:
    return make()


def fingerprint(modules: Iterable[str], recall: Recall = _compute) -> Fingerprint:
    """Of these modules, ours or a library's, and of all that ours import."""
    waiting, seen = list(modules), set(INERT)
    trees, libraries = {}, set()
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in seen or top in sys.stdlib_module_names:
            continue
        seen.add(name)
        if name != top:
            waiting.append(name.rpartition(".")[0])
        if top != PACKAGE.name:
            libraries.update(DISTRIBUTIONS.get(top, [top]) if name == top else [])
        elif path := _file(name):
            module = _read(path, path.stat().st_mtime_ns, recall)
            trees[name] = module.tree
            package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
            waiting += [resolve_name(imported, package) for imported in module.imports]
    versions = {name: _version(name) + _edited(name) for name in sorted(libraries, key=str.lower)}
    return Fingerprint(short_digest(sorted(trees.items())), versions)
