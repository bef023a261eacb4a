import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.special import kl_div
from sklearn.decomposition import non_negative_factorization

from genuslab.vectors.word_vectors import unit_rows
from genuslab.workbench.substitutes.space import Items, Space
from genuslab.workbench.substitutes.training import Table, factorise, random_start


def random_matrix(shape, seed):
    random = np.random.default_rng(seed)
    return random.random(shape) * (random.random(shape) < 0.4)


def dense_update(x, w, h):
    """Lee & Seung (2001), equation 5."""
    w = w * (x / (w @ h) @ h.T) / h.sum(axis=1)
    return w, h * (w.T @ (x / (w @ h))) / w.sum(axis=0)[:, None]


def test_the_interleaved_updates_are_those_of_a_plain_dense_version():
    a, b, c = random_matrix((30, 40), 1), random_matrix((30, 20), 2), random_matrix((20, 40), 3)
    found = random_start((30, 20, 40), 5, seed=0)
    w, g, h = (x.astype(float) for x in (found.words, found.window_words.T, found.features.T))
    for _ in range(10):
        w, h = dense_update(a, w, h)
        v, g = dense_update(b, w, g)
        _, f = dense_update(c, g.T, h)
        w, h = v, f
    w, h = dense_update(a, w, h)
    factorise(*map(sparse.csr_array, (a, b, c)), found, 10)
    for own, plain in [(found.words, w), (found.window_words, g.T), (found.features, h.T)]:
        np.testing.assert_allclose(own, plain, rtol=1e-3, atol=1e-7)


@pytest.mark.filterwarnings("ignore:Maximum number of iterations")
def test_updates_agree_with_scikit_learn_and_lower_the_divergence():
    matrix, start = random_matrix((30, 40), 1), random_start((30, 0, 40), 5, seed=0)
    left, right = start.words, start.features
    w, h, _ = non_negative_factorization(
        matrix,
        *(left.astype(float), right.T.astype(float), 5),
        init="custom",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=10,
        tol=0,
    )
    table, divergences = Table(sparse.csr_array(matrix)), []
    for _ in range(10):
        table.update(left, right)
        divergences.append(kl_div(matrix, left @ right.T).sum())
    np.testing.assert_allclose(left @ right.T, w @ h, rtol=1e-3, atol=1e-6)
    assert (np.diff(divergences) < 0).all()


def test_planted_factors_are_recovered_in_the_same_order_in_all_three():
    random, shape = np.random.default_rng(0), (120, 60, 200)
    # Synthetic: each item belongs to one of four factors, and a fifth of them to another too.
    planted = [
        (np.eye(4)[random.integers(4, size=size)] + (random.random((size, 4)) < 0.05))
        * random.uniform(0.5, 2, (size, 1))
        for size in shape
    ]
    words, windows, features = planted
    pairs = (words, features), (words, windows), (windows, features)
    found = random_start(shape, 4, seed=0)
    factorise(*(sparse.csr_array(random.poisson(x @ y.T)) for x, y in pairs), found, 100)
    cosines = [
        unit_rows(truth.T) @ unit_rows(own.T).T
        for truth, own in zip(planted, vars(found).values(), strict=True)
    ]
    match = linear_sum_assignment(-cosines[0])
    assert min(each[match].min() for each in cosines) > 0.95


def test_a_column_without_values_keeps_its_weights():
    start = random_start((2, 0, 3), 2, seed=0)
    before = start.features.copy()
    Table(sparse.csr_array([[1, 0, 2], [3, 0, 1]])).update(start.words, start.features)
    assert (start.features == before).all(axis=1).tolist() == [False, True, False]


def test_the_weighting_by_hand():
    space = Space(
        words=Items(["record", "song", "file"], np.ones((3, 2)) / 6),
        window_words=Items(["music", "disk"], np.array([[0.3, 0.1], [0, 0.6]])),
        features=Items(["play", "save"], np.array([[0.2, 0.2], [0, 0.6]])),
        vectors=sparse.csr_array([[1.0, 2], [5, 0], [0, 1]]),
    )
    assert space.similarities(0, None) == pytest.approx([1, 1 / 5**0.5, 2 / 5**0.5])
    # p(z|music) = (3/4, 1/4) and p(z|play) = (1/2, 1/2).
    factors = space.factors_in(["Music", "unknown"], ["play"])
    assert factors == pytest.approx([5 / 8, 3 / 8])
    # p(d|z) = (1, 0) and (1/4, 3/4), so p(d|C) = (23/32, 9/32), and times (1, 2) it is (23, 18).
    assert space.similarities(0, factors)[1:] == pytest.approx(np.array([23, 18]) / 853**0.5)
    assert space.factors_in(["unknown"], []) is None
