"""From parsed shards to the spaces of latent vector weighting."""

from pathlib import Path

import numpy as np
from scipy import sparse

from genuslab.config.context import Language, LatentWeighting
from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.vectors.vocabulary import MAX_NUMBERS
from genuslab.vectors.weighting import ppmi
from genuslab.vectors.word_vectors import Matrix
from genuslab.workbench.substitutes.factorisation import factorise, random_start
from genuslab.workbench.substitutes.matrices import Counts, count_matrices
from genuslab.workbench.substitutes.space import Items, Space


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
            f"Too few words occur {settings.min_count} times, and dependencies "
            f"{settings.min_feature_count} times. Add text, or lower min_count and "
            "min_feature_count."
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
    factors = settings.factors * settings.factorisations
    if sum(shape) * factors > MAX_NUMBERS:
        raise UserError(
            f"{sum(shape):,} words and features with {factors:,} factors in all are more than "
            f"{MAX_NUMBERS:,} numbers. Lower factors, factorisations, max_words or max_features."
        )

    # Side by side, the factors of all factorisations are one model: their mean.
    words, window_words, features = (np.empty((items, factors), np.float32) for items in shape)
    for n in range(settings.factorisations):
        found = random_start(shape, settings.factors, [seed, n])
        factorise(a, b, c, found, settings.iterations, f"{label}, start {n + 1}")
        # What no matrix has a value for still has its random weights.
        found.window_words[b.sum(axis=0) == 0] = 0
        found.features[a.sum(axis=0) + c.sum(axis=0) == 0] = 0
        own = np.s_[:, n * settings.factors : (n + 1) * settings.factors]
        words[own] = _joint(found.words, found.features) / settings.factorisations
        window_words[own] = _joint(found.window_words, found.words) / settings.factorisations
        features[own] = _joint(found.features, found.words) / settings.factorisations
    return Space(
        Items([counts.words[row] for row in kept], words),
        Items(counts.window_words, window_words),
        Items(counts.features, features),
        a,
    )


def _frequent_ppmi(counts: sparse.csr_array, min_count: int) -> sparse.csr_array:
    counts.sort_indices()  # The factorisation then reads its weights in order.
    return ppmi(counts).multiply(counts >= min_count).tocsr()


def _joint(own: Matrix, other: Matrix) -> Matrix:
    """p(item, z) in the product of two factors, whatever share of its scale each one has."""
    weights = own * other.sum(axis=0, dtype=np.float64)
    return np.asarray(weights / (weights.sum() or 1), np.float32)
