# mypy: disable-error-code="untyped-decorator"
"""Instance vectors: the mean of the vectors of a mention's neighbours in the text."""

import unicodedata
from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray

from genuslab.corpus.store import Sentences
from genuslab.vectors.word_vectors import Matrix, Subwords, Vectors

# fastText's hash is FNV-1a in 32 bits, on the bytes of UTF-8 taken as signed.
_OFFSET, _PRIME, _BITS = 2166136261, 16777619, 2**32 - 1


def compose_all(subwords: Subwords, words: list[str]) -> tuple[Matrix, NDArray[np.bool_]]:
    """Do what `Subwords.compose` does for many words at once, where gensim takes a call an n-gram.

    The result has a row for each word, and says which words have an n-gram. The others get zeros.
    """
    marked = [f"<{word}>" for word in words]
    text = np.frombuffer("".join(marked).encode(), np.int8)
    letters = np.append(np.flatnonzero(text.view(np.uint8) & 0xC0 != 0x80), len(text))
    bounds = np.cumsum([0, *map(len, marked)])
    means = np.zeros((len(words), subwords.matrix.shape[1]), np.float32)
    counts = np.zeros(len(words), np.int64)
    matrix = np.asarray(subwords.matrix, np.float32)
    _average_ngrams(text, letters, bounds, subwords.min_n, subwords.max_n, matrix, means, counts)
    return means, counts > 0


@numba.njit
def _average_ngrams(
    text: NDArray[np.int8],
    letters: NDArray[np.int64],
    bounds: NDArray[np.int64],
    min_n: int,
    max_n: int,
    matrix: Matrix,
    means: Matrix,
    counts: NDArray[np.int64],
) -> None:
    """`letters` are where each letter starts in `text`, and `bounds` each word's first letter."""
    for word in range(len(means)):
        first, stop, mean = bounds[word], bounds[word + 1], means[word]
        for start in range(first, stop):
            code = _OFFSET
            for last in range(start, min(start + max_n, stop)):
                for at in range(letters[last], letters[last + 1]):
                    code = ((code ^ text[at]) & _BITS) * _PRIME & _BITS
                only_a_mark = last == first or start == stop - 1
                if last - start + 1 >= min_n and not only_a_mark:
                    vector = matrix[code % len(matrix)]
                    counts[word] += 1
                    for column in range(len(mean)):
                        mean[column] += vector[column]
        count = np.float32(max(counts[word], 1))
        for column in range(len(mean)):
            mean[column] /= count


def instance_vectors(
    windows: Sentences, types: Sequence[str], vectors: Vectors, sizes: list[int]
) -> dict[int, Matrix]:
    """Give a row a mention for each size of window. `windows` come from `word_windows`.

    A word without a vector keeps its place in the window and adds nothing. A mention with no
    known word gets zeros.
    """
    used = np.bincount(windows.ids, minlength=len(types)) > 0
    table = _vectors_of([types[word] for word in np.flatnonzero(used).tolist()], vectors)
    rows, rising = (used.cumsum() - 1)[windows.ids], sorted(sizes)
    means = np.empty((len(sizes), len(windows) // 2, table.shape[1]), np.float32)
    _average(table, table.any(axis=1), rows, windows.bounds, np.array(rising), means)
    return {size: means[rising.index(size)] for size in sizes}


def _vectors_of(words: list[str], vectors: Vectors) -> Matrix:
    """Give each word its row as `Vectors.get` would, or zeros if it has none."""
    words = [unicodedata.normalize("NFC", word) for word in words]
    rows = np.array([vectors.index.get(word, -1) for word in words], np.int64)
    table = np.zeros((len(words), vectors.matrix.shape[1]), np.float32)
    table[rows >= 0] = vectors.matrix[rows[rows >= 0]]
    unknown = np.flatnonzero(rows < 0)
    if vectors.subwords:
        table[unknown], composed = compose_all(vectors.subwords, [words[n] for n in unknown])
        unknown = unknown[~composed]
    for row in unknown.tolist():
        # Other people's vectors are often in lower case.
        if (vector := vectors.get(words[row].lower())) is not None:
            table[row] = vector
    return table


@numba.njit
def _average(
    table: Matrix,
    known: NDArray[np.bool_],
    rows: NDArray[np.int64],
    bounds: NDArray[np.int64],
    sizes: NDArray[np.int64],
    means: Matrix,
) -> None:
    """Average each window. The sizes rise, so each goes on from the sum of the one before."""
    total = np.empty(table.shape[1], np.float32)
    for mention in range(means.shape[1]):
        total[:], words, done = 0, 0, 0
        for window, size in enumerate(sizes):
            for side in range(2 * mention, 2 * mention + 2):
                for row in rows[bounds[side] : bounds[side + 1]][done:size]:
                    vector, words = table[row], words + known[row]
                    for column in range(len(total)):
                        total[column] += vector[column]
            mean, share, done = means[window, mention], np.float32(1 / max(words, 1)), size
            for column in range(len(total)):
                mean[column] = share * total[column]
