"""Importing no more than is needed, since torch and numba take seconds to load."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def on_first_use(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """Make the package's `__getattr__`. `homes` has each name's module within the package.

    No module of the package may have one of these names, or it would take its place.
    """

    def attribute(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return attribute


def import_spacy_without_torch() -> None:
    """Import spaCy for its tokeniser alone. torch, which pipelines may use, doubles its start."""
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # an import of it now fails
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
