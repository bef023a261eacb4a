"""The report's verdicts and answers, on hand-made tables."""

import re

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup
from support import DATA, read_tsv

from genuslab.stats.similarity import COMPARISONS
from genuslab.studies import reporting
from genuslab.studies.genericity.comparison import label_sources
from genuslab.studies.registry import Config

EARLY, LATE = "1500-1549", "1650-1699"
CORPUS = {"files": ["a.txt"]}
NAN, INF = np.nan, np.inf


def frame(columns, rows):
    return pd.DataFrame(rows, columns=columns.split())


CHANGE = Config(name="a", historical=CORPUS, studies=["change"])
INSTANCES = Config(name="a", modern=CORPUS, studies=["instance_vectors"])


def findings(tables, config):
    return pd.DataFrame(reporting.findings(config, tables))


def answer_of(study, config, tables):
    """Return the headline and the further sentences of a study's answer, as plain text."""
    page, values = reporting.page_frame(config, tables)
    html = str(page.part(f"{study}/answer.html.jinja", tables, **values))
    return [Markup(each).striptags() for each in re.findall(r"<p.*?</p>", html, re.DOTALL)]


def change_answer(tables):
    return answer_of("change", CHANGE, tables)


def share_answer(tables):
    return answer_of("genericity", INSTANCES, tables)


def change_tables(early=2, late=3, stands_out=True, tokens=80, vectors=6, dominated=False):
    """`early` and `late` are our best ranks of a published neighbour. The rest concerns 1500-49."""
    ranks = [early, *[500] * (vectors - 1), *[None] * (6 - vectors), late, *[500] * 5]
    published = frame("published_period period", [("early", EARLY)] * 6 + [("late", LATE)] * 6)
    finding = "stands out" if stands_out else "does not stand out"
    few = f"few tokens: only {tokens}" * (tokens < 50)
    reruns = [
        ("Magd", EARLY, None, "bibel", 75, 5, "missing"),
        ("Magd", "1400-1549", "marien", "bibel", 75, 60, ""),
    ]
    return {
        "published_neighbours": published.assign(rank=pd.array(ranks, "Int64"), vocabulary=900),
        "targets": frame("target period tokens", [("Magd", EARLY, tokens), ("Magd", LATE, 90)]),
        "neighbours": frame(
            "target period word tokens note",
            [("Magd", EARLY, "reine", tokens, few), ("Magd", LATE, "knecht", 90, "")],
        ),
        "target_sources": frame("kind name", [("source", "bibel"), ("source", "drama")]),
        "neighbours_without_source": frame(
            "target period word source supplied tokens note", reruns * dominated
        ),
        "change_scores": frame(
            "target period later_period measure value controls finding note",
            [
                ("Magd", EARLY, LATE, "cosine", 0.2, 200, finding, ""),
                ("Magd", EARLY, LATE, "overlap", 0.1, 200, "stands out", ""),
                ("Weib", EARLY, LATE, "cosine", 0.8, 200, "does not stand out", ""),
                ("Dirne", EARLY, LATE, "cosine", NAN, None, None, "no vector"),
            ],
        ).assign(shuffles=0, shuffled_low=NAN, p_holm=0.5),
    }


def magd(tables):
    return findings(tables, CHANGE).iloc[0]


@pytest.mark.parametrize(
    ("case", "verdict"),
    [
        ({}, "replicates"),
        ({"early": 10, "tokens": 20, "dominated": True}, "replicates"),
        ({"stands_out": False}, "cannot be told"),
        ({"early": 11}, "does not replicate"),
        ({"early": 11, "tokens": 50, "vectors": 3}, "does not replicate"),
        ({"early": 11, "tokens": 49}, "cannot be told"),
        ({"early": 11, "vectors": 2}, "cannot be told"),
        ({"early": 11, "dominated": True}, "cannot be told"),
        ({"early": 11, "late": 11, "dominated": True}, "does not replicate"),
    ],
)
def test_the_verdict_on_magd(case, verdict):
    assert magd(change_tables(**case))["verdict"] == verdict


def test_the_note_on_magd_names_the_period_that_speaks_against_the_finding():
    assert magd(change_tables(early=11, late=11, dominated=True))["note"] == (
        "its change score stands out; in 1650-1699, none of the published neighbours is among "
        "ours; in 1500-1549, one source supplies most tokens"
    )


def test_magd_needs_to_be_a_target_with_a_vector_in_two_periods():
    tables = change_tables()
    published = tables["published_neighbours"]
    for lacking in published[:0], published.assign(vocabulary=NAN), published.assign(period=EARLY):
        row = magd(tables | {"published_neighbours": lacking})
        assert (row["verdict"], "Magd" in row["note"]) == ("cannot be told", True)


def test_the_answer_on_change_names_what_stands_out_and_what_weakens_it():
    answer = change_answer(change_tables(dominated=True))
    assert answer[0] == "Magd changed company more than other words did."
    assert answer[1] == (
        "Of 2 comparisons between periods (Magd, Weib), 1 stands out from words of like frequency: "
        "Magd from 1500-1549 to 1650-1699. Genre and spelling can do that as well as meaning. "
        "The nearest neighbours of Magd are reine in 1500-1549, and knecht in 1650-1699. "
        "But one source supplies most of its tokens in 1500-1549 (75 of 80). "
        "Without bibel, its neighbours in 1400-1549 are marien."
    )


