"""Four studies of gender in German word meaning, for any corpus."""

from importlib import import_module
from typing import TYPE_CHECKING

# A name is imported when it is first used, since torch and numba take seconds to load.
_HOMES = {
    "UserError": "errors",
    "Vectors": "vectors.word_vectors",
    "evaluate_lexsub": "workbench.lexsub",
    "load_substitute_model": "workbench.substitutes",
    "substitute": "workbench.substitutes",
    "train_vectors": "vectors.training",
    "male_share": "stats.male_share",
    "ndl_weights": "vectors.ndl",
    "token_vectors": "vectors.bert.encoder",
}

if TYPE_CHECKING:
    from genuslab.errors import UserError as UserError
    from genuslab.stats.male_share import male_share as male_share
    from genuslab.vectors.bert.encoder import token_vectors as token_vectors
    from genuslab.vectors.ndl import ndl_weights as ndl_weights
    from genuslab.vectors.training import train_vectors as train_vectors
    from genuslab.vectors.word_vectors import Vectors as Vectors
    from genuslab.workbench.lexsub import evaluate_lexsub as evaluate_lexsub
    from genuslab.workbench.substitutes import load_substitute_model as load_substitute_model
    from genuslab.workbench.substitutes import substitute as substitute
else:
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
