"""The checksum of a step's code. Snakemake alone would miss a change in an imported module."""

import ast
import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from genuslab.config.formats import Format
from genuslab.resources import DATA, PACKAGE
from genuslab.workflow.checksums import file_checksum

_NEUTRAL = {"genuslab.errors", "genuslab.progress"}
# A step is given its settings, so of these modules only what derives further values counts.
_SETTINGS = "genuslab.config."
# It imports its modules by name.
_READERS = "genuslab.corpus.readers"
# The libraries whose new versions may give other results, by the names they are imported under.
_LIBRARIES = {
    **{name: name for name in "altair gensim lxml numba numpy scipy spacy statsmodels".split()},
    "charset_normalizer": "charset-normalizer",
    "sklearn": "scikit-learn",
    "torch": "torch",
    "transformers": "transformers",
}


@cache
def code_checksum(*modules: str) -> str:
    """Of the modules and all that they import, without comments, docstrings and layout."""
    seen: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name not in seen and name not in _NEUTRAL:
            seen[name], imports = _read(name)
            waiting += imports
    # What cannot change a result is not even named, so that it can move.
    counted = sorted(item for item in seen.items() if item[1])
    return hashlib.sha256(repr(counted).encode()).hexdigest()


def _source(module: str) -> Path | None:
    base = PACKAGE.joinpath(*module.split(".")[1:])
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


@cache
def _tree(module: str) -> ast.Module:
    source = _source(module)
    assert source, module
    return _WithoutDocstrings().visit(ast.parse(source.read_bytes()))  # type: ignore[no-any-return]


@cache
def _read(name: str) -> tuple[str, list[str]]:
    """A module's code with the data files that it names, and what it imports."""
    if name in _LIBRARIES:
        return version(_LIBRARIES[name]), []
    if name.startswith(_SETTINGS):
        return _derived_values(name), []
    data_files = {path.name for path in DATA.iterdir()}
    data, imports, called = [], [], set()
    for node in ast.walk(_tree(name)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports += _imported(node)
        elif isinstance(node, ast.Call):
            called.add(ast.unparse(node.func).partition(".")[0])
        elif isinstance(node, ast.Constant) and node.value in data_files:
            data.append(file_checksum(DATA / str(node.value)))
    if name == _READERS:
        imports += [f"{name}.{format}" for format in get_args(Format)]
    # A module that makes settings itself depends on their defaults.
    made = [
        each for each in imports if each.startswith(_SETTINGS) and each.split(".")[-1] in called
    ]
    data += [ast.dump(node) for each in made for node in _definition(each)]
    return ast.dump(_tree(name)) + "".join(data), imports


def _imported(node: ast.Import | ast.ImportFrom) -> list[str]:
    module = getattr(node, "module", None)
    names = [f"{module}.{alias.name}" if module else alias.name for alias in node.names]
    if not (module or "").startswith("genuslab"):
        return [top for name in names if (top := name.partition(".")[0]) in _LIBRARIES]
    return [name if _source(name) or name.startswith(_SETTINGS) else str(module) for name in names]


def _definition(name: str) -> list[ast.FunctionDef | ast.ClassDef]:
    module, _, own = name.rpartition(".")
    nodes = (
        node for node in _tree(module).body if isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    return [node for node in nodes if node.name == own]


def _derived_values(name: str) -> str:
    """The properties of a class of settings."""
    nodes = (node for definition in _definition(name) for node in definition.body)
    methods = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return "".join(ast.dump(method) for method in methods if not method.name.startswith("_"))


class _WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node
