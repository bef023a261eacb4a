"""The checksum of the code that a step runs. Snakemake alone would miss a change in it.

It follows the names that the step's function uses, from definition to definition. Comments,
docstrings, layout and the wording of messages do not count, since they change no result.
"""

import ast
import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from genuslab.json_files import read_json, replace_json
from genuslab.resources import CONFIGS, DATA, PACKAGE
from genuslab.studies.declarations import declarations
from genuslab.workflow.user_files import file_checksum

# These modules only speak to the user. A new model in MODELS changes none of the others.
_NEUTRAL = ("genuslab.errors.", "genuslab.progress.", "genuslab.config.models.MODELS.")
# This package imports its modules by name, so whatever uses one of them uses all.
_READERS = "genuslab.corpus.readers"
# The libraries whose new versions may give other results, by the names they are imported under.
_LIBRARIES = {
    **{name: name for name in "altair anyascii ftfy gensim lxml numba numpy scipy spacy".split()},
    **{name: name for name in "pandas statsmodels striprtf torch transformers xlrd".split()},
    "charset_normalizer": "charset-normalizer",
    "python_calamine": "python-calamine",
    "sklearn": "scikit-learn",
}
# A call that stands alone and has such a name gives a message, and does nothing else.
_SPEAKING = re.compile(r"_?(say|warn)(_\w+)?|report_words|limits\.check_\w+")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class _Use(NamedTuple):
    name: str
    """This is a name with its dots, such as `genuslab.corpus.store.Shard` or `np.zeros`."""
    as_type: bool = False
    """An annotation makes no object, so only the methods of the class that it names can run."""


def remembered_checksum(cache_folder: Path, *names: str) -> str:
    """Return the `code_checksum`. It takes seconds, so it is kept until any file here changes."""
    path = cache_folder / "fingerprints" / f"{_installation()}.json"
    known, key = read_json(path) if path.exists() else {}, " ".join(names)
    if key not in known:
        known[key] = code_checksum(*names)
        with suppress(OSError):  # the cache may be read-only
            replace_json(known, path)
    return str(known[key])


@cache
def _installation() -> str:
    files = {*_all_sources(), *PACKAGE.rglob("*.yaml"), *_bundled().values()}
    contents = [(path.parts[-2:], file_checksum(path)) for path in sorted(files)]
    versions = [sys.version, *map(version, _LIBRARIES.values())]
    return hashlib.sha256(repr([contents, versions]).encode()).hexdigest()[:32]


@cache
def code_checksum(*names: str) -> str:
    """Return the checksum of these functions or modules, and of all that they use."""
    seen: dict[_Use, str] = {}
    waiting = [_Use(name) for name in names]
    while waiting:
        if (use := waiting.pop()) not in seen and not f"{use.name}.".startswith(_NEUTRAL):
            seen[use], further = _follow(use)
            waiting += further
    return hashlib.sha256(repr(sorted(set(seen.values()) - {""})).encode()).hexdigest()


@cache
def modules_in(package: str) -> list[str]:
    """Name all modules of a package, for code that imports them by name."""
    paths = sorted(PACKAGE.joinpath(*package.split(".")[1:]).glob("*.py"))
    return [f"{package}.{path.stem}" for path in paths if path.stem != "__init__"]


@cache
def _follow(use: _Use) -> tuple[str, list[_Use]]:
    """Return the code behind a name, and the names that this code uses in its turn."""
    parts = use.name.split(".")
    if parts[0] != "genuslab":
        return f"{parts[0]} {version(_LIBRARIES[parts[0]])}" if parts[0] in _LIBRARIES else "", []
    depth = next(n for n in range(len(parts), 0, -1) if _source(".".join(parts[:n])))
    module, (name, *rest) = _Module.named(".".join(parts[:depth])), parts[depth:] or [""]
    if not name:
        return "", [_Use(f"{module.name}.{each}") for each in ["*", *module.definitions]]
    further = [_Use(".".join([each, *rest]), use.as_type) for each in module.imports.get(name, [])]
    nodes = module.definitions.get(name, [])
    uses = [each for node in nodes for each in _uses(node)]
    if use.as_type:
        nodes = [method for node in nodes for method in _methods(node)]
        uses = [_Use(each.name, True) for each in uses]
        uses += [each for node in nodes for each in _uses(node)]
    if nodes:
        further += map(
            _Use, [f"{module.name}.*", *modules_in(_READERS) * (module.name == _READERS)]
        )
    meanings = [(each.name, full) for each in uses for full in module.resolved(each)]
    code = [ast.dump(node) + "".join(_named_data(node)) for node in nodes]
    # The same words are other code when an import gives them another meaning.
    code += sorted({f"{own}={full.name}" for own, full in meanings if not full.as_type})
    return "".join(code), further + [full for _, full in meanings]


@cache
def _source(module: str) -> Path | None:
    base = PACKAGE.joinpath(*module.split(".")[1:])
    # A listing, as a Mac's disk would find the module `corpus.py` for the class `Corpus`.
    paths = (base.parent / f"{base.name}.py", base / "__init__.py")
    return next((path for path in paths if path in _all_sources()), None)


