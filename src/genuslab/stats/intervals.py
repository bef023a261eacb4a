"""Means with the noun as the unit: mentions of one noun are not independent."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

FEWEST_NOUNS = 3
LEVEL = 0.95


def mean_interval(values: ArrayLike) -> dict[str, float]:
    """The mean as `value`, with its t interval from `low` to `high`."""
    values = np.asarray(values, np.float64)
    mean = float(values.mean())
    margin = float(stats.t.ppf((1 + LEVEL) / 2, len(values) - 1) * stats.sem(values))
    return {"value": mean, "low": mean - margin, "high": mean + margin}
