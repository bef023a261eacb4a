from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from genuslab import UserError, male_share
from genuslab.mentions.classes import COMPARED
from genuslab.stats.male_share import male_share_tables

GENERIC, MAN, WOMAN = COMPARED


def exact(generics=((1, 0), (1, 0), (1, 0), (0, 1)), women=(0, 1), number="singular"):
    """Three like nouns, each mention in a document of its own."""
    uses = [*((GENERIC, each) for each in generics), *[(MAN, (2, 0))] * 3, *[(WOMAN, women)] * 3]
    rows = [(noun, number, kind) for noun in "abc" for kind, _ in uses]
    mentions = pd.DataFrame(rows, columns=["noun", "number", "class"])
    return mentions.assign(doc_id=range(len(rows))), np.array([vector for _, vector in uses] * 3)


def test_three_uses_for_men_and_one_for_women_give_three_quarters():
    table = male_share(*exact())
    assert list(table) == "number share low high separation nouns mentions note".split()
    assert table.to_numpy().tolist() == [
        pytest.approx(["singular", 0.75, 0.75, 0.75, 2, 3, 30, ""])
    ]


def test_a_share_is_not_clipped():
    # s(g, m) = 0.8 and s(g, f) = -0.6, so lean = 0.8 + 0.6 + 1.
    assert male_share(*exact(generics=[(4, -3)]))["share"][0] == pytest.approx(1.2)


def test_anchors_that_do_not_differ_give_an_interval_and_no_share():
    row = male_share(*exact(women=(1, 0))).iloc[0]
    assert (np.isnan(row["share"]), row["low"], row["high"]) == (True, -np.inf, np.inf)
    assert "hardly tell men from women" in row["note"]


def test_one_woman_is_no_anchor_and_other_classes_do_not_count():
    mentions, vectors = exact(number="plural")
    mentions["referent"] = np.where(mentions["class"] == WOMAN, "Berg", None)
    mentions.loc[0, ["class", "number"]] = ["undecided", ""]
    (row,) = male_share(mentions, vectors).itertuples()
    assert (row.number, row.nouns, np.isnan(row.share)) == ("plural", 0, True)
    assert "3 people in each anchor" in row.note


def plain(mentions, vectors):
    """Lean and separation of one noun, pair by pair."""
    rows = list(
        zip(mentions["class"], mentions["doc_id"], mentions["referent"], vectors, strict=True)
    )

    def s(first, second):
        return np.mean(
            [
                u @ v / np.linalg.norm(u) / np.linalg.norm(v)
                for (a, doc_a, who_a, u), (b, doc_b, who_b, v) in product(rows, rows)
                if (a, b) == (first, second) and doc_a != doc_b and (not who_a or who_a != who_b)
            ]
        )

    g, m, f = COMPARED
    return s(g, m) - s(g, f) - s(m, f) + s(f, f), s(m, m) + s(f, f) - 2 * s(m, f)


@given(st.integers(0, 10_000))
def test_against_a_plain_version_and_the_t_test(seed):
    random = np.random.default_rng(seed)
    kinds = np.tile(np.repeat(COMPARED, 6), 5)
    referents = np.tile(["A", "A", "B", "C", "", ""], 15)
    mentions = pd.DataFrame({"noun": np.repeat(list("abcde"), 18), "class": kinds})
    documents = np.arange(90) % 3 + 3 * random.integers(0, 2, 90)
    mentions = mentions.assign(number="singular", doc_id=documents, referent=referents)
    vectors = random.normal(size=(90, 4)) + 1
    vectors[:, 0] += 2 * (kinds == MAN) - 2 * (kinds == WOMAN)
    order = random.permutation(90)

    row = male_share(mentions.iloc[order], vectors[order]).iloc[0]
    lean, separation = np.transpose(
        [plain(noun, vectors[noun.index]) for _, noun in mentions.groupby("noun")]
    )
    assert row["separation"] == pytest.approx(separation.mean())
    if row["high"] - row["low"] <= 1:
        assert row["share"] == pytest.approx(lean.sum() / separation.sum())
    else:
        assert np.isnan(row["share"])
    if np.isfinite(row["low"]):
        for bound in (row["low"], row["high"]):
            assert stats.ttest_1samp(lean - bound * separation, 0).pvalue == pytest.approx(0.05)
    else:
        assert stats.ttest_1samp(separation, 0).pvalue > 0.05


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda m, v: (m.drop(columns="doc_id"), v), 'no column "doc_id"'),
        (lambda m, v: (m, v[1:]), "one row for each mention"),
        (lambda m, v: (m.replace(MAN, "Specific Masculine"), v), 'mean "specific_masculine"'),
        (lambda m, v: (m.assign(number="sg"), v), "Use one of singular, plural"),
        (lambda m, v: (m.assign(doc_id=None), v), 'empty "doc_id"'),
        (lambda m, v: (m, v * (np.arange(30) != 4)[:, None]), r"vectors\[4\] is zero"),
    ],
)
def test_bad_input(spoil, message):
    with pytest.raises(UserError, match=message):
        male_share(*spoil(*exact()))


def test_a_nouns_own_interval_is_that_of_a_plain_jackknife_over_people():
    random, kinds = np.random.default_rng(1), np.repeat(COMPARED, 12)
    mentions = pd.DataFrame({"noun": "a", "number": "singular", "class": kinds})
    mentions = mentions.assign(doc_id=random.integers(0, 25, 36), referent=np.arange(36) // 2)
    vectors = 0.3 * random.normal(size=(36, 4)) + np.outer(
        np.repeat([0.3, 1, -1], 12), [1, 0, 0, 0]
    )
    vectors[:, 1] += 2
    (row,) = male_share_tables(mentions, vectors, 3)[1].itertuples()

    def estimates(kept):
        return plain(mentions[kept], vectors[kept])

    whole = np.array(estimates(np.ones(36, bool)))
    without = np.array([estimates(mentions["referent"] != n) for n in range(18)]).reshape(3, 6, 2)
    assert row.share == pytest.approx(whole[0] / whole[1])
    for bound in (row.low, row.high):
        variance = 5 * (without @ [1, -bound]).var(axis=1).sum()
        assert abs(whole @ [1, -bound]) / variance**0.5 == pytest.approx(stats.t.ppf(0.975, 5))
