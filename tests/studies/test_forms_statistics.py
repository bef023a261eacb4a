"""Intervals and tests of the forms, on counts that are worked out by hand or simulated.

GENUSLAB_SIMULATIONS=500 and pytest's -s give the rates that the manual reports.
"""

import os

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit, logit
from statsmodels.stats.proportion import proportion_confint

from genuslab.studies.forms.counting import Counts
from genuslab.studies.forms.differences import differences, trends
from genuslab.studies.forms.shares import shares

PAIR = ["pair"]


def counts_of(cluster, pair, party="a", year=2020, noun="Lehrer"):
    """Each argument has a value for each reference, or one for all."""
    rows = pd.DataFrame({"cluster": cluster, "party": party, "year": year, "noun": noun})
    rows["group"], groups = pd.MultiIndex.from_frame(rows[["party", "year"]]).factorize()
    rows = rows.assign(form=np.where(pair, "pair", "masculine"), number="plural", count=1)
    groups = groups.to_frame(index=False, name=["party", "year"]).astype(str)
    return Counts(
        rows.assign(feminine_first=False, address=False), groups, pd.Series(1000, groups.index)
    )


def simulated(random, speakers, usual=0.3, spread=1.0, size=20, effect=0.0, trend=0.0):
    """Speakers differ in habit and in how much they say, and parties in their nouns and years."""
    party = np.repeat(np.arange(len(speakers)), speakers)
    sizes = 1 + random.poisson(size * random.lognormal(-0.3, 0.8, len(party)))
    speaker = np.repeat(np.arange(len(party)), sizes)
    noun = (random.geometric(0.15, len(speaker)) + 3 * party[speaker]) % 30
    year = random.integers(0, 3, len(party))[speaker] + random.integers(0, 3, len(speaker))
    odds = logit(usual) + random.normal(0, 0.7, 30)[noun] + trend * year
    odds += (random.normal(0, spread, len(party)) + effect * (party == 0))[speaker]
    pair = random.random(len(odds)) < expit(odds)
    return counts_of(speaker, pair, party[speaker], 2000 + year, noun)


def pair_share(counts, by=()):
    return shares(counts, counts.references, by).query("form == 'pair'")


def by_party(counts):
    return differences(counts, counts.references, "party", PAIR)


def test_documents_with_one_reference_each_give_wilsons_interval():
    row = pair_share(counts_of(range(40), np.arange(40) < 10)).iloc[0]
    assert (row["count"], row["share"], row["per_million"]) == (10, 0.25, 10_000)
    assert (row["low"], row["high"]) == pytest.approx(proportion_confint(10, 40, method="wilson"))


def test_a_writer_who_repeats_one_form_counts_once():
    row = pair_share(counts_of(np.arange(4000) // 100, np.arange(4000) < 1000)).iloc[0]
    assert (row["low"], row["high"]) == pytest.approx(proportion_confint(10, 40, method="wilson"))


def test_shares_of_none_and_all_and_of_one_cluster_have_wide_intervals():
    party = ["all"] * 10 + ["none"] * 10 + ["one"] * 50
    pair = [True] * 10 + [False] * 10 + [True, False] * 25
    table = pair_share(counts_of([*range(20), *[99] * 50], pair, party), ["party"])
    expected = [[0.722, 1], [0, 0.278], [0.055, 0.945]]
    assert table[["low", "high"]].to_numpy() == pytest.approx(np.array(expected), abs=0.001)


def test_the_estimates_are_those_of_a_regression_with_a_level_for_each_noun():
    counts = simulated(np.random.default_rng(1), [20, 20], effect=1, trend=0.2)
    data = counts.references.assign(pair=lambda rows: 1.0 * (rows["form"] == "pair"))
    for term, ours in [
        ("party", by_party(counts).set_index("value").loc["1"]),
        ("year", trends(counts, counts.references, None, PAIR).iloc[0]),
    ]:
        model = smf.ols(f"pair ~ {term} + C(noun)", data)
        fit = model.fit(cov_type="cluster", cov_kwds={"groups": data["cluster"]})
        assert ours["estimate"] == pytest.approx(fit.params[term])
        assert 1 < (ours["high"] - ours["low"]) / (2 * 1.96 * fit.bse[term]) < 1.4


def test_groups_that_only_talk_of_different_people_do_not_differ():
    # Both parties pair 80% of Bürger and 20% of Täter, but one talks of Bürger nine times as often.
    cells = [
        ("a", "Bürger", 90, 4),
        ("a", "Täter", 10, 1),
        ("b", "Bürger", 10, 4),
        ("b", "Täter", 90, 1),
    ]
    party, noun, pair = zip(
        *[(p, n, i % 5 < k) for p, n, size, k in cells for i in range(size)], strict=True
    )
    counts = counts_of(range(200), pair, party, noun=noun)
    assert pair_share(counts, ["party"])["share"].tolist() == [0.74, 0.26]
    assert by_party(counts)["estimate"].tolist() == pytest.approx([0, 0])


def test_what_cannot_be_tested_has_a_note_and_empty_values_are_no_group():
    party = ["a"] * 20 + ["b"] * 20 + [""] * 20 + ["one"] * 20
    counts = counts_of([*range(60), *[99] * 20], np.arange(80) % 2 == 0, party)
    notes = by_party(counts).set_index("value")["note"].to_dict()
    assert notes == {"a": "", "b": "", "one": "fewer than 5 clusters"}
    assert trends(counts, counts.references, None, PAIR)["note"].tolist() == ["only one year"]
    apart = counts_of(range(40), np.arange(40) % 2 == 0, party[:40], noun=party[:40])
    assert set(by_party(apart)["note"]) == {"no noun varies in both form and group"}


def test_of_hundreds_of_groups_the_largest_are_tested():
    table = by_party(simulated(np.random.default_rng(1), [5] * 300, size=2))
    assert (len(table), table["p"].notna().sum()) == (300, 50)
    assert table["references"][:50].min() >= table["references"][50:].max()


@pytest.mark.whole_run
@pytest.mark.parametrize(
    "design",
    [
        {"speakers": [100] * 3, "spread": 0, "size": 3},
        {"speakers": [20, 20]},
        {"speakers": [60, 40, 25, 20, 15, 8]},
        {"speakers": [60, 30, 10], "spread": 3, "usual": 0.05},
    ],
)
def test_groups_that_do_not_differ_are_called_different_in_about_5_percent(design):
    random, found = np.random.default_rng(1), []
    for _ in range(int(os.environ.get("GENUSLAB_SIMULATIONS", 200))):
        counts = simulated(random, **design)
        tests = by_party(counts), trends(counts, counts.references, None, PAIR)
        found.append([(each["p_holm"] < 0.05).any() for each in tests])
    print(design, np.mean(found, axis=0))
    assert np.mean(found, axis=0) == pytest.approx([0.05, 0.05], abs=0.04)


def test_planted_differences_and_trends_are_found():
    counts = simulated(np.random.default_rng(0), [100] * 3, effect=1.5, trend=0.5)
    first = by_party(counts).set_index("value").loc["0"]
    assert first["p_holm"] < 0.001 and first["low"] > 0
    assert (trends(counts, counts.references, "party", PAIR)["estimate"] > 0).all()
    assert trends(counts, counts.references, None, PAIR)["p"][0] < 0.01
