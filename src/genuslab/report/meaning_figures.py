"""The figures of senses and of the gender lean."""

import altair as alt
import pandas as pd

from genuslab.report.change_figures import figure_name
from genuslab.report.charts import Chart, by_colour_and_shape
from genuslab.studies.results import Tables

LEAN_SERIES = {"the list": "", "the list less the baseline": "relative_"}


def meaning_figures(tables: Tables) -> dict[str, Chart]:
    """By file name. Where there is nothing to draw, there is no figure."""
    figures = {}
    if "sense_shares" in tables:
        for (kind, word), rows in tables["sense_shares"].groupby(["kind", "word"]):
            if rows["sense"].nunique() > 1:
                figures[figure_name(f"senses_{kind}", word)] = _shares(word, rows)
    if "lean" in tables and tables["lean"]["lean"].notna().any():
        figures["lean"] = _lean(tables["lean"].dropna(subset="lean"))
    return figures


def _shares(word: str, rows: pd.DataFrame) -> Chart:
    drawn = rows[["sense", "share"]].assign(
        group=rows["group"].str.replace("_", " "),
        count=rows["tokens"].astype(str) + " of " + rows["total"].astype(str),
    )
    base = alt.Chart().encode(
        x=alt.X("share:Q", title=None, scale=alt.Scale(domain=[0, 1])).axis(
            format="%", values=[0, 0.5, 1]
        ),
        y=alt.Y("group:N", title=None, sort=list(drawn["group"].unique())),
    )
    counts = base.mark_text(align="left", fontSize=11).encode(x=alt.value(4), text="count:N")
    layers = alt.layer(base.mark_bar(color="#8cc3e6"), counts, data=drawn)
    header = alt.Header(labelExpr="'cluster ' + datum.value")
    return layers.properties(width=160, height=alt.Step(18)).facet(
        column=alt.Column("sense:O", title=None, header=header),
        title=alt.Title(f"Shares of the clusters of {word}", anchor="start"),
    )


def _lean(rows: pd.DataFrame) -> Chart:
    drawn = pd.concat(
        rows[["period"]].assign(
            series=name,
            value=rows[prefix.rstrip("_") or "lean"],
            low=rows[f"{prefix}low"],
            high=rows[f"{prefix}high"],
        )
        for name, prefix in LEAN_SERIES.items()
    )
    by_series = by_colour_and_shape("series:N", list(LEAN_SERIES))
    base = alt.Chart(drawn).encode(
        y=alt.Y("period:N", title=None, sort=None, scale=alt.Scale(paddingInner=0.4)),
        yOffset=alt.YOffset("series:N", sort=list(LEAN_SERIES)),
        color=by_series["color"],
    )
    x = alt.X("low:Q", title="lean, with 95% interval (below 0 towards men, above towards women)")
    return alt.layer(
        alt.Chart().mark_rule(color="#555").encode(x=alt.datum(0)),
        base.mark_rule(strokeWidth=1.8).encode(x=x, x2="high:Q"),
        base.mark_point(filled=True, size=55, opacity=1).encode(
            x="value:Q", shape=by_series["shape"]
        ),
    ).properties(width=520, height=40 * len(rows))
