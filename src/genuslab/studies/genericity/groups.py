"""The contrast and the male share in each group of documents, such as a party or a year."""

from collections.abc import Callable

import pandas as pd
from scipy import stats

from genuslab.config.mentions import Mentions
from genuslab.mentions.classes import NUMBERS
from genuslab.mentions.sampling import BY, complete, selected, within_groups
from genuslab.stats import similarity
from genuslab.stats.estimates import FEWEST_NOUNS, mean_interval
from genuslab.stats.similarity import complete_nouns, contrasts, noun_similarities
from genuslab.studies.tables import Row, Tables, declared
from genuslab.vectors.word_vectors import Matrix

Shares = Callable[[pd.DataFrame, Matrix], Tables]
Grouping = tuple[str, list[str], pd.DataFrame]
"""This is a variable of `modern.group_by`, its values, and the sample `within_groups` of it."""


def groupings(sample: pd.DataFrame, limits: Mentions) -> list[Grouping]:
    groups = {by: sorted(set(own) - {""}) for by, own in sample.items() if by.startswith(BY)}
    return [(by.removeprefix(BY), groups[by], within_groups(sample, by, limits)) for by in groups]


def group_tables(
    grouped: list[Grouping], vectors: Matrix, selections: list[str], male_shares: Shares, head: Row
) -> Tables:
    """Estimate by group, with the vectors in the order of the mentions' index. Rows get `head`."""

    def estimate(mentions: pd.DataFrame) -> tuple[list[Row], list[Row]]:
        tests = contrasts(noun_similarities(mentions, vectors[mentions.index]))
        tests["mentions"] = [(mentions["number"] == number).sum() for number in tests["number"]]
        shares = male_shares(mentions, vectors[mentions.index])["male_share"]
        return tests.to_dict("records"), shares.to_dict("records")

    tests, shares = [], []
    for variable, groups, within in grouped:
        nothing = estimate(within[:0])  # once, since most of a thousand speakers have nothing
        for anchors in selections:
            mentions = complete(selected(within, anchors))
            found = {group: estimate(own) for group, own in mentions.groupby(BY + variable)}
            gaps = _differences(noun_similarities(mentions, vectors[mentions.index]))
            for group in groups:
                row = head | {"anchors": anchors, "variable": variable, "group": group}
                for test, share in zip(*found.get(group, nothing), strict=True):
                    tests.append(row | test | gaps.get((group, test["number"]), {}))
                    shares.append(row | share)
    tables = {"contrasts_by_group": tests, "male_share_by_group": shares}
    return {name: declared(name, rows) for name, rows in tables.items()}


def _differences(by_noun: pd.DataFrame) -> dict[tuple[str, str], Row]:
    """Set each group against the others within nouns, since groups speak of different people."""
    rows = {}
    for number in NUMBERS:
        cosines = complete_nouns(by_noun, number)
        values = cosines[similarity.GENERICS_WITH_MEN] - cosines[similarity.GENERICS_WITH_WOMEN]
        nouns, groups = ([name.split(" ", 1)[n] for name in values.index] for n in (0, 1))
        of_noun = values.groupby(nouns)
        others = (of_noun.transform("sum") - values) / (of_noun.transform("size") - 1)
        for group, own in (values - others).groupby(groups):
            row: Row = {"shared_nouns": own.count()}
            if own.count() >= FEWEST_NOUNS and own.nunique() > 1:
                row |= {f"gap_{key}": each for key, each in mean_interval(own.dropna()).items()}
                row["gap_p"] = stats.ttest_1samp(own.dropna(), 0).pvalue
            rows[group, number] = row
    return rows
