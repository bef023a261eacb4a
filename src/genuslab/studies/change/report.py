"""The figures of study 1, and what its templates need."""

from collections.abc import Iterable
from typing import Any

import altair as alt
import pandas as pd

from genuslab.corpus.dates import Period
from genuslab.report.charts import Chart, by_colour_and_shape, figure_name
from genuslab.stats.estimates import ALPHA
from genuslab.stats.verdicts import Verdict
from genuslab.studies.change.verdict import magd_finding
from genuslab.studies.reporting import BaseReport
from genuslab.studies.tables import Row

LONGEST_SOURCE = 15
LEAN_SERIES = {"the list": "", "the list less the baseline": "relative_"}


def _shortest_around(names: Iterable[str], period: str) -> list[str]:
    """Return the shortest of these periods that holds another, if one does."""
    inner = Period.named(period)
    spans = [s for s in map(Period.named, names) if s.first <= inner.first and inner.last <= s.last]
    return list(map(str, sorted(spans, key=lambda span: span.last - span.first)[:1]))


class Report(BaseReport):
    place = -2
    filters = {"shortest_around": _shortest_around}

    def findings(self) -> list[Row]:
        settings = self.config.change
        return [magd_finding(self.tables, settings.neighbours, settings.few_tokens)]

    def values(self) -> dict[str, Any]:
        tested = self._cosines[self._cosines["finding"] != Verdict.CANNOT_BE_TOLD]
        # Such a noun stands out from the other words, but a shuffle moves it as much.
        within = (tested["p_holm"] <= ALPHA) & (tested["value"] >= tested["shuffled_low"])
        return {
            "beyond_shuffles": int((tested["value"] < tested["shuffled_low"]).sum()),
            "within_shuffles": bool(within.any()),
        }

    def figures(self) -> dict[str, Chart]:
        figures = {}
        for name in ("neighbours", "neighbours_without_source"):
            for target, rows in self.tables[name].dropna(subset="word").groupby("target"):
                figures[figure_name(name, target)] = _neighbours(target, rows)
        if len(self._cosines):
            figures["change_scores"] = _scores(self._cosines)
        if "lean" in self.tables and len(leans := self.tables["lean"].dropna(subset="lean")):
            figures["lean"] = _lean(leans)
        return figures

    @property
    def _cosines(self) -> pd.DataFrame:
        return self.tables["change_scores"].query("measure == 'cosine'").dropna(subset="value")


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
    star = (rows["finding"] == Verdict.STANDS_OUT).map({True: "*", False: ""})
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
