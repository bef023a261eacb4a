import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from genuslab import UserError
from genuslab.config.mentions import Mentions, Nouns
from genuslab.mentions.classes import COMPARED
from genuslab.mentions.finding import (
    choose_nouns,
    find_candidates,
    index_of,
    nouns_by_form,
    sparing,
)
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.parsing import label_candidates, person
from genuslab.mentions.sampling import (
    draw_sample,
    men_among_named,
    selected,
    thin_sample,
    within_groups,
)
from genuslab.studies.mentions.documents import groups_of_documents

GENERIC, MAN, WOMAN = COMPARED
SETTINGS = Mentions()


def group(n, kind, evidence, **columns):
    defaults = {
        "noun": "Arzt",
        "number": "singular",
        "genre": "",
        "referent": None,
        "labelled_by": "rules",
        "gender": "feminine" if kind == WOMAN else "masculine",
    }
    return [defaults | {"class": kind, "evidence": evidence} | columns] * n


def labelled(*groups):
    table = pd.DataFrame([row for rows in groups for row in rows]).sample(frac=1, random_state=0)
    referents = [
        f"Name {chr(0x4E00 + n)}" if referent is None else referent
        for n, referent in enumerate(table["referent"].replace({np.nan: None}))
    ]
    people = [
        person(referent, evidence, 0, n)
        for n, (referent, evidence) in enumerate(zip(referents, table["evidence"], strict=True))
    ]
    return table.assign(key=range(len(table)), referent=referents, person=people)


def counts(sample, selection, *by):
    return selected(sample, selection).groupby(list(by)).size().to_dict()


def test_anchors_are_matched_by_evidence():
    mentions = labelled(
        group(7, GENERIC, "quantifier"),
        group(9, MAN, "name"),
        group(2, MAN, "predicate"),
        group(4, MAN, "apposition"),
        group(6, WOMAN, "name"),
        group(5, WOMAN, "predicate"),
        group(30, WOMAN, "form"),
        group(50, "pair", "coordination"),
    )
    sample = draw_sample(mentions, SETTINGS)
    assert counts(sample, "matched", "class", "evidence") == {
        (GENERIC, "quantifier"): 7,
        (MAN, "name"): 6,
        (MAN, "predicate"): 2,
        (WOMAN, "name"): 6,
        (WOMAN, "predicate"): 2,
    }
    assert counts(sample, "unmatched", "class") == {GENERIC: 7, MAN: 15, WOMAN: 41}


def test_genre_is_matched_where_there_are_enough():
    def matched(news):
        mentions = labelled(
            group(news, MAN, "name", genre="news"),
            group(news, WOMAN, "name", genre="news"),
            group(10, MAN, "name", genre="sport"),
            group(10, WOMAN, "name", genre="art"),
        )
        return counts(draw_sample(mentions, SETTINGS), "matched", "genre")

    assert matched(20) == {"news": 40}
    assert matched(3) == {"news": 6, "sport": 10, "art": 10}


def test_people_are_counted_and_not_tokens():
    def sampled(*women):
        others = group(9, GENERIC, "quantifier"), group(40, MAN, "name")
        return counts(draw_sample(labelled(*others, *women), SETTINGS), "unmatched", "class")

    berg, roth, kurz = (group(30, WOMAN, "name", referent=n) for n in ("Berg", "Roth", "Kurz"))
    assert sampled(berg, roth, kurz)[WOMAN] == 15
    assert WOMAN not in sampled(berg, roth)
    assert WOMAN not in sampled(berg, roth, group(500, WOMAN, "address", referent=""))
    assert WOMAN not in sampled(berg, roth, group(500, WOMAN, "predicate", referent=""))
    assert WOMAN not in sampled(berg, roth, group(9, WOMAN, "name", referent="Bergs"))


GROUPS = st.builds(
    group,
    st.integers(1, 25),
    st.sampled_from(COMPARED),
    st.sampled_from(["name", "predicate", "form"]),
    noun=st.sampled_from(["Arzt", "Koch"]),
    genre=st.sampled_from("ab"),
    referent=st.sampled_from([None, None, "", "Berg"]),
)


