"""Means with their intervals, and the correction for many comparisons."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

FEWEST_NOUNS = 3
"""The noun is the unit of a mean, since the mentions of one noun are not independent."""
LEVEL = 0.95


def mean_interval(values: ArrayLike) -> dict[str, float]:
    """Return the mean as `value`, with its t interval from `low` to `high`."""
    values = np.asarray(values, np.float64)
    mean = float(values.mean())
    margin = float(stats.t.ppf((1 + LEVEL) / 2, len(values) - 1) * stats.sem(values))
    return {"value": mean, "low": mean - margin, "high": mean + margin}


ALPHA = round(1 - LEVEL, 10)


def holm(p: pd.Series) -> pd.Series:
    """Correct one family of p values by Holm's method. A test that was not made does not count."""
    # statsmodels takes a second to load, and collects garbage in each such correction.
    made = p.dropna().astype(float).reset_index(drop=True).sort_values()
    adjusted = (made * np.arange(len(made), 0, -1)).cummax().clip(upper=1).sort_index()
    whole = pd.Series(np.nan, p.index)
    whole[p.notna().to_numpy()] = adjusted.to_numpy()
    return whole