def test_the_answer_on_change_does_not_take_no_finding_for_no_change():
    tables = change_tables(stands_out=False, tokens=20)
    answer = change_answer(tables)
    assert answer[0] == "No change is shown beyond that of other words."
    assert "no proof that the meanings stayed" in answer[1]
    assert "reine in 1500-1549 (on only 20 tokens)" in answer[1]
    tables["change_scores"]["value"] = NAN
    assert change_answer(tables)[0] == "That cannot be told from this corpus."


def test_the_answer_on_change_says_when_only_the_shuffles_speak_against_a_change():
    tables = change_tables(stands_out=False)
    tables["change_scores"].loc[0, ["shuffles", "shuffled_low", "p_holm"]] = 3, 0.1, 0.01
    headline, text = change_answer(tables)
    assert headline == "No change is shown beyond that of other words or of shuffled documents."
    assert "than words of like frequency and also more than shuffled documents" in text


def test_the_answer_on_change_counts_only_what_was_tested_and_how():
    tables = change_tables(stands_out=False)
    scores = tables["change_scores"]
    scores.loc[0, ["shuffles", "shuffled_low"]] = 3, 0.3
    assert "tried for 1 of the 2, and in 1 of those the noun moved more" in change_answer(tables)[1]
    scores.loc[2, "finding"] = "cannot be told"
    text = change_answer(tables)[1]
    assert text.startswith("In 1 comparison between periods, no noun (Magd) moves")
    assert "1 further comparison could never have shown a change" in text
    scores.loc[0, "finding"] = "rests on one source"
    headline, text = change_answer(tables)
    assert headline == "No change is shown that goes beyond one source."
    assert "no finding: Magd from 1500-1549 to 1650-1699" in text
    scores.loc[0, "finding"] = "cannot be told"
    assert change_answer(tables)[0] == "That cannot be told from this corpus."


def genericity_tables(contrasts=(), shares=(), people=0, rules=300, config=INSTANCES, **more):
    """Of the instance vectors. A contrast is a condition and an interval."""
    head = {"study": config.studies[0], "anchors": "matched"}
    rows = [("window_2", "plural", NAN, NAN, 1, "1 noun has enough")]
    rows += [(condition, "singular", *rest, 20, "") for condition, *rest in contrasts]
    tests = frame("condition number low high nouns note", rows).assign(**head, p_t=0.5)
    male_share = frame("condition masking share low high p", list(shares)).astype({"low": float})
    tables = {
        "contrasts": tests.assign(value=(tests["low"] + tests["high"]) / 2),
        "similarity": tests.merge(pd.Series(list(COMPARISONS), name="comparison"), how="cross"),
        "male_share": male_share.assign(**head, number="singular", men_among_named=0.8, note=""),
        "label_sources": pd.DataFrame([head | {"people": people, "rules": rules}]),
    }
    return reporting.final_tables(config, tables | more)


def test_each_context_gets_its_own_verdict_beside_the_published_difference():
    tables = genericity_tables(
        [
            ("window_2", 0.00003, 0.04),
            ("window_5", -0.01, 0.03),
            ("window_8", -0.03, -0.01),
            ("window_3", -0.01, 0.01),
            ("window_2_no_phrase", 0.01, 0.03),
        ]
    )
    table = findings(tables, Config(name="a", modern=CORPUS, studies=["instance_vectors"]))
    assert table[["study", "verdict", "note"]].to_numpy().tolist() == [
        ["change", "not run", ""],
        ["ndl", "not run", ""],
        ["instance_vectors", "replicates", ""],
        ["instance_vectors", "cannot be told", "the interval holds 0, and the published value too"],
        ["instance_vectors", "does not replicate", "reversed: closer to the feminines"],
        ["instance_vectors", "cannot be told", "the interval holds 0, and no value was published"],
        ["instance_vectors", "cannot be told", "1 noun has enough"],
        ["bert", "not run", ""],
    ]
    published = [0.415 - 0.377, 0.590 - 0.566, 0.776 - 0.632, NAN]
    assert table["published"][2:6].tolist() == pytest.approx(published, nan_ok=True)
    assert table["ours"][2] == "0.020 [0.00003, 0.040]"
    assert (table["approximation"][2], table["synthetic"].any()) == (True, False)


def test_an_interval_that_holds_0_fails_to_replicate_only_below_the_published_value():
    for high, verdict in (0.037, "does not replicate"), (0.039, "cannot be told"):
        tables = genericity_tables([("window_2", -0.01, high)])
        assert tables["findings"]["verdict"][2] == tables["contrasts"]["finding"][1] == verdict


