"""The figures of study 1."""

import re

import altair as alt
import pandas as pd

from genuslab.report.charts import Chart
from genuslab.studies.change.scores import STANDS_OUT
from genuslab.studies.results import Tables

LONGEST_SOURCE = 15


def change_figures(tables: Tables) -> dict[str, Chart]:
    """By file name. Where there is nothing to draw, there is no figure."""
    if "neighbours" not in tables:
        return {}
    figures = {}
    for name in ("neighbours", "neighbours_without_source"):
        for target, rows in tables[name].dropna(subset="word").groupby("target"):
            figures[figure_name(name, target)] = _neighbours(target, rows)
    cosines = tables["change_scores"].query("measure == 'cosine'").dropna(subset="value")
    if len(cosines):
        figures["change_scores"] = _scores(cosines)
    return figures


def figure_name(kind: str, target: str) -> str:
    return f"{kind}_" + re.sub(r"\W", "_", target)


def _lines_on_top(lines: int) -> alt.Axis:
    split = "split(datum.label, '|')"
    return alt.Axis(orient="top", labelAngle=0, labelExpr=split, labelPadding=13 * lines - 10)


def _neighbours(target: str, rows: pd.DataFrame) -> Chart:
    title, heading = f"Nearest neighbours of {target}", rows["period"] + "|"
    if "source" in rows:
        title += ", without a dominant source"
        heading += "without|" + rows["source"].str.replace("|", " ").str[:LONGEST_SOURCE] + "|"
    heading += rows["tokens"].astype(str) + " tokens" + rows["note"].map(lambda n: "*" if n else "")
    drawn = rows[["rank", "word", "stability"]].assign(heading=heading)
    axis = _lines_on_top(heading.iloc[0].count("|") + 1)
    base = alt.Chart(drawn).encode(
        x=alt.X("heading:N", title=None, axis=axis, sort=list(heading.unique())),
        y=alt.Y("rank:O", title="rank"),
    )
    scale = alt.Scale(domain=[0, 1], range=["#fff", "#8cc3e6"], interpolate="rgb")
    cells = base.mark_rect(stroke="white").encode(color=alt.Color("stability:Q", scale=scale))
    words = base.mark_text(fontSize=11, limit=84).encode(text="word:N")
    chart = cells + words if rows["stability"].notna().any() else words
    return chart.properties(
        width=alt.Step(86), height=alt.Step(19), title=alt.Title(title, anchor="start")
    )


def _scores(rows: pd.DataFrame) -> Chart:
    star = (rows["finding"] == STANDS_OUT).map({True: "*", False: ""})
    drawn = rows[["target", "p"]].assign(
        periods=rows["period"] + "|to " + rows["later_period"],
        label=rows["value"].map("{:.2f}".format) + " (" + rows["rank"].astype(str) + ")" + star,
    )
    base = alt.Chart(drawn).encode(
        x=alt.X("periods:N", title=None, axis=_lines_on_top(2)),
        y=alt.Y("target:N", title=None, sort=list(rows["target"].unique())),
    )
    scale = alt.Scale(domain=[0, 1], range=["#5aa9da", "#fff"], interpolate="rgb")
    cells = base.mark_rect(stroke="#eee").encode(color=alt.Color("p:Q", scale=scale, legend=None))
    title = alt.Title(
        "Cosine between two periods, and its rank among control words", anchor="start"
    )
    chart = cells + base.mark_text(fontSize=11).encode(text="label:N")
    return chart.properties(width=alt.Step(78), height=alt.Step(22), title=title)
