"""The source files that a module can read. DVC does not see imports, so stages list them."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def _file(module: str) -> Path | None:
    base = PACKAGE.parent.joinpath(*module.split("."))
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


@cache
def _read(path: Path) -> tuple[list[str], list[Path]]:
    """Our names that a module imports, and its files: itself and the data that it names."""
    text = path.read_text("utf-8")
    tree = ast.parse(text)
    named = [
        entry
        for entry in path.parent.iterdir()
        if f'"{entry.name}' in text and entry.suffix != ".py" and not any(entry.glob("*.py"))
    ]
    data = [file for entry in named for file in (entry, *entry.rglob("*")) if file.is_file()]
    code = [path] if len(tree.body) > bool(ast.get_docstring(tree)) else []
    return [name for name in _imports(tree) if name.startswith("paraphrase.")], code + data


def source_files(modules: Iterable[str]) -> list[str]:
    """Paths within the package of the modules, all that they import, and their data files."""
    waiting, seen, files = list(modules), set(), set()
    while waiting:
        name = waiting.pop()
        if not name or name in seen:
            continue
        seen.add(name)
        waiting.append(name.rpartition(".")[0])
        if path := _file(name):
            imported, own = _read(path)
            waiting += imported
            files.update(own)
    return sorted(file.relative_to(PACKAGE).as_posix() for file in files)
