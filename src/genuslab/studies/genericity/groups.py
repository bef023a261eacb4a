"""The contrast and the male share in each group of documents, such as a party or a year."""

from collections.abc import Callable, Iterator

import pandas as pd
from scipy import stats

from genuslab.config.mentions import Mentions
from genuslab.mentions.classes import NUMBERS
from genuslab.mentions.sampling import BY, complete, selected, within_groups
from genuslab.stats.estimates import FEWEST_NOUNS, mean_interval
from genuslab.stats.similarity import (
    GENERICS_WITH_MEN,
    GENERICS_WITH_WOMEN,
    complete_nouns,
    contrasts,
    noun_similarities,
)
from genuslab.studies.tables import Row, Tables, declared
from genuslab.vectors.word_vectors import Matrix


def groupings(
    sample: pd.DataFrame, limits: Mentions
) -> Iterator[tuple[str, list[str], pd.DataFrame]]:
    """Yield each variable of `modern.group_by`, its values, and the sample `within_groups`."""
    for column in sample.filter(regex=f"^{BY}"):
        groups = sorted(set(sample[column]) - {""})
        yield column.removeprefix(BY), groups, within_groups(sample, column, limits)


def group_tables(
    sample: pd.DataFrame,
    vectors: Matrix,
    limits: Mentions,
    selections: list[str],
    male_shares: Callable[[pd.DataFrame, Matrix], pd.DataFrame],
    **head: str,
) -> Tables:
    """Estimate by group, given a vector for each mention. Every row starts with `head`."""

    def estimate(mentions: pd.DataFrame) -> tuple[list[Row], list[Row]]:
        tests = contrasts(noun_similarities(mentions, vectors[mentions.index]))
        tests["mentions"] = [(mentions["number"] == number).sum() for number in tests["number"]]
        shares = male_shares(mentions, vectors[mentions.index])
        return tests.to_dict("records"), shares.to_dict("records")

    sample, tests, shares = sample.reset_index(drop=True)[vectors.any(axis=1)], [], []
    for variable, groups, within in groupings(sample, limits):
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
        values = cosines[GENERICS_WITH_MEN] - cosines[GENERICS_WITH_WOMEN]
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
