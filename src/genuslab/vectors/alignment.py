"""Bringing two sets of vectors into one space: two periods, or two languages."""

from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
from scipy.linalg import orthogonal_procrustes

from genuslab.errors import UserError
from genuslab.vectors.word_vectors import Matrix, Vectors, unit_rows


@dataclass(frozen=True)
class Alignment:
    """An alignment maps the vectors of a source space into a target space.

    Rows are scaled to length 1 and centred first, so that a shift of the whole space, or the
    length of frequent words, does not count.
    """

    source_centre: Matrix
    target_centre: Matrix
    matrix: Matrix

    @classmethod
    def fit(cls, source: Matrix, target: Matrix, orthogonal: bool = True) -> Self:
        """Find the rotation, or any linear map, that takes rows nearest to their counterparts."""
        centres = unit_rows(source).mean(0), unit_rows(target).mean(0)
        source, target = map(_centred, (source, target), centres)
        solve = orthogonal_procrustes if orthogonal else np.linalg.lstsq
        return cls(*centres, solve(source, target)[0])

    def source(self, rows: Matrix) -> Matrix:
        """Map rows of the source space into the common one."""
        return _centred(rows, self.source_centre) @ self.matrix

    def target(self, rows: Matrix) -> Matrix:
        """Bring rows of the target space into the common one, at length 1."""
        return _centred(rows, self.target_centre)


def _centred(rows: Matrix, centre: Matrix) -> Matrix:
    return unit_rows(unit_rows(rows) - centre)


def aligned_cosines(first: Matrix, second: Matrix) -> Matrix:
    """Give each row's cosine with its counterpart, after the rotation that fits all rows best."""
    alignment = Alignment.fit(first, second)
    return np.asarray(np.einsum("wd,wd->w", alignment.source(first), alignment.target(second)))


def rotate_into(vectors: Vectors, reference: Vectors) -> Vectors:
    """Move `vectors` so that the shared words lie nearest to their places in `reference`.

    The result is to be compared with the reference's rows at length 1, as a cosine does.
    Distances between the words' own rows at length 1 stay as they were.
    """
    known = set(compress(reference.words, reference.eligible))
    shared = [word for word in compress(vectors.words, vectors.eligible) if word in known]
    own, other = vectors.matrix.shape[1], reference.matrix.shape[1]
    if own != other:
        raise UserError(f"Vectors of {own} dimensions cannot be rotated into {other} dimensions.")
    if len(shared) <= own:
        raise UserError(
            f"The two sets of vectors share {len(shared)} words, but a rotation in {own} "
            f"dimensions needs more than {own}."
        )
    source, target = (side.matrix[[side.index[w] for w in shared]] for side in (vectors, reference))
    alignment = Alignment.fit(source, target)
    rotated = (unit_rows(vectors.matrix) - alignment.source_centre) @ alignment.matrix
    has_direction = vectors.matrix.any(axis=1, keepdims=True)
    return Vectors(vectors.words, (rotated + alignment.target_centre) * has_direction)
