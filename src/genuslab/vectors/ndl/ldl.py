"""Linear discriminative learning: how well a word's letters predict its meaning."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.linalg import solve
from sklearn.feature_extraction.text import CountVectorizer

from genuslab.vectors.word_vectors import Matrix, unit_rows

MEASURES = ["cor_target", "density", "l2norm"]
NEIGHBOURS = 8
# Trigrams that always occur together make the map ambiguous, but not its predictions.
_RIDGE = 1e-7


def comprehension(forms: Sequence[str], meanings: Matrix, targets: int) -> pd.DataFrame:
    """Measure the first `targets` forms, under the least-squares map of all forms.

    `cor_target` is the correlation of the predicted with the true vector, `density` its mean
    correlation with the nearest true vectors, and `l2norm` its length.
    """
    trigrams = CountVectorizer(analyzer="char", ngram_range=(3, 3), binary=True, dtype=np.float64)
    cues = trigrams.fit_transform(f"#{form}#" for form in forms)
    gram = (cues.T @ cues).toarray() + _RIDGE * np.eye(cues.shape[1])
    weights = cues @ solve(gram, cues[:targets].T.toarray(), assume_a="pos")
    predicted = weights.T.astype(np.float32) @ meanings
    correlations = _standardised(predicted) @ _standardised(meanings).T
    measures = [
        correlations.diagonal(),
        np.sort(correlations)[:, -NEIGHBOURS:].mean(axis=1),
        np.linalg.norm(predicted, axis=1),
    ]
    return pd.DataFrame(dict(zip(MEASURES, measures, strict=True)), dtype=np.float64)


def _standardised(matrix: Matrix) -> Matrix:
    return unit_rows(matrix - matrix.mean(axis=1, keepdims=True))
