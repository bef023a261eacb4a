"""Clusters whose number comes from the data, and may be one.

k-means cuts any cloud into k pieces. So two pieces stay apart only if points that had no part in
the cutting thin out between them, by more than one log-concave cloud allows: normal, uniform or
skewed, with any covariance. Such a cloud's share in a slab is at least the geometric mean of its
shares in the slabs to either side.
"""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from genuslab.stats.estimates import ALPHA

COMPONENTS = 20
FOLDS = 5
STARTS = 3
# A slab reaches so far to each side, where the two centres are 1 apart.
SLAB = 0.2
# A cloud with a long tail can pass the test, but seldom with this score.
CLEAR_GAP = 3.5

Points = NDArray[np.float64]
Labels = NDArray[np.int64]


class Clustering(NamedTuple):
    labels: Labels
    """Each point's cluster, from 0 for the largest."""
    typicality: Points
    """How much nearer a point is to its cluster's centre than to the next one, if there is one."""
    gap: float
    """The z score of the weakest gap between two clusters. NaN for one cluster."""


def find_clusters(
    vectors: NDArray[Any], documents: ArrayLike, most: int, seed: int, nearest: float = 0
) -> Clustering:
    """Find up to `most` clusters, from pieces whose centres are at least `nearest` apart.

    Points of one document are held out together, and count as dependent.
    """
    numbers = np.unique(documents, return_inverse=True)[1]
    folds = np.random.default_rng(seed).permutation(numbers.max() + 1)[numbers] % FOLDS
    # k-means needs k different points, whichever fold is held out.
    distinct = np.unique(vectors, axis=0, return_inverse=True)[1]
    fewest = min(len(np.unique(distinct[folds != fold])) for fold in np.unique(folds))
    points = np.asarray(vectors, np.float64)
    if fewest > 1:
        points = PCA(min(COMPONENTS, *points.shape), svd_solver="full").fit_transform(points)

    threshold = norm.isf(ALPHA / (most - 1))
    labels, gap = np.zeros(len(points), np.int64), np.nan
    for k in range(2, min(most, fewest) + 1):
        pieces = _k_means(points, k, seed)
        centres = pieces.cluster_centers_
        gaps = _gaps(points, centres, numbers, folds, seed) * (cdist(centres, centres) >= nearest)
        count, merged = connected_components(gaps < threshold)
        if count > labels.max() + 1:
            labels, gap = merged[pieces.labels_], gaps[merged[:, None] != merged].min()
    labels = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    return Clustering(labels, _typicality(points, labels), float(gap))


def _k_means(points: Points, k: int, seed: int) -> Any:
    return KMeans(k, n_init=STARTS, random_state=seed).fit(points)


def _gaps(points: Points, centres: Points, documents: Labels, folds: Labels, seed: int) -> Points:
    """Score the gap between each two pieces. A point is placed by the other folds' centres."""
    k = len(centres)
    squares, apart = np.zeros((len(points), k)), np.zeros((len(points), k, k))
    recurs = np.zeros((len(points), k), bool)
    for fold in np.unique(folds):
        held_out = folds == fold
        found = _k_means(points[~held_out], k, seed).cluster_centers_
        found = found[linear_sum_assignment(cdist(centres, found))[1]]
        # Where the other folds are cut elsewhere, they would lend a piece another one's gap.
        recurs[held_out] = cdist(found, centres).argmin(axis=1) == np.arange(k)
        squares[held_out] = cdist(points[held_out], found, "sqeuclidean")
        apart[held_out] = cdist(found, found, "sqeuclidean")
    nearest, gaps = squares.argmin(axis=1), np.zeros((k, k))
    for a, b in combinations(range(k), 2):
        own = np.isin(nearest, [a, b]) & recurs[:, a] & recurs[:, b]
        places = 0.5 + (squares[own, a] - squares[own, b]) / (2 * apart[own, a, b])
        gaps[a, b] = gaps[b, a] = gap_score(places, documents[own])
    return gaps


def gap_score(places: Points, documents: Labels) -> float:
    """Say by how many standard errors the slab at 0.5 lacks points, given those at 0 and 1.

    Counts are compared by their roots, whose variance does not vanish in an empty slab.
    """
    slabs = np.abs(places - np.array([[0], [0.5], [1]])) < SLAB
    first, middle, last = counts = slabs.sum(axis=1)
    if not first or not last:
        return 0.0
    root = (first * last) ** 0.25
    variance = 1 / 4 + root**2 / 16 * (1 / first + 1 / last)
    influence = np.array([root / 4, -np.sqrt(middle) / 2, root / 4]) / counts.clip(1) @ slabs
    by_document = np.square(np.bincount(documents, influence)).sum()
    return float((root - np.sqrt(middle)) / np.sqrt(max(variance, by_document)))


def _typicality(points: Points, labels: Labels) -> Points:
    centres = [points[labels == each].mean(axis=0) for each in range(labels.max() + 1)]
    distances, own = cdist(points, centres), labels[:, None] == np.arange(len(centres))
    others = np.where(own, np.inf, distances).min(axis=1) if len(centres) > 1 else 0
    return np.asarray(others - distances[own])
