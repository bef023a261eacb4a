from collections import defaultdict
from dataclasses import replace

import numba
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, read_tsv

from genuslab import UserError, ndl_weights
from genuslab.vectors.ndl import Events, learn_matrix, learn_rows, number_events, shuffled_rows

BOTH_PATHS = pytest.mark.parametrize("cues", [None, ["a"]], ids=["matrix", "rows"])


def plain(events, rate):
    """The learning rule in dictionaries and loops."""
    all_cues = list(dict.fromkeys(cue for cues, _ in events for cue in cues))
    all_outcomes = list(dict.fromkeys(outcome for _, outcomes in events for outcome in outcomes))
    weights = defaultdict(float)
    for cues, outcomes in events:
        for outcome in all_outcomes:
            error = (outcome in outcomes) - sum(weights[cue, outcome] for cue in set(cues))
            for cue in set(cues):
                weights[cue, outcome] += rate * error
    rows = [[weights[cue, outcome] for outcome in all_outcomes] for cue in all_cues]
    return pd.DataFrame(rows, all_cues, all_outcomes, dtype=float)


def random_events(count, cues=150, outcomes=600):
    """By default enough cues and outcomes for several blocks, the last one partly filled."""
    random = np.random.default_rng(0)

    def words(size):
        return [f"w{n}" for n in random.choice(size, random.integers(1, 12), replace=False)]

    return [(words(cues), words(outcomes)) for _ in range(count)]


def assert_both_paths_give(expected, events, rate, tolerance=1e-5):
    wanted = list(expected.index[::-1])
    full, rows = ndl_weights(events, rate), ndl_weights(events, rate, wanted)
    assert list(rows.index) == wanted
    for found in (full, rows):
        assert found.shape == expected.shape
        aligned = found.loc[expected.index, expected.columns]
        np.testing.assert_allclose(aligned.to_numpy(), expected.to_numpy(), atol=tolerance, rtol=0)


def test_a_case_worked_out_on_paper():
    events = [(["a", "b"], ["x"]), (["a"], ["y"]), (["a", "b"], ["x", "y"])]
    # After the first event, a and b predict x with 0.1. The second leaves a with 0.09 for x
    # and 0.1 for y. The third adds 0.1 * (1 - 0.19) to x, and 0.1 * (1 - 0.1) to y.
    expected = pd.DataFrame([[0.171, 0.19], [0.181, 0.09]], ["a", "b"], ["x", "y"])
    assert_both_paths_give(expected, events, 0.1, 1e-7)


WORDS = st.lists(st.sampled_from("abcdef"), max_size=8)


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=30), st.floats(1e-4, 0.33))
def test_agrees_with_the_plain_version(events, rate):
    assert_both_paths_give(plain(events, rate), events, rate)


@pytest.mark.whole_run
def test_agrees_with_the_plain_version_across_blocks():
    events = random_events(300)
    assert_both_paths_give(plain(events, 0.05), events, 0.05)


@pytest.mark.whole_run
def test_rounding_does_not_pile_up_over_many_events():
    events = random_events(1000, cues=12, outcomes=12) * 30
    assert_both_paths_give(plain(events, 0.001), events, 0.001)


def shuffled(texts, outcomes, rate, wanted, places, labels, orders):
    """`shuffled_rows` for strings."""
    events, names, _ = number_events((text, []) for text in texts)
    names = list(dict.fromkeys([*names, *labels, *outcomes, *wanted]))
    outcomes, wanted, labels = (
        np.int64([names.index(name) for name in each]) for each in (outcomes, wanted, labels)
    )
    events, orders = replace(events, n_cues=len(names)), map(np.int64, orders)
    return list(shuffled_rows(events, outcomes, rate, wanted, np.int64(places), labels, orders))


def assert_shuffles_equal_retraining(texts, outcomes, rate, wanted, places, labels, orders):
    found = shuffled(texts, outcomes, rate, wanted, places, labels, orders)
    for order, rows in zip(orders, found, strict=True):
        cues = [list(text) for text in texts]
        for place, n in zip(places, order, strict=True):
            cues[place].append(labels[n])
        expected = plain([(own, [cue for cue in own if cue in outcomes]) for own in cues], rate)
        expected = expected.reindex(index=wanted, columns=outcomes, fill_value=0.0)
        np.testing.assert_allclose(rows, expected, atol=1e-4 * rate, rtol=0)


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.lists(WORDS, min_size=1, max_size=12), st.floats(1e-7, 0.2), st.data())
def test_shuffles_agree_with_the_plain_version(texts, rate, data):
    """With several labels in an event, and with labels as outcomes."""
    mention = st.tuples(st.integers(0, len(texts) - 1), st.sampled_from("XYZ"))
    places, labels = zip(*data.draw(st.lists(mention, min_size=1, max_size=12)), strict=True)
    some_cues = st.lists(st.sampled_from("abcdefXYZ"), min_size=1, unique=True)
    orders = [data.draw(st.permutations(range(len(places)))) for _ in range(3)]
    outcomes, wanted = data.draw(some_cues), data.draw(some_cues)
    assert_shuffles_equal_retraining(texts, outcomes, rate, wanted, places, labels, orders)


