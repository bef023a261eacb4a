"""One module for each name in `config.models.MODELS`, each with the same function `train`."""

from importlib import import_module

import numpy as np

from genuslab.config.models import Model, Words
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.vectors.word_vectors import Vectors


def train(name: str, corpus: WordView, settings: Model, seed: int, label: str) -> Vectors:
    """Train the model of this name. `label` names the work in the progress lines.

    The result has the words that reach min_count, commonest first and alike for every seed. If
    these are fewer than two, it has none.
    """
    vectors: Vectors = import_module(f"{__name__}.{name}").train(corpus, settings, seed, label)
    return vectors


def train_or_refuse(
    name: str, corpus: WordView, settings: Model, seed: int, prefix: str | None = None
) -> Vectors:
    """Train as `train` does, but raise a UserError that names the cause if nothing was learned.

    The message puts `prefix` before a setting's name: by default the config's section.
    """
    vectors = train(name, corpus, settings, seed, name)
    if vectors.matrix.any():
        return vectors
    prefix = f"{name}." if prefix is None else prefix
    if len(vectors):
        raise UserError(
            f"All vectors of {name} are zeros, since no word has a context that tells it from the "
            f"others. Add running text, or lower {prefix}min_count."
        )
    raise UserError(f"{name} has no word to learn. {_why_no_words(corpus, settings, prefix)}")


def _why_no_words(corpus: WordView, settings: Model, prefix: str) -> str:
    """Name the cause and the remedy, for a whole corpus on which `train` gave no words."""
    seen, least = corpus.counts(), settings.min_count
    whole = WordView(corpus.shards, Words(lemmas=settings.lemmas)).counts()
    lower = f"Lower {prefix}min_count"
    if np.count_nonzero(whole) < 2:
        return "The text has fewer than two different words. Add text."
    if np.count_nonzero(seen >= least) >= 2:
        return (
            f"No two words occur {least} times in the sentences that it draws. "
            f"{lower}, or raise {prefix}max_events."
        )
    left = f"{prefix}function_words is false, which leaves {seen.sum():,} of {whole.sum():,} words"
    if np.count_nonzero(seen) < 2:
        return f"{left}. Set it to true, or add text."
    if np.count_nonzero(whole >= least) >= 2:
        return f"{left}, and no two of those occur {least} times. {lower}, or keep function words."
    return (
        f"Of the {whole.sum():,} words of text, no two occur {least} times. {lower}, or add text."
    )