@given(st.lists(GROUPS, min_size=1, max_size=20), st.integers(1, 150))
def test_caps_and_matching_hold_in_any_sample_and_after_thinning(groups, most):
    settings = Mentions(max_per_class=12)
    sample = draw_sample(labelled(*groups), settings)
    thinned = thin_sample(sample, most, settings)
    assert len(thinned) <= most
    for each in (sample, thinned):
        assert all(5 <= n <= 12 for n in counts(each, "unmatched", "noun", "class").values())
        men, women = (
            counts(each[each["class"] == c], "matched", "noun", "evidence") for c in COMPARED[1:]
        )
        assert men == women


@hypothesis_settings(max_examples=12)
@given(st.lists(st.tuples(GROUPS, st.integers(0, 2)), min_size=12, max_size=20))
def test_anchors_are_matched_and_large_enough_within_each_group(groups):
    mentions = labelled(*([row | {"subcorpus": n} for row in rows] for rows, n in groups))
    mentions["by party"] = mentions["subcorpus"].map({0: "", 1: "A", 2: "B b"})
    sample = draw_sample(mentions, SETTINGS)
    within = within_groups(sample, "by party", SETTINGS)
    assert set(within["noun"]) <= {"Arzt A", "Koch A", "Arzt B b", "Koch B b"}
    for each in sample, within:
        assert all(n >= 5 for n in counts(each, "matched", "noun", "class").values())
        men, women = (
            counts(each[each["class"] == c], "matched", "noun", "evidence") for c in COMPARED[1:]
        )
        assert men == women


def test_subcorpora_take_turns_among_the_candidates(shard_of, monkeypatch):
    monkeypatch.setattr("genuslab.corpus.tokenising.BLOCK_SENTENCES", 9)
    shards = [shard_of([f"Ein Arzt sieht {n} Kinder." for n in range(225)])]
    places = pd.MultiIndex.from_product([[0], range(225)])
    subcorpora = pd.Series([0] * 3 + [1] * 22 + [2] * 200, places)
    everything = find_candidates(shards, ["Arzt"], 999, 1)
    found = find_candidates(shards, ["Arzt"], 23, 1, subcorpora)
    assert found["subcorpus"].value_counts().to_dict() == {0: 3, 1: 10, 2: 10}
    # Up to `reached`, the part that was parsed is a plain random sample of the corpus.
    for parsed in found[:5], found[:14], found:
        below = everything["key"][everything["key"] < parsed["reached"].max()]
        assert set(below) <= set(parsed["key"])
    assert len(below) >= 5


def test_a_misspelt_variable_is_refused_also_without_the_study_of_forms(shard_of):
    with pytest.raises(UserError, match=r'modern.group_by: .* "yaer". Did you mean "year"'):
        groups_of_documents([shard_of([(2020, "Der Arzt kam.")])], ["yaer"])


def test_candidates_keep_their_order_when_files_are_added_and_repeats_count_once(shard_of):
    first = shard_of([*(f"Ein Arzt sieht {n} Kinder." for n in range(30)), *["Herr Arzt!"] * 9])
    second = shard_of([f"Ein Arzt hört {n} Kinder." for n in range(30)])
    alone = find_candidates([first], ["Arzt"], budget=100, seed=1)["sentence"].tolist()
    both = find_candidates([second, first], ["Arzt"], budget=20, seed=1)["sentence"].tolist()
    assert (len(alone), len(both)) == (31, 20)
    kept = [sentence for sentence in both if "hört" not in sentence]
    assert kept == alone[: len(kept)]