def test_shuffles_agree_with_the_plain_version_across_blocks():
    texts, random = [cues for cues, _ in random_events(100)], np.random.default_rng(1)
    words = [f"w{n}" for n in range(140)]
    wanted = [*words[:63], "X", *words[63:], "Y"]
    places, labels = random.integers(0, 100, 60), ["X", "Y"] * 30
    orders = [random.permutation(60) for _ in range(2)]
    assert_shuffles_equal_retraining(texts, words[::4], 0.05, wanted, places, labels, orders)


def test_a_shuffle_that_would_diverge_is_refused():
    case = [["a"], []], ["a"], 0.8, ["a"], [0, 0, 1, 1], list("XXYY")
    assert shuffled(*case, [[0, 1, 2, 3]])[0] == pytest.approx(0.8)
    with pytest.raises(UserError, match="3 cues"):
        shuffled(*case, [[0, 2, 1, 3]])


def test_a_label_may_not_be_among_the_cues_that_stay():
    with pytest.raises(ValueError, match="a label"):
        shuffled([["a", "X"]], ["a"], 0.1, ["a"], [0], ["X"], [[0]])


def test_agrees_with_pyndls_stored_weights():
    stored = ROOT / "tests" / "stored" / "pyndl"
    events = read_tsv(stored / "events.tsv").map(lambda cell: cell.split("_")).to_numpy().tolist()
    theirs = read_tsv(stored / "weights.tsv").set_index("outcomes").T
    assert_both_paths_give(theirs, events, 0.1 * 0.2, 1e-6)


def test_threads_do_not_change_a_bit(monkeypatch):
    events = random_events(3000)
    results = []
    for threads in (1, 3):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        full = ndl_weights(events)
        results.append(np.vstack([full, ndl_weights(events, cues=full.index)]))
    assert np.array_equal(*results)


def test_a_row_does_not_depend_on_the_other_wanted_cues():
    events = random_events(1000)
    many = ndl_weights(events, cues=[f"w{n}" for n in range(150)])
    assert np.array_equal(ndl_weights(events, cues=["w70", "w70"]), many.loc[["w70", "w70"]])


def test_words_survive_and_repeats_count_once():
    words = ["Lehrer_innen", "null", "NA", "nan", "#", "Lehrer*innen", "Lehrer", "lehrer"]
    weights = ndl_weights(event for event in [(words * 2, words * 3)])
    assert list(weights.index) == list(weights.columns) == words
    assert (weights.to_numpy() == np.float32(0.001)).all()
    assert weights.attrs == {"rate": 0.001, "events": 1, "repeats": "count once"}


@BOTH_PATHS
def test_a_diverging_rate_is_refused(cues):
    events = [(["a"], ["x"]), (list("abcd") * 2, ["x"])] * 500
    with pytest.raises(UserError, match=r"rate 0\.5.* 4 cues.*under 0\.5"):
        ndl_weights(events, 0.5, cues)
    # Just below the limit, a ends up predicting x alone.
    assert ndl_weights(events, 0.49, cues).loc["a", "x"] == pytest.approx(1, abs=1e-4)


@BOTH_PATHS
@pytest.mark.parametrize("rate", [0, -0.1, float("nan"), float("inf"), "0.1", None])
def test_a_bad_rate_is_refused(rate, cues):
    with pytest.raises(UserError, match="finite number above 0"):
        ndl_weights([(["a"], ["x"])], rate, cues)


@pytest.mark.parametrize(
    ("events", "cues", "message"),
    [
        ([(["a"], ["x"]), ("a_b", ["x"])], None, r"events\[1\].*not a list"),
        ([(["a"], "x")], None, "not a list"),
        ([["der", "Lehrer"]], None, "not a list"),
        ([(["a"], ["x"], 3)], None, r"as \(cues, outcomes\)"),
        ([(["a"], None)], None, r"as \(cues, outcomes\)"),
        ([(["a", float("nan")], ["x"])], None, "nan is not a string"),
        ("events.tab.gz", None, r"as \(cues, outcomes\)"),
        ([], None, "no events"),
        ([(["Ärztin"], ["x"])], "Ärztin", "one string"),
        ([(["Ärztin"], ["x"])], ["Arztin"], 'Did you mean "Ärztin"'),
        ([(["a"], ["x"])], ["x"], "occurs in no event"),
    ],
)
def test_bad_input_is_refused(events, cues, message):
    with pytest.raises(UserError, match=message):
        ndl_weights(events, cues=cues)


def one_event(cues=(0, 1), bounds=(0, 2), size=3):
    return Events(np.int32(cues), np.int64(bounds), np.int32([1]), np.int64([0, 1]), size, size)


def test_a_matrix_that_cannot_fit_is_refused_but_its_rows_are_not():
    events = one_event(size=3_000_000)
    with pytest.raises(UserError, match=r"36,000\.0 GB.*limit.*cues="):
        learn_matrix(events, 0.25)
    assert learn_rows(events, 0.25, [1, 2])[:, :3].tolist() == [[0, 0.25, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "fault",
    [
        {"cues": (0, 3)},
        {"cues": (0, -1)},
        {"cues": (1, 1)},
        {"bounds": (0, 3)},
        {"bounds": (0, 1, 2)},
    ],
)
def test_faulty_ids_never_reach_the_compiled_loops(fault):
    with pytest.raises(ValueError):
        one_event(**fault)


@pytest.mark.parametrize("wanted", [[-1], [3], [True, False, True]])
def test_faulty_wanted_ids_are_refused(wanted):
    with pytest.raises(ValueError, match="from 0 to 2"):
        learn_rows(one_event(), 0.1, wanted)
