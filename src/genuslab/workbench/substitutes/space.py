"""Latent vector weighting for one part of speech (Van de Cruys, Poibeau & Korhonen 2011).

A word w is a distribution over dependency features d. Its context C says which factors z are at
work, and those weight the features: p(d|w,C) ∝ p(d|w) · Σ p(z|C) p(d|z).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from genuslab.vectors.word_vectors import Matrix


@dataclass(frozen=True)
class Items:
    """Words, window words or features, each with its joint probability with each factor."""

    names: list[str]
    joint: Matrix

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name.lower(): row for row, name in enumerate(self.names)}

    def row(self, name: str) -> int | None:
        return self._rows.get(name.lower())

    def factors_given(self, names: Iterable[str]) -> Matrix:
        """p(z|item), a row for each of the names that is known."""
        joint = self.joint[[row for row in map(self.row, names) if row is not None]]
        totals = joint.sum(axis=1)
        return np.asarray(joint[totals > 0] / totals[totals > 0, None])

    def top(self, factor: int, n: int) -> list[str]:
        """Those with the highest p(item|z)."""
        weights = self.joint[:, factor]
        return [self.names[row] for row in np.argsort(-weights, kind="stable")[:n] if weights[row]]


@dataclass(frozen=True)
class Space:
    words: Items
    window_words: Items
    features: Items
    vectors: sparse.csr_array
    """PPMI, words by features. A row is proportional to p(d|w)."""

    def __post_init__(self) -> None:
        # Or else SciPy would do it later, in place and under the hands of `similarities`.
        self.vectors.sort_indices()

    @property
    def factors(self) -> int:
        return int(self.words.joint.shape[1])

    def factors_in(self, window_words: Iterable[str], features: Iterable[str]) -> Matrix | None:
        """p(z|C), or None if nothing of the context is known."""
        each = np.concatenate(
            [self.window_words.factors_given(window_words), self.features.factors_given(features)]
        )
        return each.mean(axis=0) if len(each) else None

    def similarities(self, word: int, factors: Matrix | None) -> Matrix:
        """The cosine of every word's vector with this one's, weighted by p(z|C) if given."""
        cells = slice(*self.vectors.indptr[word : word + 2])
        features, weights = self.vectors.indices[cells], self.vectors.data[cells].astype(np.float64)
        if factors is not None:
            weights = weights * (self.features.joint[features] @ (factors / self._factor_totals))
        return np.asarray(self._units[:, features] @ (weights / np.linalg.norm(weights)))

    @cached_property
    def _factor_totals(self) -> Matrix:
        return np.asarray(self.features.joint.sum(axis=0, dtype=np.float64))

    @cached_property
    def _units(self) -> sparse.csc_array:
        lengths = np.sqrt(self.vectors.power(2).sum(axis=1))
        return (sparse.diags_array(1 / lengths) @ self.vectors).tocsc()
