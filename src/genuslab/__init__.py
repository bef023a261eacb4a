"""Four studies of gender in German word meaning, for any corpus."""

from typing import TYPE_CHECKING

from genuslab.lazy import on_first_use

if TYPE_CHECKING:
    from genuslab.errors import UserError
    from genuslab.stats.male_share import male_share
    from genuslab.vectors.bert.encoder import token_vectors
    from genuslab.vectors.ndl import ndl_weights
    from genuslab.vectors.static.training import train_vectors
    from genuslab.vectors.word_vectors import Vectors
    from genuslab.workbench.evaluation.lexsub import evaluate_lexsub
    from genuslab.workbench.substitutes.loading import load_substitute_model, substitute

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

_HOMES = {
    "UserError": "errors",
    "Vectors": "vectors.word_vectors",
    "evaluate_lexsub": "workbench.evaluation.lexsub",
    "load_substitute_model": "workbench.substitutes.loading",
    "substitute": "workbench.substitutes.loading",
    "train_vectors": "vectors.static.training",
    "male_share": "stats.male_share",
    "ndl_weights": "vectors.ndl",
    "token_vectors": "vectors.bert.encoder",
}
__getattr__ = on_first_use(__name__, _HOMES)
