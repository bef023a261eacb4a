# mypy: disable-error-code="untyped-decorator"
"""Non-negative factorisation of sparse matrices under the Kullback-Leibler divergence.

Lee and Seung's multiplicative update needs the product of the factors only where the matrix has
a value. Both factors have a row for each item, so `matrix ≈ left @ right.T`.
"""

from dataclasses import dataclass

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from genuslab.progress import track
from genuslab.vectors.word_vectors import Matrix

# A weight of zero could never grow again, and tiny ones are slow to compute with.
FLOOR = np.float32(1e-12)


class Table:
    """A sparse matrix, held by rows and by columns."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        self._rows = matrix.astype(np.float32, copy=False)
        self._columns = self._rows.T.tocsr()

    def update(self, left: Matrix, right: Matrix) -> None:
        """One update of `left` and then of `right`, in place.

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
    """Each item's weight on each factor."""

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
