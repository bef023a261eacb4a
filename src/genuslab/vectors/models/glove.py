# mypy: disable-error-code="untyped-decorator"
"""GloVe (Pennington, Socher & Manning 2014).

For each counted pair, `word @ context + word's bias + context's bias` is fitted to the log of the
count, by weighted least squares with AdaGrad.
"""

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
# The compiled loop comes back after so many, for progress and Ctrl-C.
CELLS_AT_ONCE = 4_000_000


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
    """The vectors of the rows and of the columns, each with its bias as a last column."""
    random = np.random.default_rng(seed)
    cells = np.empty(table.nnz, CELL)
    cells["word"] = np.arange(table.shape[0], dtype=np.int32).repeat(np.diff(table.indptr))
    cells["context"] = table.indices
    cells["log_count"] = np.log(table.data)
    cells["weight"] = np.minimum(table.data / settings.x_max, 1) ** settings.alpha
    random.shuffle(cells.view(np.complex128))  # as plain numbers they are shuffled faster

    words, contexts = (_start(rows, settings.dimensions, random) for rows in table.shape)
    starts = [*range(0, len(cells), CELLS_AT_ONCE)] * settings.epochs
    for start in track(starts, label, len(starts)):
        part = cells[start : start + CELLS_AT_ONCE]
        _descend(part, words, contexts, np.float32(settings.rate))
    if not (np.isfinite(words).all() and np.isfinite(contexts).all()):
        raise UserError(f"GloVe diverged at the rate {settings.rate:g}. Lower the rate.")
    # What was never counted would keep its random start.
    words[np.diff(table.indptr) == 0] = 0
    contexts[np.bincount(table.indices, minlength=len(contexts)) == 0] = 0
    return words[:, 0], contexts[:, 0]


def _start(rows: int, dimensions: int, random: np.random.Generator) -> Matrix:
    """For each row its parameters, and beside them the sums of their squared gradients."""
    state = np.ones((rows, 2, dimensions + 1), np.float32)
    state[:, 0] = (random.random((rows, dimensions + 1), np.float32) - 0.5) / dimensions
    return state


@numba.njit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _descend(cells: NDArray[np.void], words: Matrix, contexts: Matrix, rate: np.float32) -> None:
    bias = words.shape[2] - 1
    for cell in cells:
        i, j = cell.word, cell.context
        error = words[i, 0, bias] + contexts[j, 0, bias] - cell.log_count
        for k in range(bias):
            error += words[i, 0, k] * contexts[j, 0, k]
        error *= cell.weight
        for k in range(bias):
            of_word, of_context = error * contexts[j, 0, k], error * words[i, 0, k]
            _step(words, i, k, of_word, rate)
            _step(contexts, j, k, of_context, rate)
        _step(words, i, bias, error, rate)
        _step(contexts, j, bias, error, rate)


@numba.njit(inline="always")
def _step(state: Matrix, row: int, k: int, gradient: np.float32, rate: np.float32) -> None:
    state[row, 0, k] -= rate * gradient / np.sqrt(state[row, 1, k])
    state[row, 1, k] += gradient * gradient
