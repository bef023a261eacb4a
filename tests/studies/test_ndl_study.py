"""Study 2 and its controls, against the full weight matrix of events written out by hand."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine

from genuslab import UserError, ndl_weights
from genuslab.corpus import tokenising
from genuslab.mentions.classes import COMPARED
from genuslab.mentions.finding import find_candidates
from genuslab.studies.ndl import Ndl
from genuslab.studies.ndl.comprehension import comprehension, comprehension_tables
from genuslab.studies.ndl.events import CorpusEvents, ndl_words
from genuslab.studies.ndl.own_cues import MIXED, equal_groups, own_cue_tables
from genuslab.studies.ndl.shared_cues import labelled_events, learn_classes, shared_cue_tables
from genuslab.studies.ndl.shuffling import (
    permutation_test,
    shuffle_tables,
    shuffled_order,
    shuffled_orders,
)

GENERIC, MAN, WOMAN = COMPARED
TEXT = ["Jeder Arzt hilft, hilft!", "Es regnet.", "Des Arztes Hund hilft.", "Die Ärztin liest."]
NOUNS = ["Arzt", "Koch", "Pilot"]
FEATURES = {GENERIC: "GEN MASC SG", MAN: "SPEC MASC SG", WOMAN: "SPEC FEM SG"}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(tokenising, "BLOCK_SENTENCES", 2)


def sample_of(shards, classes=COMPARED):
    found = find_candidates(shards, NOUNS, budget=999, seed=1)
    found = found.sort_values(["shard", "block", "row", "token"]).reset_index(drop=True)
    labels = {"class": classes, "number": "singular", "matched": 0, "unmatched": 0}
    return found.assign(**labels, labelled_by="rules", person=found.index, key=found.index)


def events_of(shards, sample, settings):
    return CorpusEvents(ndl_words(shards, NOUNS, settings), sample, settings, seed=1)


@pytest.mark.parametrize("as_outcomes", [False, True])
def test_vectors_are_sums_of_four_cues_learned_from_these_events(shard_of, as_outcomes):
    shards = [shard_of(TEXT[:1]), shard_of(TEXT[1:])]
    words = ["jeder Arzt hilft", "es regnet", "des Arzt hund hilft", "die Arzt liest"]
    features = ["GEN MASC SG", "", "SPEC MASC SG", "SPEC FEM SG"]
    events = [
        (f"{w} {f}".split(), f"{w} {f * as_outcomes}".split())
        for w, f in zip(words, features, strict=True)
    ]
    weights = ndl_weights(events, rate=0.1)
    g, m, f = (weights.loc[["Arzt", *cues.split()]].sum() for cues in features if cues)

    settings, sample = Ndl(order="corpus", features_as_outcomes=as_outcomes), sample_of(shards)
    corpus = events_of(shards, sample, settings)
    learned = learn_classes(corpus, sample, 0.1)
    table = shared_cue_tables(corpus, sample, learned, seed=1)["similarity_by_noun"]
    expected = [1 - cosine(g, m), 1 - cosine(g, f), 1 - cosine(m, f)]
    assert table["value"].tolist() == pytest.approx(expected * 2, abs=1e-5)
    with pytest.raises(UserError, match="diverge"):
        learn_classes(corpus, sample, 0.3)


def cues_of(shards, settings):
    sample = sample_of(shards)
    corpus = events_of(shards, sample, settings)
    events, names = labelled_events(corpus, sample), np.array(list(corpus.types))
    return [set(cues) for cues in np.split(names[events.cues], events.cue_bounds[1:-1])]


def test_every_labelled_sentence_is_an_event_and_the_rest_a_sample(shard_of):
    events = cues_of([shard_of(TEXT + ["Es regnet."] * 50)], Ndl(max_events=10))
    assert (len(events), sum("Arzt" in cues for cues in events)) == (10, 3)


def test_features_on_every_noun(shard_of, pipeline):
    shards = [shard_of([*TEXT, "Das Kind schläft."], pipeline)]
    events = cues_of(shards, Ndl(features_on="nouns", order="corpus"))
    assert events[-1] == {"das", "kind", "schläft", "<neuter>", "<singular>"}


def test_each_retraining_is_one_of_the_possible_shuffles(shard_of):
    verbs = "hilft singt liest kocht singt malt fliegt hilft lacht".split()
    nouns = np.repeat(NOUNS, 3)
    texts = [f"{noun} {verb}" for noun, verb in zip(nouns, verbs, strict=True)]

    def contrast(classes):
        labelled = zip(texts, classes, strict=True)
        weights = ndl_weights([(f"{t} {FEATURES[c]}".split(), t.split()) for t, c in labelled], 0.1)
        rows = ([weights.loc[[n, *FEATURES[c].split()]].sum() for c in COMPARED] for n in NOUNS)
        return np.mean([cosine(g, f) - cosine(g, m) for g, m, f in rows])

    orders = [[*order, WOMAN] for order in permutations([GENERIC, MAN])]
    possible = [contrast(a + b + c) for a in orders for b in orders for c in orders]
    shards, settings = [shard_of(texts)], Ndl(rate=0.1, order="corpus", permutations=99)
    sample = sample_of(shards, COMPARED * 3)
    tables = shuffle_tables(events_of(shards, sample, settings), sample, settings, 1)
    assert tables["ndl_shuffle_test"]["value"][0] == pytest.approx(possible[0], abs=1e-5)
    distances = np.abs(tables["ndl_shuffles"]["value"].to_numpy()[:, None] - possible)
    assert len(distances) == 99
    assert distances.min(axis=1).max() < 1e-5
    assert distances.min(axis=0).max() < 1e-5


@pytest.mark.parametrize("as_outcomes", [False, True])
@pytest.mark.parametrize("features_on", ["mentions", "nouns"])
def test_shuffles_equal_plain_retraining(shard_of, pipeline, features_on, as_outcomes):
    texts = [
        "Der Arzt fragt den Koch und den Arzt.",
        "Das Kind sieht die Wolken.",
        "Ein Pilot grüßt den Piloten, der Koch den Arzt.",
        "Der Koch sieht das Kind.",
        "Die Ärztin, die Köchin und die Pilotin sehen den Piloten.",
    ]
    classes = [GENERIC, MAN, GENERIC, MAN, GENERIC, GENERIC, MAN, GENERIC, *[WOMAN] * 3, MAN]
    options = {"features_on": features_on, "features_as_outcomes": as_outcomes}
    settings = Ndl(rate=0.05, permutations=8, max_outcomes=7, **options)
    shards = [shard_of(texts, pipeline if features_on == "nouns" else None)]
    sample = sample_of(shards, classes)
    corpus = events_of(shards, sample, settings)
    strata = sample.groupby(["noun", sample["class"] == WOMAN]).ngroup().to_numpy()
    expected = []
    for order in shuffled_orders(strata, 8, seed=3):
        shuffled = sample.assign(**{"class": np.array(classes)[order]})
        _, cells, vectors = learn_classes(corpus, shuffled, 0.05)["matched"]
        g, m, f = (vectors[cells["class"] == each] for each in COMPARED)
        expected.append(np.mean(list(map(cosine, g, f))) - np.mean(list(map(cosine, g, m))))
    tables = shuffle_tables(corpus, sample, settings, seed=3)
    found = [tables["ndl_shuffle_test"]["value"][0], *tables["ndl_shuffles"]["value"]]
    assert found == pytest.approx(expected, abs=1e-6)
    assert np.ptp(found) > 1e-3


def test_the_p_value_is_two_sided_about_the_mean_and_never_zero():
    # The mean is 10, and 7 and 13 are the two values that lie 3 from it.
    assert permutation_test(np.array([13.0, 7, 9, 10, 11]))["p"] == 2 / 5
    assert permutation_test(np.array([0.0, *[10] * 999]))["p"] == 0.001


@given(st.lists(st.integers(0, 3), min_size=1), st.integers(0, 99))
def test_labels_move_within_their_stratum(strata, seed):
    order = shuffled_order(np.array(strata), np.random.default_rng(seed))
    assert sorted(order) == list(range(len(strata)))
    assert [strata[place] for place in order] == strata


@pytest.mark.parametrize(
    ("generics", "sign"), [("see see see see", 1), ("berg berg berg berg", -1)]
)
def test_own_cues_follow_the_context_and_not_the_phrase(shard_of, generics, sign):
    uses = [(GENERIC, "der", topic) for topic in generics.split()]
    uses += [(MAN, "der", "see")] * 7 + [(WOMAN, "die", "berg")] * 7
    texts = [
        f"{article} {noun} {topic} x{n}"
        for noun in NOUNS
        for n, (_, article, topic) in enumerate(uses)
    ]
    shards = [shard_of(texts)]
    sample = sample_of(shards, [use[0] for use in uses] * 3)
    groups = equal_groups(sample)
    assert set(groups.groupby(["noun", "group"]).size()) == {4}
    assert set(groups[groups["group"] == MIXED].groupby(["noun", "class"]).size()) == {2}
    assert groups["person"].is_unique

    marks = sample[["row"]].assign(
        mention=sample.index, start=0, stop=2, pronoun=False, preposition=""
    )
    words = ndl_words(shards, NOUNS, Ndl())
    row = own_cue_tables(words, sample, marks, Ndl(rate=1e-6), 1)["ndl_own_cues"].iloc[0]
    # At a tiny rate a cue's row is its words' counts: 4 for the topic, and four other words.
    assert row[["generic", "mixed"]].tolist() == pytest.approx([sign * 16 / 20, 0], abs=1e-3)
    assert row["finding"] == ("leans male" if sign > 0 else "leans female")


def test_the_equal_groups_keep_the_anchors_matched():
    """The men's lowest keys are in one stratum, and the women's in the other."""
    rows = [(GENERIC, "quantifier", n, n) for n in range(4)]
    for n, evidence in enumerate(["name"] * 9 + ["predicate"] * 9):
        rows += [(MAN, evidence, n, n), (WOMAN, evidence, n, -n)]
    sample = pd.DataFrame(rows, columns=["class", "evidence", "matched", "key"])
    sample = sample.assign(noun="Arzt", number="singular", shard=0, block=0)
    groups = equal_groups(sample.assign(row=sample.index, person=sample.index))
    assert set(groups.loc[groups["class"] != GENERIC, "evidence"]) == {"name"}


def test_comprehension_is_that_of_the_least_squares_map():
    random = np.random.default_rng(0)
    forms = ["aba", "aba", *("".join(random.choice(list("ab"), 4)) for _ in range(40))]
    meanings = random.normal(size=(len(forms), 12)).astype(np.float32)
    trigrams = [{f"#{form}#"[n : n + 3] for n in range(len(form))} for form in forms]
    cues = np.array(
        [[each in own for each in sorted(set().union(*trigrams))] for own in trigrams], float
    )
    predicted = (cues @ np.linalg.lstsq(cues, meanings)[0])[:3]
    correlations = np.corrcoef(predicted, meanings)[:3, 3:]
    expected = [
        [row[n], np.mean(sorted(row)[-8:]), np.linalg.norm(predicted[n])]
        for n, row in enumerate(correlations)
    ]
    assert comprehension(forms, meanings, 3).to_numpy() == pytest.approx(
        np.array(expected), abs=1e-4
    )


def test_the_two_masculines_share_their_form_and_ratings_add_a_model(shard_of):
    shards, settings = [shard_of(TEXT)], Ndl(rate=0.1)
    sample = sample_of(shards)
    corpus = events_of(shards, sample, settings)
    matched = learn_classes(corpus, sample, settings.rate)["matched"]
    tables = comprehension_tables(corpus, matched, settings, {"arzt": 60.5})
    measures = tables["ndl_measures"].set_index("class").loc[COMPARED]
    assert measures["form"].tolist() == ["Arzt", "Arzt", "Ärztin"]
    assert measures["l2norm"][GENERIC] == pytest.approx(measures["l2norm"][MAN])
    assert set(measures["stereotypicality"]) == {60.5}
    assert set(tables["ndl_regression"]["model"]) == {"measures", "with_stereotypicality"}
    assert pd.isna(tables["ndl_regression"]["p"]).all()


def test_a_noun_that_lacks_a_class_gets_no_measures_and_shifts_no_others(shard_of):
    texts = ["Ein Arzt hilft.", "Ein Koch kocht.", "Der Koch singt.", "Die Köchin liest."]
    shards, settings = [shard_of(texts)], Ndl(rate=0.1, lexicon_words=0)
    sample = sample_of(shards, [GENERIC, *COMPARED])
    corpus = events_of(shards, sample, settings)
    matched = learn_classes(corpus, sample, 0.1)["matched"]
    measures = comprehension_tables(corpus, matched, settings, {})["ndl_measures"]
    assert measures["noun"].tolist() == ["Koch"] * 3
    # The feminine has trigrams of her own, and so is predicted exactly.
    her = matched.vectors[matched.cells["class"] == WOMAN]
    length = measures.set_index("class")["l2norm"][WOMAN]
    assert length == pytest.approx(np.linalg.norm(her), abs=1e-5)


def test_an_empty_sample_gives_empty_tables(shard_of):
    shards, settings = [shard_of(TEXT)], Ndl()
    sample = sample_of(shards)[:0]
    corpus = events_of(shards, sample, settings)
    assert learn_classes(corpus, sample, 0.1) == {}
    assert shared_cue_tables(corpus, sample, {}, seed=1)["similarity_by_noun"].empty
    assert comprehension_tables(corpus, None, settings, {"arzt": 1})["ndl_measures"].empty
    assert shuffle_tables(corpus, sample, settings, seed=1)["ndl_shuffles"].empty
