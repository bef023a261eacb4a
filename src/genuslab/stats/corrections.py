"""Correcting for the number of comparisons."""

import pandas as pd
from statsmodels.stats.multitest import multipletests

from genuslab.stats.intervals import LEVEL

ALPHA = round(1 - LEVEL, 10)


def holm(p: pd.Series) -> pd.Series:
    """Holm's adjusted p values of one family. A test that was not made does not count."""
    made = p.dropna().astype(float)
    adjusted = multipletests(made, method="holm")[1] if len(made) else []
    return pd.Series(adjusted, made.index, float).reindex(p.index)
