"""The study's figures. They show plurals, as a singular is mostly one man or one woman."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import pandas as pd

from genuslab.report.charts import Chart, by_colour_and_shape, figure_name
from genuslab.studies.forms.analysis import FEWEST_PLURALS, of_number, verdicts
from genuslab.studies.forms.variables import YEAR
from genuslab.studies.forms.words import GENDER_FAIR, INCLUSIVE, KINDS, PLURAL, SIGNS
from genuslab.studies.reporting import BaseReport

MOST_BARS, MOST_LINES, FEWEST_FOR_A_POINT = 25, 7, 10

# From light to dark and back, so that neighbours differ in greyscale too.
_FILLS = ["#d9d9d9", "#E69F00", "#0072B2", "#F0E442", "#009E73", "#333333"]
_NAMES = {INCLUSIVE: "inclusive sign"}
_KEY = [_NAMES.get(kind, kind) for kind in KINDS]
_FAIR = "Gender-fair: pairs, inclusive signs, participles and neutral nouns."


def form_figures(tables: Mapping[str, pd.DataFrame]) -> dict[str, Chart]:
    """Return the charts by the names of their files."""
    totals = of_number(tables["form_totals"], PLURAL)
    fair = totals[totals["form"] == GENDER_FAIR]
    plain = of_number(tables["forms"][~tables["forms"]["form"].isin(SIGNS)], PLURAL)
    kinds = pd.concat([plain, totals[(totals["form"] == INCLUSIVE) & (totals[YEAR] == "")]])
    kinds = kinds.assign(rank=kinds["form"].map(KINDS.index), form=kinds["form"].replace(_NAMES))
    figures = {}
    for variable, rows in kinds.groupby("variable"):
        own = fair[fair["variable"] == variable]
        rows = rows[(rows["value"] != "") | (variable == "")]
        if variable == YEAR and len(drawn := _dated(rows, "value")):
            title = alt.Title("Forms of plural role nouns over time", anchor="start")
            figures["forms_over_time"] = _lines(drawn, "form", _KEY, "share of plurals", title)
        elif len(rows):
            name = figure_name("forms_by", variable) if variable else "forms"
            figures[name] = _bars(rows, own[own[YEAR] == ""], variable)
        if len(drawn := _dated(own[own["value"] != ""], YEAR)):
            sizes = drawn.groupby("value", sort=False)["references"].sum()
            groups = list(sizes.index[sizes.index.isin(sizes.nlargest(MOST_LINES).index)])
            words = f"Gender-fair plurals by {variable} and year"
            title = alt.Title(words, subtitle=[_FAIR, *_cut(groups, sizes)], anchor="start")
            chart = _lines(drawn, "value", groups, "gender-fair share of plurals", title)
            figures[figure_name("forms_over_time_by", variable)] = chart
    return figures


def _dated(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return the rows that make a point in time, but none if all are of one year."""
    rows = rows[(rows[column] != "") & (rows["references"] >= FEWEST_FOR_A_POINT)]
    return rows.assign(when=rows[column].astype(int))[: None if rows[column].nunique() > 1 else 0]


def _cut(shown: list[str], sizes: pd.Series) -> list[str]:
    return [f"The {len(shown)} largest of {len(sizes):,} groups."] * (len(shown) < len(sizes))


def _bars(kinds: pd.DataFrame, fair: pd.DataFrame, variable: str) -> Chart:
    sizes = kinds.groupby("value")["references"].first()
    largest = sizes.nlargest(MOST_BARS)
    fair = fair.set_index("value").reindex(largest.index).sort_values("share", ascending=False)
    labels = {value: f"{value or 'all'} (n = {largest[value]:,})" for value in fair.index}
    axis = alt.Axis(title=None, labelLimit=320, ticks=False, domain=False, labelPadding=6)
    y = alt.Y("label:N", scale=alt.Scale(domain=list(labels.values())), axis=axis)
    percent, key = alt.Axis(format="%", tickCount=5), alt.Legend(title=None, orient="top")
    drawn = kinds.assign(label=kinds["value"].map(labels))[["label", "form", "rank", "share"]]
    bars = alt.Chart(drawn.dropna(), width=340, height=alt.Step(22)).mark_bar(height=16)
    bars = bars.encode(
        alt.X("share:Q", title="share of plurals", axis=percent, scale=alt.Scale(domain=[0, 1])),
        y,
        alt.Color("form:N", scale=alt.Scale(domain=_KEY, range=_FILLS), legend=key),
        alt.Order("rank:Q"),
    )
    drawn = fair[["share", "low", "high"]].assign(label=list(labels.values()))
    base = alt.Chart(drawn, width=200, height=alt.Step(22)).encode(y.axis(None))
    x = alt.X("low:Q", title="gender-fair share, with 95% interval", axis=percent)
    points = base.mark_rule().encode(x, x2="high:Q")
    points += base.mark_point(filled=True, color="black", opacity=1).encode(x="share:Q")
    words = "Forms of plural role nouns" + (f" by {variable}" if variable else "")
    title = alt.Title(words, subtitle=[_FAIR, *_cut(list(labels), sizes)], anchor="start")
    return alt.hconcat(bars, points, title=title)


def _lines(rows: pd.DataFrame, field: str, series: list[str], axis: str, title: Chart) -> Chart:
    series = [each for each in series if each in set(rows[field])]
    drawn = rows.loc[rows[field].isin(series), ["when", field, "share", "low", "high"]]
    # Side by side, the intervals of one year do not hide each other.
    drawn["at"] = drawn["when"] + 0.03 * (drawn[field].map(series.index) - (len(series) - 1) / 2)
    first, last = int(drawn["when"].min()), int(drawn["when"].max())
    ticks = alt.Axis(format="d", tickMinStep=1, tickCount=min(last - first + 1, 10))
    x = alt.X("at:Q", title=YEAR, axis=ticks, scale=alt.Scale(domain=[first - 0.3, last + 0.3]))
    key = by_colour_and_shape(f"{field}:N", series)
    base = alt.Chart(drawn).encode(
        x, key["color"].legend(title=None, labelLimit=260, symbolOpacity=1)
    )
    y = alt.Y("share:Q", title=f"{axis}, with 95% interval", axis=alt.Axis(format="%"))
    chart = base.mark_line(strokeWidth=1.5).encode(y) + base.mark_rule(opacity=0.45).encode(
        y="low:Q", y2="high:Q"
    )
    shape = key["shape"].legend(title=None, labelLimit=260, symbolOpacity=1)
    chart += base.mark_point(filled=True, opacity=1, size=55).encode(y, shape)
    return chart.properties(width=480, height=300, title=title)


class Report(BaseReport):
    place = -3

    def figures(self) -> dict[str, Chart]:
        return form_figures(self.tables)

    def values(self) -> dict[str, Any]:
        return {"form_verdicts": verdicts(self.tables), "fewest_plurals": FEWEST_PLURALS}
