"""The share of each form, with an interval that allows for clusters of references."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from genuslab.stats.estimates import LEVEL
from genuslab.studies.forms.counting import Counts
from genuslab.studies.forms.variables import NOUN
from genuslab.studies.forms.words import FORMS, PAIR, PLURAL, SINGULAR, TOTALS

COLUMNS = "number form count share low high per_million references clusters feminine_first".split()


def values_of(counts: Counts, rows: pd.DataFrame, variable: str) -> pd.Series:
    """Return the value of a variable for some rows of the references."""
    if variable == NOUN:
        return rows[NOUN]
    values = counts.groups[variable].astype("category")
    return values.take(rows["group"].to_numpy()).set_axis(rows.index)


def shares(counts: Counts, rows: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """Return a row for each group, number and form. The groups' columns are named 0, 1 and so on.

    A form that a group never uses has a row too, if another group uses it in that number.
    """
    keys = list(range(len(by)))
    if rows.empty:
        return pd.DataFrame(columns=[*keys, *COLUMNS])
    parts = [values_of(counts, rows, name).rename(key) for key, name in enumerate(by)]
    cell = [*keys, "number"]
    by_cell = rows.groupby([*parts, "number"])
    cells = by_cell["count"].sum().rename("references").reset_index()
    rows = rows.assign(cell=by_cell.ngroup(), first=rows["count"] * rows["feminine_first"])

    sizes = rows.groupby(["cell", "cluster"])["count"].sum().astype(float)
    # The jackknife leaves out one cluster at a time. Its sums need only the forms that occur.
    weights = 1 / (sizes.groupby("cell").transform("sum") - sizes).clip(lower=1) ** 2
    cells["clusters"] = sizes.groupby("cell").size()
    cells["effective"] = cells["references"] ** 2 / (sizes**2).groupby("cell").sum()
    cells["nn"] = (weights * sizes**2).groupby("cell").sum()
    own = rows.groupby(["cell", "cluster", "form"])[["count", "first"]].sum()
    place = own.index.droplevel("form")
    weighted = own["count"] * weights.reindex(place).to_numpy()
    size = sizes.reindex(place).to_numpy()
    own = own.assign(yy=weighted * own["count"], yn=weighted * size)
    own = own.assign(ever=1, always=(own["count"] == size).astype(int))

    table = cells.reset_index(names="cell").merge(rows[["number", "form"]].drop_duplicates())
    table = table.join(own.groupby(["cell", "form"]).sum(), on=["cell", "form"])
    table = table.fillna(dict.fromkeys(own.columns, 0))
    table = table.astype(dict.fromkeys([*cell, "form"], "str") | {"count": "int64"})
    share = table["share"] = table["count"] / table["references"]
    variance = table["yy"] - 2 * share * table["yn"] + share**2 * table["nn"]
    table["low"], table["high"] = _interval(table, variance * (1 - 1 / table["clusters"]))
    table["per_million"] = 1e6 * table["count"] / _words(counts, table, by)
    table["feminine_first"] = table["first"].where(table["form"] == PAIR).astype("Int64")
    return table.sort_values([*cell, "form"], key=_rank, ignore_index=True)[[*keys, *COLUMNS]]


def _interval(table: pd.DataFrame, variance: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Return Wilson's interval for the number of independent references that would vary as much.

    That number is at least the clusters' effective one, as if each always chose the same form.
    A share of 0 or 1 shows no variance and gets just that. Each exception allows as much again.
    """
    share, level = table["share"], (1 + LEVEL) / 2
    z, t = stats.norm.ppf(level), stats.t.ppf(level, (table["effective"] - 1).clip(lower=1))
    size = np.minimum(share * (1 - share) / variance.clip(lower=1e-15), table["references"])
    exceptions = np.minimum(table["ever"], table["clusters"] - table["always"])
    size = (size * (z / t) ** 2).clip(table["effective"], table["effective"] * (1 + exceptions))
    size = size.where(table["clusters"] > 1, 1)
    centre = (share + z**2 / (2 * size)) / (1 + z**2 / size)
    margin = z * np.sqrt(share * (1 - share) / size + (z / (2 * size)) ** 2) / (1 + z**2 / size)
    return (centre - margin).where(share > 0, 0), (centre + margin).where(share < 1, 1)


def _words(counts: Counts, table: pd.DataFrame, by: Sequence[str]) -> pd.Series | int:
    """Return the words of each row's group. Those of a noun are all the words around it."""
    keys = {name: key for key, name in enumerate(by) if name != NOUN}
    if not keys:
        return int(counts.words.sum())
    words = counts.words.groupby([counts.groups[name] for name in keys]).sum()
    return table[list(keys.values())].join(words.rename("words"), on=list(keys.values()))["words"]


def _rank(column: pd.Series) -> pd.Series:
    """Order forms and numbers as the manual does, and values by size or alphabet, empty last."""
    order = {"form": [*FORMS, *TOTALS, ""], "number": [PLURAL, SINGULAR]}.get(
        column.name
    ) or sorted(
        set(column), key=lambda v: (not v, int(v) if v.isdecimal() else np.inf, v.casefold(), v)
    )
    return column.map({value: place for place, value in enumerate(order)})
