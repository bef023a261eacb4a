"""One module for each name in `config.models.MODELS`, each with the same function `train`."""

from importlib import import_module

from genuslab.config.models import Model
from genuslab.corpus.words import WordView
from genuslab.vectors.word_vectors import Vectors


def train(name: str, corpus: WordView, settings: Model, seed: int, label: str) -> Vectors:
    """The words that reach min_count, commonest first and alike for every seed; none if under two.

    `label` names the work in the progress lines.
    """
    vectors: Vectors = import_module(f"{__name__}.{name}").train(corpus, settings, seed, label)
    return vectors
