# mypy: disable-error-code="untyped-decorator"
"""Training latent vector weighting: from parsed shards to a space for each part of speech.

The sparse matrices are factorised under the Kullback-Leibler divergence. Lee and Seung's
multiplicative update needs the product of the factors only where a matrix has a value. Both
factors have a row for each item, so `matrix ≈ left @ right.T`.
"""

from dataclasses import dataclass
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from genuslab.config.section import Language
from genuslab.config.workbench import LatentWeighting
from genuslab.errors import UserError
from genuslab.progress import say, track
from genuslab.vectors.cooccurrences import ppmi
from genuslab.vectors.vocabulary import MAX_NUMBERS
from genuslab.vectors.word_vectors import Matrix
from genuslab.workbench.substitutes.matrices import Counts, count_matrices
from genuslab.workbench.substitutes.space import Items, Space

# A weight of zero could never grow again, and tiny ones are slow to compute with.
FLOOR = np.float32(1e-12)


class Table:
    """Holds a sparse matrix both by rows and by columns."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        self._rows = matrix.astype(np.float32, copy=False)
        self._columns = self._rows.T.tocsr()

    def update(self, left: Matrix, right: Matrix) -> None:
        """Update `left` and then `right` once, in place.

        A row or column without values keeps its weights, which another matrix may have taught it.
        """
        for cells, own, other in ((self._rows, left, right), (self._columns, right, left)):
            totals = other.sum(axis=0, dtype=np.float64).astype(np.float32)
            _update_rows(cells.indptr, cells.indices, cells.data, own, other, totals)


@numba.njit(fastmath=True)
def _update_rows(
    bounds: NDArray[np.integer],
    columns: NDArray[np.integer],
    values: Matrix,
    own: Matrix,
    other: Matrix,
    totals: Matrix,
) -> None:
    factors = own.shape[1]
    gain = np.empty(factors, np.float32)
    for row in range(len(own)):
        if bounds[row] == bounds[row + 1]:
            continue
        weights = own[row]
        gain[:] = 0
        for cell in range(bounds[row], bounds[row + 1]):
            partner = other[columns[cell]]
            estimate = np.float32(0)
            for factor in range(factors):
                estimate += weights[factor] * partner[factor]
            ratio = values[cell] / estimate
            for factor in range(factors):
                gain[factor] += ratio * partner[factor]
        for factor in range(factors):
            weights[factor] = max(weights[factor] * gain[factor] / totals[factor], FLOOR)


@dataclass(frozen=True)
class Factors:
    """Holds each item's weight on each factor."""

    words: Matrix
    window_words: Matrix
    features: Matrix


def random_start(shape: tuple[int, int, int], factors: int, seed: int | list[int]) -> Factors:
    random = np.random.default_rng(seed)
    return Factors(*(1 - random.random((items, factors), np.float32) for items in shape))


def factorise(
    word_features: sparse.csr_array,
    word_windows: sparse.csr_array,
    window_features: sparse.csr_array,
    factors: Factors,
    iterations: int,
    label: str = "Factorising",
) -> None:
    """Fit the three matrices in turn, each from the weights that the last one left, in place."""
    a, b, c = map(Table, (word_features, word_windows, window_features))
    for _ in track(range(iterations), label, iterations):
        a.update(factors.words, factors.features)
        b.update(factors.words, factors.window_words)
        c.update(factors.window_words.copy(), factors.features)
    # The last update decides p(d|z), which is to weight the rows of this matrix.
    a.update(factors.words, factors.features)


def train_spaces(
    shards: list[Path], language: Language, settings: LatentWeighting, seed: int
) -> dict[str, Space]:
    """Train a space for each part of speech that the text has enough of."""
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
    """Give p(item, z) in the product of two factors, whatever share of its scale each one has."""
    weights = own * other.sum(axis=0, dtype=np.float64)
    return np.asarray(weights / (weights.sum() or 1), np.float32)
