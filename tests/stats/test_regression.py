import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests
from support import DATA, read_tsv

from genuslab.stats.estimates import holm
from genuslab.stats.regression import multinomial_regression
from genuslab.studies.genericity.verdicts import finish_tables


def test_holm_by_hand():
    adjusted = holm(pd.Series([0.04, np.nan, 0.01, 0.03]))
    assert adjusted.tolist() == pytest.approx([0.06, np.nan, 0.03, 0.06], nan_ok=True)


def test_male_shares_are_corrected_within_a_masking_and_across_studies():
    rows = [
        ("bert", "sentence_no_phrase_no_pronouns", 0.9, 0.6, 0.01),
        ("instance_vectors", "window_2_no_phrase_no_pronouns", 0.7, 0.52, 0.04),
        ("instance_vectors", "window_5_no_phrase_no_pronouns", np.nan, -np.inf, np.nan),
        ("bert", "sentence", 0.3, 0.1, 0.04),
    ]
    shares = pd.DataFrame(rows, columns=["study", "condition", "share", "low", "p"])
    empty = pd.DataFrame(columns="study condition anchors low high p_t note".split())
    tables = {
        "male_share": shares.assign(anchors="matched"),
        "similarity": empty.copy(),
        "contrasts": empty,
    }
    finish_tables(tables, {})
    final = tables["male_share"]
    assert final["p_holm"].tolist() == pytest.approx([0.03, 0.08, np.nan, 0.04], nan_ok=True)
    assert final["finding"].tolist() == [
        "leans male",
        "no lean shown",
        "cannot be told",
        "leans female",
    ]


@pytest.mark.real_data
def test_the_authors_data_give_their_figures():
    """SfL's example, fitted with R's nnet::multinom, which stopped short of the optimum."""
    data = read_tsv(DATA / "published" / "schmitz2023_measures.tsv")
    singular = data[data["type"].str.startswith("S")]
    terms = ["stereotypicality", "cor_target", "density", "l2norm"]
    tests, coefficients = multinomial_regression(singular["type"], singular[terms], "SFE")
    figures = [*tests["chi_square"], tests["deviance"][0]]
    assert figures == pytest.approx([3.734, 42.669, 38.951, 10.128, 519.310], abs=0.15)
    assert figures == pytest.approx([3.730, 42.781, 39.064, 10.120, 519.198], abs=0.01)
    assert tests["p"].tolist() == pytest.approx([0.155, 5.1e-10, 3.3e-9, 0.0063], rel=0.02)
    estimates = coefficients.set_index(["class", "term"])["estimate"]
    assert estimates["SME", "density"] == pytest.approx(-86.8, abs=0.05)


@pytest.mark.parametrize("gap", [0, 1e-3, 5])
def test_a_separated_class_gives_no_numbers(gap):
    random = np.random.default_rng(0)
    classes = pd.Series(list("abc") * 30)
    # With no gap, some of the other classes touch the separated one.
    separating = np.where(classes == "a", 1 + gap, random.random(90).round(1))
    predictors = pd.DataFrame({"x": separating, "y": random.normal(size=90)})
    tests, coefficients = multinomial_regression(classes, predictors, "a")
    assert tests["p"].isna().all()
    assert tests["note"].str.contains("did not converge").all()
    assert coefficients.empty


@given(st.lists(st.sampled_from([0, 0.004, 0.01, 0.02, 0.3, 1]), min_size=1, max_size=9))
@settings(max_examples=15)
def test_holms_correction_is_that_of_statsmodels(values):
    corrected = holm(pd.Series([np.nan, *values], index=[7] * (len(values) + 1)))
    expected = [np.nan, *multipletests(values, method="holm")[1]]
    assert corrected.tolist() == pytest.approx(expected, nan_ok=True)
