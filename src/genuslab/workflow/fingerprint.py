"""Checksums of a step's code and input files. Snakemake alone would miss a change in either."""

import ast
import hashlib
from functools import cache
from pathlib import Path

from genuslab.resources import DATA, PACKAGE

# These cannot change a result, or do so through the settings that a step is given.
_NEUTRAL = {
    "genuslab.config.corpus",
    "genuslab.config.models",
    "genuslab.config.settings",
    "genuslab.errors",
    "genuslab.progress",
}


@cache
def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_stamp(folder: Path) -> str:
    """Changes when a file in a model's folder does, without reading gigabytes of weights."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(stamps).encode()).hexdigest()


def code_checksum(module: str) -> str:
    """Of a module and all of ours that it imports, without comments, docstrings and layout."""
    seen: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in seen and name not in _NEUTRAL:
            seen[name], imports = _read_module(name)
            waiting += imports
    return hashlib.sha256(repr(sorted(seen.items())).encode()).hexdigest()


def _source(module: str) -> Path | None:
    base = PACKAGE.joinpath(*module.split(".")[1:])
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


@cache
def _read_module(module: str) -> tuple[str, list[str]]:
    """A module's code with the data files that it names, and its imports from this package."""
    source = _source(module)
    assert source, module
    tree = _WithoutDocstrings().visit(ast.parse(source.read_bytes()))
    data_files = {path.name for path in DATA.iterdir()}
    data, imports = [], []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("genuslab"):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            imports += [name if _source(name) else str(node.module) for name in names]
        elif isinstance(node, ast.Constant) and node.value in data_files:
            data.append(file_checksum(DATA / str(node.value)))
    return ast.dump(tree) + "".join(data), imports


class _WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node
