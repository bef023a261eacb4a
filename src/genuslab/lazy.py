"""Importing no more than is needed, since torch takes seconds to load."""

import sys
from importlib import import_module


def import_spacy_without_torch() -> None:
    """Import spaCy for its tokeniser alone. torch, which pipelines may use, doubles its start."""
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # an import of it now fails
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
