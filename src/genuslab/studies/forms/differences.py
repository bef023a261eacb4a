"""Whether groups differ and whether use changes, within nouns and with clustered errors."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats
from statsmodels.regression.linear_model import WLS

from genuslab.stats.estimates import LEVEL, holm
from genuslab.studies.forms.counting import Counts
from genuslab.studies.forms.shares import values_of
from genuslab.studies.forms.variables import YEAR

FEWEST_CLUSTERS = 5
MOST_GROUPS = 50

ESTIMATE = ["low", "high", "p", "references", "clusters", "note"]
Row = dict[str, Any]


class Choices:
    """How often some forms were chosen, for each cluster, group and noun."""

    def __init__(self, rows: pd.DataFrame, forms: Sequence[str]) -> None:
        self._n = rows["count"].to_numpy(float)
        self._cluster, self._noun = (pd.factorize(rows[name])[0] for name in ("cluster", "noun"))
        self._of_noun = np.bincount(self._noun, self._n)[self._noun]
        chosen = rows["form"].isin(forms).to_numpy(float)
        self._y = self._within_noun(chosen)
        usual = chosen - self._y
        self._spread = np.sqrt(usual * (1 - usual) * self._of_noun / (self._of_noun - 1).clip(1))

    def _within_noun(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(
            values - np.bincount(self._noun, self._n * values)[self._noun] / self._of_noun
        )

    def _by_cluster(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(self._cluster, self._n * values)

    def slope(self, predictor: NDArray[Any]) -> Row:
        """Return how the share changes with the predictor, given a level for each noun."""
        x = self._within_noun(predictor.astype(float)).round(9)
        weights = self._by_cluster(x * x)
        informs = weights > 0
        if not (x * self._spread).any():
            return {"note": "no noun varies in both form and group"}
        if informs.sum() < FEWEST_CLUSTERS:
            return {"note": f"fewer than {FEWEST_CLUSTERS} clusters"}
        # The slope is the weighted mean of the clusters' own, so HC3 is the jackknife over them.
        own, weights = self._by_cluster(x * self._y)[informs] / weights[informs], weights[informs]
        fit = WLS(own, np.ones(len(own)), weights).fit(cov_type="HC3")
        slope = float(fit.params[0])
        error = max(float(fit.bse[0]), self._usual_error(x, slope) / weights.sum())
        margin = error * stats.t.ppf((1 + LEVEL) / 2, len(own) - 1)
        p = 2 * stats.t.sf(abs(slope) / error, len(own) - 1)
        return {"estimate": slope, "low": slope - margin, "high": slope + margin, "p": p}

    def _usual_error(self, x: NDArray[Any], slope: float) -> float:
        """Return the error, times the weight, if all clusters vary as much as the average one.

        A small group that by chance never uses a rare form shows no variance of its own.
        """
        alone, together = self._by_cluster(self._spread**2), self._by_cluster(self._spread) ** 2
        excess = self._by_cluster(self._y - slope * x) ** 2 - alone
        scale = 1 / self._by_cluster(np.ones(len(x))) ** 2
        pairs = (scale * (together - alone)).sum()
        alike = np.clip((scale * excess).sum() / pairs, 0, 1) if pairs > 1e-9 else 0
        each = x * self._spread
        variance = (1 - alike) * self._by_cluster(each**2) + alike * self._by_cluster(each) ** 2
        return float(np.sqrt(variance.sum()))


def _groups(rows: pd.DataFrame, values: pd.Series) -> Iterator[Row]:
    """Yield each group with its size, the largest first, and with a note if it is not tested."""
    sizes = rows.groupby(values).agg(references=("count", "sum"), clusters=("cluster", "nunique"))
    sizes = sizes.drop("", errors="ignore").sort_values(
        "references", ascending=False, kind="stable"
    )
    for rank, (value, references, clusters) in enumerate(sizes.itertuples()):
        note = f"not among the {MOST_GROUPS} largest groups" if rank >= MOST_GROUPS else ""
        note = f"fewer than {FEWEST_CLUSTERS} clusters" if clusters < FEWEST_CLUSTERS else note
        yield {"value": value, "references": references, "clusters": clusters, "note": note}


def differences(
    counts: Counts, rows: pd.DataFrame, variable: str, forms: Sequence[str]
) -> pd.DataFrame:
    """Compare the share of these forms in each group with that in all other groups together."""
    rows = rows[values_of(counts, rows, variable) != ""]
    values, choices, found = values_of(counts, rows, variable), Choices(rows, forms), []
    for group in _groups(rows, values):
        inside = (values == group["value"]).to_numpy()
        if not group["note"] and rows["cluster"][~inside].nunique() < FEWEST_CLUSTERS:
            group["note"] = f"fewer than {FEWEST_CLUSTERS} clusters in the other groups"
        found.append(group if group["note"] else group | choices.slope(inside))
    table = pd.DataFrame(found, columns=["value", "estimate", *ESTIMATE])
    # Two groups give the same comparison twice.
    return table.assign(p_holm=table["p"] if len(table) == 2 else holm(table["p"]))


def trends(
    counts: Counts, rows: pd.DataFrame, variable: str | None, forms: Sequence[str]
) -> pd.DataFrame:
    """Return the yearly change in the share of these forms: overall, or in each group."""
    rows = rows[values_of(counts, rows, YEAR) != ""]
    values = values_of(counts, rows, variable) if variable else pd.Series("all", rows.index)
    found = []
    for group in _groups(rows, values):
        if not group["note"]:
            own = rows[values == group["value"]]
            years = values_of(counts, own, YEAR).astype(str).astype(int).to_numpy()
            one_year = {"note": "only one year"} if years.min() == years.max() else {}
            group |= one_year or Choices(own, forms).slope(years - years.min())
        found.append(group if variable else group | {"value": ""})
    table = pd.DataFrame(found, columns=["value", "estimate", *ESTIMATE])
    return table.assign(p_holm=holm(table["p"]))
