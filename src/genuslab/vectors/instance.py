"""Instance vectors: the mean of the vectors of a mention's neighbours in the text."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from genuslab.corpus.tokens import Types
from genuslab.vectors.word_vectors import Matrix, Vectors


def instance_vectors(
    contexts: Sequence[tuple[list[str], list[str]]], vectors: Vectors, windows: list[int]
) -> dict[int, Matrix]:
    """For each window, a row a mention. A context is its words before and after, nearest first.

    A word without a vector keeps its place in the window and adds nothing. A mention with no
    known word gets zeros.
    """
    types = Types()
    entries = [
        (mention, types[word], distance)
        for mention, sides in enumerate(contexts)
        for side in sides
        for distance, word in enumerate(side, start=1)
    ]
    mention, word, distance = np.array(entries, np.int64).reshape(-1, 3).T
    table = np.zeros((len(types), vectors.matrix.shape[1]), np.float32)
    for form, row in types.items():
        # Other people's vectors are often in lower case.
        vector = vectors.get(form)
        vector = vectors.get(form.lower()) if vector is None else vector
        table[row] = 0 if vector is None else vector
    known = np.count_nonzero(table, axis=1)[word] > 0

    means = {}
    for n in windows:
        kept = known & (distance <= n)
        weights = 1 / np.bincount(mention[kept], minlength=len(contexts))[mention[kept]]
        shape = len(contexts), len(types)
        mean = csr_array((weights, (mention[kept], word[kept])), shape=shape) @ table
        means[n] = mean.astype(np.float32)
    return means