def test_nouns_are_chosen_by_all_forms_and_the_others_get_a_reason(shard_of, tmp_path):
    (tmp_path / "nouns.txt").write_text("Pilot")
    texts = ["Arzt Ärzte Ärztin Ärzt*innen", "Bürgerinnen und Bürger " * 2, "Koch Koch Koch Köchin"]
    shards = [shard_of([*texts, "Maler Malerin Malerin Bäcker Abgeordnete Abgeordnete"])]
    chosen, left_out = choose_nouns(shards, Nouns(file=tmp_path / "nouns.txt", min_tokens=2))
    assert chosen.to_numpy().tolist() == [
        ["Arzt", "corpus", 2, 1, 0, 1, 0],
        ["Bürger", "corpus", 2, 0, 2, 0, 0],
        ["Pilot", "list", 0, 0, 0, 0, 0],
    ]
    assert left_out[["noun", "found", "reason"]].to_numpy().tolist() == [
        ["Koch", 4, "fewer than 2 feminine, paired or inclusive forms"],
        ["Maler", 3, "fewer than 2 masculine forms"],
        ["Abgeordneter", 2, "declined like an adjective, so its plural has no gender"],
    ]
    only_listed = Nouns(file=tmp_path / "nouns.txt", min_tokens=2, from_corpus=False)
    chosen, left_out = choose_nouns(shards, only_listed)
    assert (len(chosen), len(left_out)) == (1, 5)


def test_participles_and_neutral_nouns_help_a_noun_in(tmp_path):
    (tmp_path / "nouns.txt").write_text("Pilot\n")
    counts = {"Studenten": 30, "Studentinnen": 9, "Studierende": 11, "Studierenden": 10}
    counts |= {"Lehrer": 30, "Lehrkräften": 30, "Forscher": 30, "Forschende": 29}
    nouns, left_out = nouns_by_form(counts.items(), Nouns(file=tmp_path / "nouns.txt"))
    assert nouns["noun"].tolist() == ["Lehrer", "Pilot", "Student"]
    assert left_out[["noun", "found"]].to_numpy().tolist() == [["Forscher", 30]]


def test_a_noun_that_came_in_by_its_plurals_gets_a_quarter_of_the_budget(shard_of):
    text = "{} Bürgerinnen und Bürger, Pilotinnen und Piloten, Ärztin und Arzt."
    shards = [shard_of([text.format(n) for n in range(30)])]
    nouns = choose_nouns(shards, Nouns())[0]
    found = sparing(find_candidates(shards, nouns["noun"].tolist(), 20, 1), nouns, 30, 20)
    assert found["noun"].value_counts().to_dict() == {"Pilot": 40, "Arzt": 40, "Bürger": 10}


@pytest.mark.whole_run
def test_parsing_stops_when_the_classes_are_full_but_not_of_one_person(shard_of, pipeline):
    shard = shard_of([f"Viele Ärztinnen helfen {n} Kindern." for n in range(250)])
    candidates = find_candidates([shard], ["Arzt"], budget=1000, seed=1)
    labeller = Labeller(index_of(["Arzt"]), pipeline)
    assert 150 <= len(label_candidates(candidates, labeller, full=150, per_person=5)) < 250

    shard = shard_of([f"Die Ärztin Anna Berg hilft {n} Kindern." for n in range(250)])
    candidates = find_candidates([shard], ["Arzt"], budget=1000, seed=1)
    assert len(label_candidates(candidates, labeller, full=20, per_person=5)) == 250


def test_peoples_men_are_matched_with_any_women_and_alone_need_no_match():
    people = {"labelled_by": "people", "referent": ""}
    mentions = labelled(
        group(5, GENERIC, "people", **people),
        group(8, MAN, "people", **people),
        group(5, WOMAN, "people", **people),
        group(20, WOMAN, "form"),
        group(20, MAN, "name"),
    )
    assert counts(draw_sample(mentions, SETTINGS), "matched", "class", "evidence") == {
        (GENERIC, "people"): 5,
        (MAN, "people"): 8,
        (WOMAN, "people"): 5,
        (WOMAN, "form"): 3,
    }
    alone = draw_sample(mentions, SETTINGS, people_only=True)
    assert counts(alone, "matched", "class") == {GENERIC: 5, MAN: 8, WOMAN: 5}


def test_men_among_the_named_counts_people_in_the_part_parsed_for_both():
    men, women = group(4, MAN, "name"), group(5, WOMAN, "name")
    mentions = pd.DataFrame(men + women).assign(key=[1, 2, 4, 5, 3, 6, 7, 8, 9])
    mentions["referent"] = mentions["person"] = list("aabcdefgh")
    assert men_among_named(mentions).to_dict() == {"Arzt": 3 / 4}
