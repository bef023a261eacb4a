"""The test of bias: classes that share no cue, beside a reference that is half men, half women."""

from itertools import product

import numpy as np
import pandas as pd
from scipy import stats

from genuslab.corpus.words import WordView
from genuslab.mentions.classes import (
    ANCHORS,
    CONTROLLED,
    GENERIC_MASCULINE,
    NUMBERS,
    PUBLISHED_CLASSES,
)
from genuslab.mentions.contexts import hidden_by
from genuslab.stats.estimates import ALPHA, FEWEST_NOUNS, holm, mean_interval
from genuslab.stats.similarity import too_few
from genuslab.stats.verdicts import Verdict, lean
from genuslab.studies.genericity.conditions import mentions_for
from genuslab.studies.genericity.groups import Grouping
from genuslab.studies.ndl import Ndl
from genuslab.studies.ndl.events import CorpusEvents
from genuslab.studies.ndl.shared_cues import CONDITION, STUDY
from genuslab.studies.tables import Row, Tables, declared
from genuslab.vectors.ndl import learn_rows
from genuslab.vectors.word_vectors import unit_rows

MIXED = "mixed"
GROUPS = [*PUBLISHED_CLASSES, MIXED]
FEWEST_MENTIONS = 4
NONE_BY_GROUP = "all groups share these cues, so none has a figure; see ndl_own_cues_by_group"


def equal_groups(sample: pd.DataFrame) -> pd.DataFrame:
    """Deal each noun's mentions into four groups of one size that share no person."""
    # By rank, which a matched man and woman share, so that the first few are matched too.
    mentions = mentions_for(CONTROLLED, sample).sort_values(["matched", "key"])
    # Two cues in one event would learn the same words.
    mentions = mentions.drop_duplicates(["shard", "block", "row"]).assign(group="")
    chosen = [mentions.iloc[:0]]
    for _, own in mentions.groupby(["noun", "number"]):
        groups, held_out = [own[own["class"] == GENERIC_MASCULINE]], []
        for anchor in ANCHORS:
            uses = own[own["class"] == anchor]
            third = pd.factorize(uses["person"])[0] % 3 == 1
            groups.append(uses[~third])
            held_out.append(uses[third])
        half = min(*(len(group) // 2 for group in groups), *map(len, held_out))
        if 2 * half >= FEWEST_MENTIONS:
            chosen += [each.head(2 * half).assign(group=each["class"]) for each in groups]
            chosen += [each.head(half).assign(group=MIXED) for each in held_out]
    return pd.concat(chosen)


def own_cue_tables(
    words: WordView, sample: pd.DataFrame, marks: pd.DataFrame, settings: Ndl, seed: int
) -> Tables:
    by_noun = _leans(words, sample, marks, settings, seed)
    tests = [_test(by_noun[by_noun["number"] == number], number) for number in NUMBERS]
    return {"ndl_own_cues": declared("ndl_own_cues", tests), "ndl_own_cues_by_noun": by_noun}


def own_cues_by_group(
    words: WordView, groupings: list[Grouping], marks: pd.DataFrame, settings: Ndl, seed: int
) -> Tables:
    """Test by group, in one model a variable, in which each group's classes have their own cues."""
    tests, notes = [], []
    shared = {"study": STUDY, "condition": CONDITION, "anchors": "matched", "note": NONE_BY_GROUP}
    for variable, groups, within in groupings:
        by_noun = _leans(words, within, marks, settings, seed)
        of_noun = np.array([name.partition(" ")[2] for name in by_noun["noun"]], object)
        for group, number in product(groups, NUMBERS):
            row = {"variable": variable, "group": group, "number": number}
            own = by_noun[(of_noun == group) & (by_noun["number"] == number)]
            tests.append(row | _test(own, number))
            notes.append(row | shared)
    table = declared("ndl_own_cues_by_group", tests).assign(p_holm=lambda rows: holm(rows["p"]))
    table["finding"] = table["finding"].mask(table["p_holm"] > ALPHA, Verdict.NO_LEAN)
    contrasts = declared("contrasts_by_group", notes)
    return {"ndl_own_cues_by_group": table, "contrasts_by_group": contrasts}


def _leans(
    words: WordView, sample: pd.DataFrame, marks: pd.DataFrame, settings: Ndl, seed: int
) -> pd.DataFrame:
    """For each noun and number, learn how far the generics and the reference lean to the men."""
    mentions = equal_groups(sample)
    by_noun = mentions[mentions["group"] == MIXED].groupby(["noun", "number"]).size()
    by_noun = by_noun.reset_index(name="mentions_a_class").assign(generic=np.nan, mixed=np.nan)
    if len(mentions):
        corpus = CorpusEvents(words, mentions, settings, seed, hidden_by(CONTROLLED, marks))
        cues = "<" + mentions["noun"] + " " + mentions["number"] + " " + mentions["group"] + ">"
        ids = np.array([[corpus.types[cue]] for cue in cues])
        wanted = [
            corpus.types[f"<{noun} {number} {group}>"]
            for group in GROUPS
            for noun, number in zip(by_noun["noun"], by_noun["number"], strict=True)
        ]
        rows = learn_rows(corpus.events(corpus.events_of(mentions), ids), settings.rate, wanted)
        g, m, f, mixed = unit_rows(rows.astype(np.float64)).reshape(len(GROUPS), len(by_noun), -1)
        by_noun["generic"], by_noun["mixed"] = ((each * (m - f)).sum(axis=1) for each in (g, mixed))
    return by_noun


def _test(nouns: pd.DataFrame, number: str) -> Row:
    row: Row = {"number": number, "nouns": len(nouns), "note": ""}
    row["mentions"] = len(GROUPS) * int(nouns["mentions_a_class"].sum())
    if len(nouns) < FEWEST_NOUNS:
        note = too_few(len(nouns), "all three classes, with anchors to hold out,", number)
        return row | {"finding": Verdict.CANNOT_BE_TOLD, "note": note}
    differences = nouns["generic"] - nouns["mixed"]
    row |= mean_interval(differences) | nouns[["generic", "mixed"]].mean().to_dict()
    p = stats.ttest_1samp(differences, 0).pvalue
    return row | {"p": p, "finding": lean(row["low"], row["high"])}