@pytest.mark.parametrize(
    ("mean", "p", "note"),
    [
        (0.016, 0.01, "but shuffled labels give more: 0.016"),
        (0.013, 0.4, "but shuffled labels give about as much: 0.013"),
        (0.002, 0.001, "shuffled labels give less: 0.002"),
    ],
)
def test_what_shuffled_labels_give_stands_beside_ndls_verdict(mean, p, note):
    test = frame("number value shuffled_mean p", [("singular", 0.014, mean, p)])
    config = Config(name="a", modern=CORPUS, studies=["ndl"])
    tables = genericity_tables(
        [("shared_cues", 0.009, 0.019)], config=config, ndl_shuffle_test=test
    )
    assert tables["findings"]["note"][1] == tables["contrasts"]["note"][1] == note
    page, values = reporting.page_frame(config, tables)
    cell = page.part("macros.html.jinja", tables, **values).verdict(tables["contrasts"].iloc[1])
    assert (note in cell, 'class="finding"' in cell) == (p > 0.001, p == 0.001)


def test_only_the_mentions_behind_a_contrast_are_counted_beside_it():
    classes = ["generic_masculine", "specific_masculine", "specific_feminine"]
    rows = [(noun, "singular", each) for noun in "abc" for each in classes]
    rows += [("d", "singular", each) for each in classes[1:]]
    rows += [("a", "plural", each) for each in classes]
    counts = label_sources(frame("noun number class", rows).assign(labelled_by="rules"))
    assert counts["label_sources"].iloc[0].to_dict() == {"people": 0, "rules": 9, "sampled": 14}


@pytest.mark.real_data
def test_published_figures_are_those_of_the_source():
    studies = INSTANCES.all_studies()
    for row in read_tsv(DATA / "published" / "results.tsv").itertuples():
        cosines = studies[row.study].published_cosines[row.condition]
        assert cosines[list(COMPARISONS).index(row.comparison)] == row.value


def test_peoples_labels_make_no_approximation_and_the_demo_is_synthetic():
    tables = genericity_tables([("window_2", 0.01, 0.03)], people=300, rules=0)
    table = findings(tables, Config(name="a", demo={}, studies=["instance_vectors"]))
    assert (table["approximation"].any(), table["synthetic"].all()) == (False, True)
    assert share_answer(tables)[1].endswith("People labelled the mentions.")


def controlled(window, *figures):
    return (f"window_{window}_no_phrase_no_pronouns", "no_phrase_no_pronouns", *figures)


MALE, FEMALE = controlled(2, 0.8, 0.7, 0.9, 0.001), controlled(5, 0.2, 0.1, 0.3, 0.001)
EVEN, UNBOUNDED = controlled(8, 0.6, 0.4, 0.8, 0.3), controlled(9, NAN, -INF, INF, NAN)
NO_NOUNS = controlled(2, NAN, NAN, NAN, NAN)
WITH_FORM = ("window_2", "plain", 0.95, 0.9, 1.0, 1e-9)


@pytest.mark.parametrize(
    ("shares", "headline", "words"),
    [
        ([MALE], "It leans male in the one controlled comparison.", "is 0.80 [0.70, 0.90] by"),
        ([MALE, MALE], "It leans male in all 2 controlled comparisons.", "would give 0.80"),
        ([MALE, EVEN, UNBOUNDED], "It leans male in 1 of 3 controlled", "is 0.60 to 0.80 by"),
        ([FEMALE, UNBOUNDED], "It leans female in 1 of 2 controlled", "In 1 of 2 cases"),
        (
            [controlled(2, NAN, 0.7, 2.0, 0.01)],
            "It leans male in the one",
            "too wide to say how far",
        ),
        ([MALE, FEMALE], "The models disagree", "0.20 to 0.80"),
        ([EVEN, WITH_FORM], "No lean towards men or women is shown.", "None of this shows that"),
        ([controlled(2, 0.7, 0.52, 0.9, 0.04), EVEN], "No lean", "after correcting for the"),
        ([UNBOUNDED, WITH_FORM], "That cannot be told from this corpus.", "that includes form"),
        ([NO_NOUNS], "That cannot be told from this corpus.", "too few nouns"),
        ([WITH_FORM], "That cannot be told from this run.", "No condition without the noun"),
    ],
)
def test_the_answer_on_the_generic_masculine_rests_on_the_controlled_condition(
    shares, headline, words
):
    answer = share_answer(genericity_tables(shares=shares))
    assert answer[0].startswith(headline)
    assert words in answer[1]
    assert not answer[1].startswith("In plain text")
    assert answer[1].endswith("this is an approximation of the studies.")


@pytest.mark.parametrize(
    ("shares", "finding", "headline"),
    [
        ([], "no lean shown", "No lean towards men or women is shown."),
        ([UNBOUNDED], "no lean shown", "That cannot be told from this corpus."),
        ([UNBOUNDED], "leans male", "It leans male in 1 of 2 controlled comparisons."),
    ],
)
def test_discriminative_learning_counts_as_a_controlled_comparison(shares, finding, headline):
    own = frame("number value low high finding note", [("singular", 0.02, 0.01, 0.03, finding, "")])
    answer = share_answer(genericity_tables(shares=shares) | {"ndl_own_cues": own})
    assert answer[0] == headline
    assert "0.020 [0.010, 0.030]" in answer[1]
