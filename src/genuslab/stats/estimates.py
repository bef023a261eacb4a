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
    from statsmodels.stats.multitest import multipletests  # it takes a second to load

    made = p.dropna().astype(float)
    adjusted = multipletests(made, method="holm")[1] if len(made) else []
    return pd.Series(adjusted, made.index, float).reindex(p.index)
