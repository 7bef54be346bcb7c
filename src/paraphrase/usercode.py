"""A user's own Python file, with the modules beside it that it imports.

Its text travels with the settings, so a worker on another machine needs no copy, and no process
can run another version than the one that was planned.
"""

import ast
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, find_spec, resolve_name, spec_from_file_location
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any, NamedTuple, Self

from pydantic import Field

from paraphrase.digests import short_digest
from paraphrase.errors import UserError
from paraphrase.resources.locate import user_path
from paraphrase.settings import Settings

PACKAGE_FILE = "__init__.py"
_importers: dict[tuple[str, str], "_Importer"] = {}
_switching = threading.RLock()


class Source(NamedTuple):
    file: str
    text: str


class Code(Settings):
    module: str
    file: str
    checksum: str
    sources: dict[str, Source] = Field(default_factory=dict)
    """By module. A detector holds none."""

    libraries: list[str] = Field(default_factory=list)
    """All else that they import."""

    def signature(self) -> dict[str, str]:
        return {PurePath(self.file).name: f"sha256:{self.checksum}"}

    def without_text(self) -> Self:
        return self.model_copy(update={"file": PurePath(self.file).name, "sources": {}})

    def load(self) -> ModuleType:
        """Its modules take the place of any other version's that this process has imported."""
        if not self.sources:
            raise UserError(f"The code of {self.file} was not supplied.")
        with _switching, self.running():
            importer = _importers.setdefault((self.module, self.checksum), _Importer(self))
            if sys.meta_path[0] is not importer:
                sys.meta_path[:] = [importer, *(f for f in sys.meta_path if f is not importer)]
                for name in self.sources:
                    sys.modules.pop(name, None)
                sys.modules.update(importer.modules)
            return import_module(self.module)

    def get(self, name: str) -> Any:
        if hasattr(module := self.load(), name):
            return getattr(module, name)
        own = [k for k, v in vars(module).items() if getattr(v, "__module__", 0) == self.module]
        raise UserError(f"{self.file} has no '{name}'. It defines: {', '.join(own) or 'nothing'}.")

    def blame(self, error: BaseException) -> str:
        """An exception, after the last line of the user's that it passed through."""
        files = {source.file for source in self.sources.values()}
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        if isinstance(error, UserError) and not frames:
            return str(error)
        where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else self.file
        return f"{where}: {type(error).__name__}: {error}".removesuffix(": ")

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise UserError(self.blame(error)) from error


class _Importer(MetaPathFinder, Loader):
    def __init__(self, code: Code) -> None:
        self.sources = code.sources
        self.modules: dict[str, ModuleType] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.sources:
            return None
        file = user_path(self.sources[name].file).absolute()
        within = [str(file.parent)] if file.name == PACKAGE_FILE else None
        return spec_from_file_location(name, file, loader=self, submodule_search_locations=within)

    def exec_module(self, module: ModuleType) -> None:
        file, text = self.sources[module.__name__]
        exec(compile(text, file, "exec"), vars(module))
        self.modules[module.__name__] = module


@cache
def _parsed(file: str, data: bytes) -> tuple[str, list[str]]:
    """Its text, and the dotted names that it imports."""
    try:
        text = decode_source(data)
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError) as error:
        line = f", line {n}" if (n := getattr(error, "lineno", None)) else ""
        raise UserError(f"{file}{line}: {getattr(error, 'msg', error)}") from None
    names = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    for node in (n for n in nodes if isinstance(n, ast.ImportFrom)):
        start = "." * node.level + (f"{node.module}." if node.module else "")
        names += [start + alias.name for alias in node.names]
    return text, names


def find_module(name: str, root: Path = Path()) -> Path | None:
    """The file under `root` that holds a module. Python's own modules, and ours, come first."""
    if name.partition(".")[0] in {*sys.stdlib_module_names, "paraphrase"}:
        return None
    base = root.joinpath(*name.split("."))
    for file, named in ((base / PACKAGE_FILE, base), (base.with_suffix(".py"),) * 2):
        # Listed, since a file system may take the class `Model` for the module `model`.
        if user_path(file).is_file() and named.name in os.listdir(user_path(named).parent):  # noqa: PTH208
            return file
    return None


def read_code(file: str | Path, module: str) -> Code:
    """The file, to be imported as `module`. Nothing in it is run."""
    entry = Path(file)
    if not user_path(entry).is_file():
        raise UserError(f"There is no file {entry}.")
    root = entry.parent
    for _ in range(module.count(".") + (entry.name == PACKAGE_FILE)):
        root = root.parent if root.name else root / ".."
    sources: dict[str, Source] = {}
    libraries: set[str] = set()

    def add(name: str, path: Path) -> None:
        found = user_path(path)  # A package need not have its file.
        text, imports = _parsed(path.as_posix(), found.read_bytes() if found.is_file() else b"")
        sources[name] = Source(path.as_posix(), text)
        parent = name.rpartition(".")[0]
        if parent and parent not in sources:
            add(parent, root.joinpath(*parent.split("."), PACKAGE_FILE))
        for imported in imports:
            with suppress(ImportError):  # Python will say what is wrong with it.
                follow(resolve_name(imported, name if path.name == PACKAGE_FILE else parent))

    def follow(imported: str) -> None:
        parts = imported.split(".")
        names = [".".join(parts[:n]) for n in range(len(parts), 0, -1)]
        files = ((name, find_module(name, root)) for name in names)
        # A file that is named for the library that it wraps does not import itself.
        own = [(name, path) for name, path in files if path and (path != entry or name == module)]
        if not own:
            libraries.add(imported)
        elif own[0][0] not in sources:
            add(*own[0])

    add(module, entry)
    if any("sys.path" in source.text for source in sources.values()):
        tops = {name.partition(".")[0] for name in libraries} - sys.stdlib_module_names
        if unseen := sorted(name for name in tops if not find_spec(name)):
            raise UserError(
                f"{entry} imports {unseen[0]} through sys.path, where its edits would rerun "
                "nothing. Put it beside that file, or install it with `pip install -e`."
            )
    checksum = short_digest(sorted((name, source.text) for name, source in sources.items()))
    return Code(
        module=module,
        file=entry.as_posix(),
        checksum=checksum,
        sources=sources,
        libraries=sorted(libraries),
    )
