"""Cosines between the classes: for each noun, and then over nouns."""

from itertools import combinations, starmap
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from genuslab.mentions.classes import (
    COMPARED,
    GENERIC_MASCULINE,
    NUMBERS,
    PUBLISHED_CLASSES,
    SPECIFIC_FEMININE,
    SPECIFIC_MASCULINE,
)
from genuslab.stats.estimates import FEWEST_NOUNS, mean_interval
from genuslab.vectors.word_vectors import Matrix, unit_rows


class Comparison(NamedTuple):
    """Two classes are compared. A table writes this as `generic_masculine~specific_feminine`."""

    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.first}~{self.second}"


COMPARISONS = {str(each): each for each in starmap(Comparison, combinations(COMPARED, 2))}
PUBLISHED_COMPARISONS = [str(Comparison(*pair)) for pair in combinations(PUBLISHED_CLASSES, 2)]
GENERICS_WITH_MEN = str(Comparison(GENERIC_MASCULINE, SPECIFIC_MASCULINE))
GENERICS_WITH_WOMEN = str(Comparison(GENERIC_MASCULINE, SPECIFIC_FEMININE))


def noun_similarities(mentions: pd.DataFrame, vectors: Matrix) -> pd.DataFrame:
    """Average the cosines of all pairs of mentions from two classes, for each noun and number.

    That is the dot product of the classes' mean unit vectors, so no pair is visited.
    """
    cells = mentions.groupby(["noun", "number", "class"]).indices
    means = {cell: unit_rows(vectors[rows]).mean(0, np.float64) for cell, rows in cells.items()}
    rows = []
    for noun, number in sorted({cell[:2] for cell in cells}):
        for comparison, classes in COMPARISONS.items():
            first, second = ((noun, number, each) for each in classes)
            if first in means and second in means:
                count = len(cells[first]) + len(cells[second])
                rows.append([noun, number, comparison, means[first] @ means[second], count])
    return pd.DataFrame(rows, columns=["noun", "number", "comparison", "value", "mentions"])


def complete_nouns(by_noun: pd.DataFrame, number: str) -> pd.DataFrame:
    """Return a row of cosines for each noun that has generics, men and women in this number."""
    in_number = by_noun[by_noun["number"] == number]
    wide = in_number.pivot(index="noun", columns="comparison", values="value")
    return wide.reindex(columns=PUBLISHED_COMPARISONS).dropna()


def too_few(nouns: int, what: str, number: str) -> str:
    have = "noun has" if nouns == 1 else "nouns have"
    return f"{nouns} {have} enough mentions of {what} in the {number}; {FEWEST_NOUNS} are needed"


def mean_similarities(by_noun: pd.DataFrame) -> pd.DataFrame:
    """Average over nouns. All comparisons of one number rest on the same nouns if they can."""
    rows = []
    for number in NUMBERS:
        complete = complete_nouns(by_noun, number).index
        for comparison in COMPARISONS:
            nouns = by_noun[(by_noun["number"] == number) & (by_noun["comparison"] == comparison)]
            row: dict[str, Any] = {"note": ""}
            if len(complete) >= FEWEST_NOUNS:
                nouns = nouns[nouns["noun"].isin(complete)]
            else:
                row["note"] = "over the nouns that have these two classes, as few have all three"
            if len(nouns) >= FEWEST_NOUNS:
                row |= mean_interval(nouns["value"])
            else:
                row["note"] = too_few(len(nouns), " and ".join(COMPARISONS[comparison]), number)
            counts = {"nouns": len(nouns), "mentions": int(nouns["mentions"].sum())}
            rows.append({"number": number, "comparison": comparison} | counts | row)
    columns = ["number", "comparison", "value", "low", "high", "nouns", "mentions", "note"]
    return pd.DataFrame(rows, columns=columns)


def contrasts(by_noun: pd.DataFrame) -> pd.DataFrame:
    """Test, within nouns, whether the generics are closer to the men than to the women."""
    rows: list[dict[str, Any]] = []
    for number in NUMBERS:
        nouns = complete_nouns(by_noun, number)
        row = {"number": number, "nouns": len(nouns), "note": ""}
        if len(nouns) < FEWEST_NOUNS:
            rows.append(row | {"note": too_few(len(nouns), "all three classes", number)})
            continue
        differences = nouns[GENERICS_WITH_MEN] - nouns[GENERICS_WITH_WOMEN]
        row |= mean_interval(differences) | {"nouns_above_0": int((differences > 0).sum())}
        if differences.nunique() > 1:
            row["p_t"] = stats.ttest_1samp(differences, 0).pvalue
            row["p_wilcoxon"] = stats.wilcoxon(differences).pvalue
        rows.append(row)
    columns = ["number", "value", "low", "high", "p_t", "p_wilcoxon", "nouns", "nouns_above_0"]
    table = pd.DataFrame(rows, columns=[*columns, "note"])
    return table.astype({"nouns_above_0": "Int64"})
