"""The table that every test returns."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

WHOLE_FILE = "all"


class Score(NamedTuple):
    section: str
    measure: str
    value: float
    items: int
    """Those that were scored."""
    coverage: float
    """Their share of all items."""
    note: str = ""


def score_table(path: str | Path, scores: Iterable[Score], missing: dict[str, str]) -> pd.DataFrame:
    """The words without a vector, each with the reason, are in the table's attrs["missing"]."""
    table = pd.DataFrame(scores)
    table.insert(0, "test", Path(path).name)
    table.attrs["missing"] = dict(sorted(missing.items()))
    return table


def mean_score(section: str, measure: str, marks: ArrayLike, total: int) -> Score:
    """`marks` are those of the covered items, out of `total` items."""
    marks = np.asarray(marks, np.float64)
    if not len(marks):
        return Score(section, measure, np.nan, 0, 0.0, "no item has vectors for all its words")
    return Score(section, measure, float(marks.mean()), len(marks), len(marks) / total)


def choice_scores(choices: Sequence[ArrayLike], total: int) -> list[Score]:
    """Each item has a number for each choice. The right choice is first, and should be highest.

    A tie earns what a guess among the tied would, so that the order of choices does not count.
    """
    best = [np.isclose(each, np.max(each), rtol=0, atol=1e-6) for each in choices]
    return [
        mean_score(WHOLE_FILE, "accuracy", [each[0] / each.sum() for each in best], total),
        mean_score(WHOLE_FILE, "chance", [1 / len(each) for each in best], total),
    ]
