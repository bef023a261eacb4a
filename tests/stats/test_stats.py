from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine
from scipy.special import expit

from genuslab.mentions.classes import COMPARED
from genuslab.stats.regression import beta_regressions
from genuslab.stats.similarity import COMPARISONS, contrasts, mean_similarities, noun_similarities
from genuslab.stats.tsne import tsne_map
from genuslab.stats.verdicts import replication


def by_noun(values):
    """A row a noun, a column a comparison."""
    rows = [
        [f"noun{n}", "singular", comparison, value, 10]
        for n, row in enumerate(values)
        for comparison, value in zip(COMPARISONS, row, strict=True)
        if value is not None
    ]
    return pd.DataFrame(rows, columns=["noun", "number", "comparison", "value", "mentions"])


@given(st.integers(0, 10_000))
def test_a_nouns_value_is_the_mean_over_all_pairs(seed):
    random = np.random.default_rng(seed)
    kinds = np.array([*COMPARED, *random.choice(COMPARED, 9)])
    mentions = pd.DataFrame(
        {"noun": "Arzt", "number": "plural", "class": kinds}, random.permutation(12)
    )
    vectors = (random.normal(size=(12, 4)) * random.uniform(0.1, 9, (12, 1))).astype(np.float32)
    table = noun_similarities(mentions, vectors)
    assert table["comparison"].tolist() == list(COMPARISONS)
    for row in table.itertuples():
        pairs = product(*(vectors[kinds == kind] for kind in row.comparison.split("~")))
        assert row.value == pytest.approx(np.mean([1 - cosine(*p) for p in pairs]), abs=1e-5)


def test_intervals_and_tests_by_hand():
    # The fourth noun lacks a class. Differences 0.2, 0.3, 0.4: sd 0.1, t(2) = 4.3027.
    table = by_noun([[0.5, 0.3, 0.1], [0.6, 0.3, 0.1], [0.7, 0.3, 0.1], [0.0, None, None]])
    first = mean_similarities(table).iloc[0]
    assert first[["value", "low", "high", "nouns"]].tolist() == pytest.approx(
        [0.6, 0.3516, 0.8484, 3], abs=1e-4
    )
    singular = contrasts(table).iloc[0]
    assert singular[["value", "low", "p_t", "p_wilcoxon"]].tolist() == pytest.approx(
        [0.3, 0.0516, 0.0351, 2 / 8], abs=1e-4
    )


@pytest.mark.parametrize(
    ("differences", "published", "finding"),
    [
        ([0.2, 0.3, 0.4], 0.9, "replicates"),
        # The interval is 0.3 ± 4.303 × 0.2 / √3, from −0.197 to 0.797.
        ([0.1, 0.3, 0.5], 0.8, "does not replicate"),
        ([0.1, 0.3, 0.5], 0.79, "cannot be told"),
        ([0.1, 0.3, 0.5], np.nan, "cannot be told"),
        ([-0.2, -0.3, -0.4], np.nan, "reversed"),
        ([0.2, 0.3], 0.9, "cannot be told"),
    ],
)
def test_findings(differences, published, finding):
    row = contrasts(by_noun([[each, 0, 0] for each in differences])).iloc[0]
    assert replication(row["low"], row["high"], published) == finding


def test_a_missing_class_leaves_its_cells_empty_and_the_other_filled():
    table = mean_similarities(by_noun([[None, value, None] for value in (0.1, 0.2, 0.3)]))
    assert table["value"].notna().tolist() == [False, True, False, False, False, False]
    assert "specific_masculine in the singular" in table["note"][0]
    assert "plural" in table["note"][4]


def test_beta_regression_recovers_planted_logits_also_from_negative_cosines():
    means = expit([0.2, 0.2 - 0.5, 0.2 + 0.3])
    response = np.random.default_rng(1).beta(means * 200, (1 - means) * 200, (300, 3))
    fit = beta_regressions(by_noun(2 * response - 1))[:3]
    assert fit["estimate"].tolist() == pytest.approx([0.2, -0.5, 0.3], abs=0.03)
    # The logit of a beta variable has a variance of about 1 / (precision * mean * (1 - mean)).
    assert fit["se"][0] == pytest.approx((200 * means[0] * (1 - means[0]) * 300) ** -0.5, rel=0.15)


def test_beta_regression_clusters_by_noun():
    random = np.random.default_rng(1)
    cosines = random.uniform(0.1, 0.7, (40, 1)) + random.normal(0, 0.002, (40, 3))
    errors = beta_regressions(by_noun(cosines))["se"]
    assert errors[1] < errors[0] / 20


@pytest.mark.parametrize("value", [1.0, 0.5])
def test_a_beta_regression_that_cannot_be_fitted_gives_no_number(value):
    fit = beta_regressions(by_noun([[value] * 3] * 4))
    assert fit["estimate"].isna().all()
    assert fit["note"].all()


@pytest.mark.parametrize(("n", "points", "perplexities"), [(4, 0, set()), (13, 13, {4})])
def test_small_maps_lower_the_perplexity(n, points, perplexities):
    mentions = pd.DataFrame({"noun": "Arzt", "number": "singular", "class": [COMPARED[0]] * n})
    table = tsne_map(mentions, np.random.default_rng(1).normal(size=(n, 5)), seed=1)
    assert (len(table), set(table["perplexity"])) == (points, perplexities)
