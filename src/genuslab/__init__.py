"""Four studies of gender in German word meaning, for any corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from genuslab.errors import UserError
    from genuslab.evaluation.lexsub import evaluate_lexsub
    from genuslab.stats.male_share import male_share
    from genuslab.vectors.bert import token_vectors
    from genuslab.vectors.ndl import ndl_weights
    from genuslab.vectors.substitutes.loading import load_substitute_model, substitute
    from genuslab.vectors.training import train_vectors
    from genuslab.vectors.word_vectors import Vectors

__all__ = [
    "UserError",
    "Vectors",
    "evaluate_lexsub",
    "load_substitute_model",
    "male_share",
    "ndl_weights",
    "substitute",
    "token_vectors",
    "train_vectors",
]

# Loaded on first use: torch and numba take seconds to import.
_HOMES = {
    "UserError": "genuslab.errors",
    "Vectors": "genuslab.vectors.word_vectors",
    "evaluate_lexsub": "genuslab.evaluation.lexsub",
    "load_substitute_model": "genuslab.vectors.substitutes.loading",
    "substitute": "genuslab.vectors.substitutes.loading",
    "train_vectors": "genuslab.vectors.training",
    "male_share": "genuslab.stats.male_share",
    "ndl_weights": "genuslab.vectors.ndl",
    "token_vectors": "genuslab.vectors.bert",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'genuslab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
