# mypy: disable-error-code="untyped-decorator"
"""GloVe (Pennington, Socher & Manning 2014).

For each counted pair, `word @ context + word's bias + context's bias` is fitted to the log of the
count, by weighted least squares with AdaGrad. A vector's dimensions share one learning rate,
from the mean of their squared gradients, which halves the memory that every step must fetch.
"""

import math
from collections.abc import Iterator

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from genuslab.config.models import Glove
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.progress import track
from genuslab.vectors.cooccurrences import count_contexts
from genuslab.vectors.vocabulary import Vocabulary, check_size
from genuslab.vectors.word_vectors import Matrix, Vectors

CELL = np.dtype([("word", "i4"), ("context", "i4"), ("log_count", "f4"), ("weight", "f4")])
# The vectors of so many words and contexts stay in the processor's cache.
ROWS_IN_TILE = 1500
# After a vector stand its bias, and the sums of the squared gradients of both.
BIAS, SQUARES, BIAS_SQUARES = -3, -2, -1


def train(corpus: WordView, settings: Glove, seed: int, label: str) -> Vectors:
    counts = corpus.counts()
    vocabulary = Vocabulary(list(corpus.types), counts, settings.min_count)
    if len(vocabulary) < 2:
        return Vectors([], np.zeros((0, settings.dimensions)))
    check_size(len(vocabulary), settings.dimensions)
    table = count_contexts(corpus, vocabulary, settings, label)
    words, contexts = fit(table, settings, seed, label)
    # Where the contexts are the same words, the paper adds each word's two vectors.
    if not settings.parse and len(contexts) == len(words):
        words = words + contexts
    return Vectors(vocabulary.words, words[:, :-1])


def fit(table: sparse.csr_array, settings: Glove, seed: int, label: str) -> tuple[Matrix, Matrix]:
    """Learn the vectors of the rows and of the columns, each with its bias as a last column."""
    random = np.random.default_rng(seed)
    tiles = list(_tiles(table, settings, random))
    words, contexts = (_start(rows, settings.dimensions, random) for rows in table.shape)
    for _ in track(range(settings.epochs), label, settings.epochs):
        for tile in random.permutation(len(tiles)):
            _descend(tiles[tile], words, contexts, np.float32(settings.rate))
    if not (np.isfinite(words).all() and np.isfinite(contexts).all()):
        raise UserError(f"GloVe diverged at the rate {settings.rate:g}. Lower the rate.")
    # What was never counted would keep its random start.
    words[np.diff(table.indptr) == 0] = 0
    contexts[np.bincount(table.indices, minlength=len(contexts)) == 0] = 0
    return words[:, :SQUARES], contexts[:, :SQUARES]


def _tiles(
    table: sparse.csr_array, settings: Glove, random: np.random.Generator
) -> Iterator[NDArray[np.void]]:
    """Deal the cells into shuffled tiles of every n-th word and m-th context."""
    n, m = (math.ceil(rows / ROWS_IN_TILE) for rows in table.shape)
    for first in range(n):
        stripe = table[first::n].tocoo()
        cells = np.empty(stripe.nnz, CELL)
        cells["word"], cells["context"] = first + n * stripe.row, stripe.col
        cells["log_count"] = np.log(stripe.data)
        cells["weight"] = np.minimum(stripe.data / settings.x_max, 1) ** settings.alpha
        order = random.permutation(len(cells))
        tile = (stripe.col[order] % m).astype(np.uint16)
        cells = cells.take(order[np.argsort(tile, kind="stable")])
        yield from np.split(cells, np.bincount(tile).cumsum()[:-1])


def _start(rows: int, dimensions: int, random: np.random.Generator) -> Matrix:
    state = np.ones((rows, dimensions + 3), np.float32)
    state[:, :SQUARES] = (random.random((rows, dimensions + 1), np.float32) - 0.5) / dimensions
    return state


@numba.njit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _descend(cells: NDArray[np.void], words: Matrix, contexts: Matrix, rate: np.float32) -> None:
    dimensions = words.shape[1] + BIAS
    for cell in cells:
        word, context = words[cell.word], contexts[cell.context]
        error = word[BIAS] + context[BIAS] - cell.log_count
        word_squared = context_squared = np.float32(0)
        for k in range(dimensions):
            error += word[k] * context[k]
            word_squared += word[k] * word[k]
            context_squared += context[k] * context[k]
        error *= cell.weight
        word_step = rate * error / np.sqrt(word[SQUARES])
        context_step = rate * error / np.sqrt(context[SQUARES])
        for k in range(dimensions):
            word[k], context[k] = (
                word[k] - word_step * context[k],
                context[k] - context_step * word[k],
            )
        # As in the authors' program, the rate is part of a vector's gradient, and a bias has none.
        word[BIAS] -= error / np.sqrt(word[BIAS_SQUARES])
        context[BIAS] -= error / np.sqrt(context[BIAS_SQUARES])
        word[SQUARES] += (rate * error) ** 2 * context_squared / np.float32(dimensions)
        context[SQUARES] += (rate * error) ** 2 * word_squared / np.float32(dimensions)
        word[BIAS_SQUARES] += error * error
        context[BIAS_SQUARES] += error * error
