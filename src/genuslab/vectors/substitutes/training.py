"""From parsed shards to the spaces of latent vector weighting."""

from pathlib import Path

import numpy as np
from scipy import sparse

from genuslab.config.context import Language, LatentWeighting
from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.vectors.substitutes.factorisation import factorise, random_start
from genuslab.vectors.substitutes.matrices import Counts, count_matrices
from genuslab.vectors.substitutes.space import Items, Space
from genuslab.vectors.vocabulary import MAX_NUMBERS
from genuslab.vectors.weighting import ppmi
from genuslab.vectors.word_vectors import Matrix


def train_spaces(
    shards: list[Path], language: Language, settings: LatentWeighting, seed: int
) -> dict[str, Space]:
    """A space for each part of speech that the text has enough of."""
    spaces = {}
    for name, counts in count_matrices(shards, language, settings).items():
        if space := fit_space(counts, settings, seed, f"Factorising {name}s"):
            spaces[name] = space
        else:
            say(f"Warning: the text has too few {name}s, so the model will have none.")
    if not spaces:
        raise UserError(
            f"Too few words and dependencies occur {settings.min_count} times. "
            "Add text, or lower min_count."
        )
    return spaces


def fit_space(counts: Counts, settings: LatentWeighting, seed: int, label: str) -> Space | None:
    a = ppmi(counts.word_features)
    if not a.nnz:
        return None
    # A word without a feature has no vector to compare.
    kept = np.flatnonzero(np.diff(a.indptr))
    a = a[kept]
    b = _frequent_ppmi(counts.word_windows, settings.min_window_count)[kept]
    c = _frequent_ppmi(counts.window_features, settings.min_window_count)
    shape = len(kept), len(counts.window_words), len(counts.features)
    if sum(shape) * settings.factors > MAX_NUMBERS:
        raise UserError(
            f"{sum(shape):,} words and features with {settings.factors:,} factors are more than "
            f"{MAX_NUMBERS:,} numbers. Lower factors, max_words or max_features."
        )
    found = random_start(shape, settings.factors, seed)
    factorise(a, b, c, found, settings.iterations, label)

    # What no matrix has a value for still has its random weights.
    found.window_words[b.sum(axis=0) == 0] = 0
    found.features[a.sum(axis=0) + c.sum(axis=0) == 0] = 0
    return Space(
        Items([counts.words[row] for row in kept], _joint(found.words, found.features)),
        Items(counts.window_words, _joint(found.window_words, found.words)),
        Items(counts.features, _joint(found.features, found.words)),
        a,
    )


def _frequent_ppmi(counts: sparse.csr_array, min_count: int) -> sparse.csr_array:
    counts.sort_indices()  # The factorisation then reads its weights in order.
    return ppmi(counts).multiply(counts >= min_count).tocsr()


def _joint(own: Matrix, other: Matrix) -> Matrix:
    """p(item, z) in the product of two factors, whatever share of its scale each one has."""
    weights = own * other.sum(axis=0, dtype=np.float64)
    return np.asarray(weights / (weights.sum() or 1), np.float32)
