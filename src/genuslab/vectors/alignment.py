"""Bringing two sets of vectors into one space."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from genuslab.vectors.word_vectors import Matrix, unit_rows


def aligned_cosines(first: Matrix, second: Matrix) -> Matrix:
    """Each row's cosine with its counterpart, after the rotation that fits all rows best.

    Rows are scaled to length 1 and centred first, so that a shift of the whole space, or the
    length of frequent words, does not count.
    """
    first, second = (unit_rows(units - units.mean(0)) for units in map(unit_rows, (first, second)))
    rotation, _ = orthogonal_procrustes(first, second)
    return np.asarray(np.einsum("wd,wd->w", first @ rotation, second))
