"""Where the right answers stand among all words, for many queries at once."""

import numpy as np
from numpy.typing import NDArray

from genuslab.vectors.word_vectors import Matrix

# A tile of products of this size stays in the processor's cache.
QUERIES, WORDS = 1024, 1024


def answer_ranks(
    queries: Matrix, units: Matrix, answers: list[list[int]], barred: list[list[int]], top: int
) -> NDArray[np.int64]:
    """The rank of each query's best answer among the rows of `units`, by dot product.

    Barred rows are neither answers nor rivals. A tie counts against the answer, and any rank
    beyond `top` is given as top + 1.
    """
    ranks = np.empty(len(queries), np.int64)
    for first in range(0, len(queries), QUERIES):
        part = slice(first, first + QUERIES)
        ranks[part] = _ranks(queries[part], units, answers[part], barred[part], top)
    return ranks


def _ranks(
    queries: Matrix, units: Matrix, answers: list[list[int]], barred: list[list[int]], top: int
) -> NDArray[np.int64]:
    """Counts the rivals that beat the answer, which needs no sorting."""
    to_beat = np.full(len(queries), -np.inf, np.float32)
    no_rivals = []
    for query, (right, left_out) in enumerate(zip(answers, barred, strict=True)):
        if allowed := [row for row in right if row not in left_out]:
            to_beat[query] = (units[allowed] @ queries[query]).max()
        no_rivals += [(query, row) for row in {*right, *left_out}]
    owners, rows = np.array(no_rivals).T
    ranks = np.where(np.isfinite(to_beat), 1, top + 1)
    for start in range(0, len(units), WORDS):
        # Most wrong answers are beaten often enough by the first, frequent words.
        still_open = ranks <= top
        beats = queries[still_open] @ units[start : start + WORDS].T >= to_beat[still_open, None]
        here = still_open[owners] & (rows >= start) & (rows < start + WORDS)
        beats[still_open.cumsum()[owners[here]] - 1, rows[here] - start] = False
        ranks[still_open] += beats.sum(axis=1, dtype=np.int16)
    return np.asarray(np.minimum(ranks, top + 1))
