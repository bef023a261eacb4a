from itertools import permutations
from math import nan

import numpy as np
import pandas as pd
import pytest
from support import DATA

from genuslab.errors import UserError
from genuslab.workbench.lexsub import (
    best,
    bootstrap_interval,
    gap,
    out_of_ten,
    read_items,
    score_model,
    tau,
)
from genuslab.workbench.substitutes.uses import Substitutes

GOLD = {"a": 3, "b": 2, "c": 1}
FILES = {
    "lst_all.xml": """<corpus><lexelt item="café.n.v"><instance id="1">
        <context>It &#8217 ;s a <head>Café</head> &amp;amp; more</context></instance></corpus>
        <corpus><instance id="2"><context><head>cafés</head> shut</context></instance>""",
    "lst.gold.candidates": "café.n::bar;pn;tea room;pub;inn\n",
    "lst_test.gold": "café.n.v 1 :: bar 2;tea  room 1;pn 1;pub 1;\n\ncafé.n 2 :: inn 1;\n",
}


def in_order(words):
    return [(word, -rank) for rank, word in enumerate(words)]


def task(folder, encoding="utf-8", newline="\n", **changed):
    for name, text in (FILES | changed).items():
        (folder / name).write_text(text, encoding, newline=newline)
    return folder


def test_gap_by_hand():
    # Counts 2 0 3 0 1: (2/1 + 5/3 + 6/5) / (3/1 + 5/2 + 6/3).
    assert gap(in_order("bxayc"), GOLD) == pytest.approx(73 / 15 / 7.5)
    assert gap(in_order("abcxy"), GOLD) == 1
    # A gold word that is not ranked still counts in the ideal order.
    assert gap(in_order("xa"), GOLD) == pytest.approx(1.5 / 7.5)


def test_gap_of_tied_and_unknown_words_is_the_mean_over_their_orders():
    ranked = [("b", 1), ("x", 1), ("z", -9), ("a", nan), ("c", nan), ("y", nan)]
    orders = [[*x, "z", *y] for x in permutations("bx") for y in permutations("acy")]
    assert gap(ranked, GOLD) == pytest.approx(np.mean([gap(in_order(o), GOLD) for o in orders]))


def test_tau_by_hand():
    # Counts 2 0 3 0 1: of ten pairs five agree, four disagree, and one is tied in the gold.
    assert tau(in_order("bxayc"), GOLD) == pytest.approx(1 / (10 * 9) ** 0.5)
    assert tau([("a", 0.1), ("b", nan)], GOLD) == pytest.approx(1)
    assert tau([("a", nan), ("b", nan)], GOLD) == 0


def test_best_and_out_of_ten_by_hand():
    assert best(["B", "a"], GOLD) == 2 / 6
    assert best([], GOLD) == 0
    assert out_of_ten([*"bbxcdefghi", "a"], GOLD) == 3 / 6


def test_the_bootstrap_draws_whole_targets():
    # Two draws from two targets give both alike in half of the cases, however many sentences.
    values = pd.Series([0.0] * 50 + [1.0] * 50, ["a"] * 50 + ["b"] * 50)
    assert bootstrap_interval(values, seed=0) == (0, 1)


@pytest.mark.parametrize("saved", [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")])
def test_reading(tmp_path, saved):
    first, second = read_items(task(tmp_path, *saved), "test")
    assert (first.use.text, first.use.form) == ("It ’s a Café & more", "Café")
    assert (first.target, first.use.lemma, first.use.part_of_speech) == ("café.n", "café", "noun")
    assert first.use.candidates == ["bar", "tea room", "pub", "inn"]
    assert first.gold == {"bar": 2, "tea room": 1, "pub": 1}
    assert second.use.span == (0, 5)


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ("café.n 1 :: bar;", "line 1 should look like"),
        ("\ncafé.n 3 :: bar 1;", "line 2: lst_all.xml has no sentence 3"),
        ("tea.n 1 :: bar 1;", "no line for tea.n"),
    ],
)
def test_a_broken_gold_file(tmp_path, gold, message):
    with pytest.raises(UserError, match=message):
        read_items(task(tmp_path, **{"lst_test.gold": gold}), "test")


def test_the_whole_table_by_hand(tmp_path):
    class Fixed:
        def substitutes(self, uses, n):
            ranked = [("tea room", 3), ("pub", 2), ("bar", 1), ("inn", nan)]
            return [Substitutes(in_order(["pub", "bar"]), ranked)] * 2

        def without_context(self, uses, n):
            return [Substitutes([], in_order(["inn", "bar", "pub", "tea room"]))] * 2

    table = score_model(read_items(task(tmp_path), "test"), Fixed(), seed=0)
    values = dict(zip(table["measure"], table["value"] / 100, strict=True))
    own, plain = (2.5 / 3.5 + 1 / 3) / 2, (2 / 3.5 + 1) / 2
    expected = {
        "gap": own,
        "gap_context_free": plain,
        "gap_gain": own - plain,
        "gap_with_multiword": ((1 + 1 + 4 / 3) / (2 + 1.5 + 4 / 3) + 1 / 4) / 2,
        "gap_random": ((3.5 + 3 + 2.5 + 2 + 2 + 1.5) / 6 / 3.5 + (1 + 1 / 2 + 1 / 3) / 3) / 2,
        "best": 1 / 4,  # the second sentence has a single answer
        "oot": 3 / 4,
        "coverage_candidates": 2 / 3,
    }
    assert {measure: values[measure] for measure in expected} == pytest.approx(expected)


@pytest.mark.real_data
def test_the_published_files():
    items = read_items(DATA / "evaluation" / "lexsub", "all")
    assert (len(items), len({item.target for item in items})) == (2003, 201)
    assert all(set(item.gold) <= set(item.use.candidates) for item in items)
    assert all(item.use.form.isalpha() for item in items)
