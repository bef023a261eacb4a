"""The report's verdicts and answers, on hand-made tables."""

import numpy as np
import pandas as pd
import pytest
from markupsafe import escape

from genuslab.config.settings import Config
from genuslab.report.answers import change_answer, share_answer
from genuslab.report.final_tables import final_tables
from genuslab.report.findings import findings
from genuslab.stats.similarity import COMPARISONS

EARLY, LATE = "1500-1549", "1650-1699"
CORPUS = {"files": ["a.txt"]}
NAN, INF = np.nan, np.inf


def frame(columns, rows):
    return pd.DataFrame(rows, columns=columns.split())


def text(answer):
    return escape(" ").join(answer.sentences).striptags()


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
        ).assign(shuffles=0),
    }


def magd(tables):
    return findings(tables, Config(name="a", historical=CORPUS)).iloc[0]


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


def test_a_corpus_that_is_one_file_is_not_doubted_for_its_source():
    tables = change_tables(early=11, dominated=True)
    tables["target_sources"]["name"] = "bibel"
    assert magd(tables)["verdict"] == "does not replicate"
    assert "source" not in text(change_answer(tables))


def test_magd_needs_to_be_a_target_with_a_vector_in_two_periods():
    tables = change_tables()
    published = tables["published_neighbours"]
    for lacking in published[:0], published.assign(vocabulary=NAN), published.assign(period=EARLY):
        row = magd(tables | {"published_neighbours": lacking})
        assert (row["verdict"], "Magd" in row["note"]) == ("cannot be told", True)


def test_the_answer_on_change_names_what_stands_out_and_what_weakens_it():
    answer = change_answer(change_tables(dominated=True))
    assert answer.headline == "<i>Magd</i> changed company more than other words did."
    assert text(answer) == (
        "Of 2 comparisons between periods (Magd, Weib), 1 stands out from words of like frequency: "
        "Magd from 1500-1549 to 1650-1699. Genre and spelling can do that as well as meaning. "
        "The nearest neighbours of Magd are reine in 1500-1549, and knecht in 1650-1699. "
        "But one source supplies most of its tokens in 1500-1549 (75 of 80). "
        "Without bibel, its neighbours in 1400-1549 are marien."
    )


def test_the_answer_on_change_does_not_take_no_finding_for_no_change():
    tables = change_tables(stands_out=False, tokens=20)
    answer = change_answer(tables)
    assert answer.headline == "No change is shown beyond that of other words."
    assert "no proof that the meanings stayed" in text(answer)
    assert "reine in 1500-1549 (on only 20 tokens)" in text(answer)
    # With two targets, the first of 39 ranks has a corrected p of 2 / 39.
    tables["change_scores"]["controls"] = 38
    assert "too few words of like frequency" in text(change_answer(tables))
    tables["change_scores"]["value"] = NAN
    assert change_answer(tables).headline == "That cannot be told from this corpus."
    assert change_answer({}).headline == share_answer({}).headline == "This run did not study that."


def genericity_tables(contrasts=(), shares=(), people=0, rules=300):
    """Of the instance vectors. A contrast is a condition and an interval."""
    head = {"study": "instance_vectors", "anchors": "matched"}
    rows = [("window_2", "plural", NAN, NAN, "cannot be told", 1, "1 noun has enough")]
    rows += [(condition, "singular", *rest, 20, "") for condition, *rest in contrasts]
    tests = frame("condition number low high finding nouns note", rows).assign(**head, p_t=0.5)
    male_share = frame("condition masking share low high p", list(shares)).astype({"low": float})
    tables = {
        "contrasts": tests.assign(value=(tests["low"] + tests["high"]) / 2),
        "similarity": tests.merge(pd.Series(COMPARISONS, name="comparison"), how="cross"),
        "male_share": male_share.assign(**head, number="singular", men_among_named=0.8, note=""),
        "label_sources": pd.DataFrame([head | {"people": people, "rules": rules}]),
    }
    return final_tables(tables)


def test_each_context_gets_its_own_verdict_beside_the_published_difference():
    tables = genericity_tables(
        [
            ("window_2", 0.00003, 0.04, "replicates"),
            ("window_5", -0.01, 0.03, "does not replicate"),
            ("window_8", -0.03, -0.01, "reversed"),
            ("window_3", -0.01, 0.01, "does not replicate"),
            ("window_2_no_phrase", 0.01, 0.03, "replicates"),
        ]
    )
    table = findings(tables, Config(name="a", modern=CORPUS, studies=["instance_vectors"]))
    assert table[["study", "verdict", "note"]].to_numpy().tolist() == [
        ["change", "not run", ""],
        ["ndl", "not run", ""],
        ["instance_vectors", "replicates", ""],
        ["instance_vectors", "does not replicate", "the interval covers the published value too"],
        ["instance_vectors", "does not replicate", "reversed: closer to the feminines"],
        ["instance_vectors", "does not replicate", ""],
        ["instance_vectors", "cannot be told", "1 noun has enough"],
        ["bert", "not run", ""],
    ]
    published = [0.415 - 0.377, 0.590 - 0.566, 0.776 - 0.632, NAN]
    assert table["published"][2:6].tolist() == pytest.approx(published, nan_ok=True)
    assert table["ours"][2] == "0.020 [0.00003, 0.040]"
    assert (table["approximation"][2], table["synthetic"].any()) == (True, False)


def test_peoples_labels_make_no_approximation_and_the_demo_is_synthetic():
    tables = genericity_tables([("window_2", 0.01, 0.03, "replicates")], people=300, rules=0)
    table = findings(tables, Config(name="a", demo={}, studies=["instance_vectors"]))
    assert (table["approximation"].any(), table["synthetic"].all()) == (False, True)
    assert text(share_answer(tables)).endswith("People labelled the mentions.")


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
    assert answer.headline.startswith(headline)
    assert words in text(answer)
    assert not text(answer).startswith("In plain text")
    assert text(answer).endswith("this is an approximation of the studies.")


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
    assert answer.headline == headline
    assert "0.020 [0.010, 0.030]" in text(answer)