@cache
def _all_sources() -> set[Path]:
    return set(PACKAGE.rglob("*.py"))


class _Module:
    """This holds a module's definitions by name, and under `*` what else it does on import."""

    def __init__(self, name: str, source: Path) -> None:
        self.name, tree = name, ast.parse(source.read_bytes())
        package = name if source.stem == "__init__" else name.rpartition(".")[0]
        self.imports: dict[str, set[str]] = defaultdict(set)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), package)
                for alias in node.names:
                    self.imports[alias.asname or alias.name].add(f"{origin}.{alias.name}")
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self.imports[alias.asname or top].add(alias.name if alias.asname else top)
        self.definitions: dict[str, list[ast.AST]] = defaultdict(list)
        for node in _OnlyWhatComputes().visit(tree).body:
            for defined in _defined(node) or ["*"]:
                self.definitions[defined].append(node)

    @staticmethod
    @cache
    def named(name: str) -> "_Module":
        source = _source(name)
        assert source, name
        return _Module(name, source)

    def resolved(self, use: _Use) -> Iterator[_Use]:
        """Give a name in this module's code its full name, from the top of its package."""
        first, *rest = use.name.split(".")
        for origin in self.imports.get(first, []):
            yield _Use(".".join([origin, *rest]), use.as_type)
        if first in self.definitions:
            yield _Use(f"{self.name}.{first}", use.as_type)


def _defined(node: ast.AST) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    return list(_bound(node)) if isinstance(node, ast.Assign | ast.AnnAssign) else []


def _bound(node: ast.AST) -> Iterator[str]:
    """Yield the names that get a value within this node, but not within a scope inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif isinstance(child, ast.arg):
            yield child.arg
        elif not isinstance(child, (ast.FunctionDef, ast.ClassDef, ast.Lambda, *_COMPREHENSIONS)):
            yield from _bound(child)


def _uses(node: ast.AST, as_type: bool = False) -> Iterator[_Use]:
    """Yield the names that a node takes from outside, each with the attributes that follow it."""
    inner, attributes = node, ""
    while isinstance(inner, ast.Attribute):
        attributes, inner = f".{inner.attr}{attributes}", inner.value
    if isinstance(inner, ast.Name):
        yield _Use(inner.id + attributes, as_type)
        return
    scope = isinstance(node, (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS))
    own = set(_bound(node)) if scope else set()
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                for use in _uses(child, as_type or field in ("annotation", "returns")):
                    outside = field in ("args", "decorator_list", "generators")
                    if outside or use.name.partition(".")[0] not in own:
                        yield use


def _methods(node: ast.AST) -> list[ast.AST]:
    """A validator has done its work before a step is given its settings, so it is left out."""
    body = node.body if isinstance(node, ast.ClassDef) else []
    methods = (each for each in body if isinstance(each, ast.FunctionDef))
    return [m for m in methods if "_validator" not in "".join(map(ast.unparse, m.decorator_list))]


def _named_data(node: ast.AST) -> Iterator[str]:
    """Yield the checksums of the bundled files, and the columns of the tables, that code names."""
    makes_tables = any(use.name == "declared" for use in _uses(node))
    for each in ast.walk(node):
        match each:
            case ast.Constant(str(table)) if makes_tables and table in declarations():
                yield repr(list(declarations()[table].columns))
            case ast.Constant(str(name)) if name in _bundled():
                yield file_checksum(_bundled()[name])


@cache
def _bundled() -> dict[str, Path]:
    return {path.name: path for folder in (DATA, CONFIGS) for path in folder.glob("*.*")}


class _OnlyWhatComputes(ast.NodeTransformer):
    """This drops imports, docstrings and messages from a module's tree."""

    def generic_visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
                return None
            case ast.Expr(ast.Call(function)) if _SPEAKING.fullmatch(ast.unparse(function)):
                return None
            case ast.FunctionDef(returns=ast.Name("UserError")) | ast.FunctionDef("warning"):
                return None
            case ast.Raise(ast.Call(function)) if _is_mistake(ast.unparse(function)):
                return ast.Raise()
        super().generic_visit(node)
        body = getattr(node, "body", None)
        # What is worked out just before a mistake is reported can only go into its message.
        while isinstance(body, list) and [type(each) for each in body[-2:]] == [
            ast.Assign,
            ast.Raise,
        ]:
            if body[-1].exc:
                break
            del body[-2]
        if isinstance(node, ast.FunctionDef):
            _drop_unused_texts(node)
        return node


def _drop_unused_texts(function: ast.FunctionDef) -> None:
    """Drop the texts that only went into messages, which are gone by now."""
    names = (each for each in ast.walk(function) if isinstance(each, ast.Name))
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    for each in ast.walk(function):
        match each:
            case ast.Assign([ast.Name(name)], ast.Constant(str()) | ast.JoinedStr()):
                each.value = each.value if name in used else ast.Constant("")


def _is_mistake(function: str) -> bool:
    """Any other exception may be caught, and its words may go into a table."""
    return function in ("UserError", "ValueError") or function.rpartition(".")[2].islower()
