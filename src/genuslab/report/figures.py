"""The figures, as Altair charts. Shape says what colour says, so that greyscale will do."""

import re
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd
import vl_convert

from genuslab.mentions.classes import NUMBERS
from genuslab.report.wording import CLASS_NAMES, comparison_name, condition_name
from genuslab.stats.similarity import COMPARISONS
from genuslab.studies.results import Tables

Chart = Any

COLOURS = ["#0072B2", "#E69F00", "#333333"]
SHAPES = ["circle", "triangle-up", "cross"]


def draw_figures(tables: Tables) -> dict[str, Chart]:
    """By file name. Where there is nothing to draw, there is no figure."""
    figures = {}
    if "neighbours" in tables:
        for target, rows in tables["neighbours"].dropna(subset="word").groupby("target"):
            figures[neighbours_name(target)] = _neighbours(target, rows)
        if len(tables["neighbour_overlap"]):
            figures["neighbour_overlap"] = _overlap(tables["neighbour_overlap"])
    if "similarity" in tables:
        both = pd.concat(
            [
                tables["similarity"].assign(source="matched anchors"),
                tables["similarity_unmatched"].assign(source="unmatched"),
            ]
        )
        for study, rows in both.groupby("study"):
            if rows["value"].notna().any():
                figures[f"similarity_{study}"] = _similarities(rows)
        for study, rows in tables["tsne"].groupby("study"):
            figures[f"tsne_{study}"] = _tsne(rows)
    return figures


def neighbours_name(target: str) -> str:
    return "neighbours_" + re.sub(r"\W", "_", target)


def save_figure(chart: Chart, stem: Path) -> str:
    """Write it as SVG and PNG, and return the SVG."""
    styled = chart.configure(font="Helvetica, Arial, sans-serif", aria=False).configure_view(
        stroke="#ddd"
    )
    styled = styled.configure_axis(labelFontSize=11, titleFontWeight="normal", gridColor="#eee")
    styled = styled.configure_header(labelFontSize=12).configure_legend(labelFontSize=12)
    with alt.data_transformers.disable_max_rows():
        svg = vl_convert.vegalite_to_svg(styled.to_dict(), allowed_base_urls=[])
    stem.with_suffix(".svg").write_text(svg, encoding="utf-8")
    stem.with_suffix(".png").write_bytes(vl_convert.svg_to_png(svg, scale=1.5))
    return svg


def _neighbours(target: str, rows: pd.DataFrame) -> Chart:
    flag = rows["note"].map(lambda note: "*" if note else "")
    rows = rows.assign(heading=rows["period"] + "|" + rows["tokens"].astype(str) + " tokens" + flag)
    heading = alt.Axis(
        orient="top", labelAngle=0, labelExpr="split(datum.label, '|')", labelPadding=16
    )
    base = alt.Chart(rows[["heading", "rank", "word", "similarity"]]).encode(
        x=alt.X("heading:N", title=None, axis=heading, sort=list(rows["heading"].unique())),
        y=alt.Y("rank:O", title="rank"),
    )
    shade = alt.Color(
        "similarity:Q",
        title="cosine",
        scale=alt.Scale(range=["#fff", "#8cc3e6"], interpolate="rgb"),
    )
    cells = base.mark_rect(stroke="white").encode(color=shade)
    words = base.mark_text(fontSize=11, limit=86).encode(text="word:N")
    title = alt.Title(f"Nearest neighbours of {target}", anchor="start")
    return (cells + words).properties(width=alt.Step(88), height=alt.Step(19), title=title)


def _overlap(rows: pd.DataFrame) -> Chart:
    rows = rows.assign(periods=rows["period"] + "|to " + rows["next_period"])
    heading = alt.Axis(
        orient="top", labelAngle=0, labelExpr="split(datum.label, '|')", labelPadding=16
    )
    base = alt.Chart(rows[["target", "periods", "overlap"]]).encode(
        x=alt.X("periods:N", title=None, axis=heading),
        y=alt.Y("target:N", title=None, sort=list(rows["target"].unique())),
    )
    scale = alt.Scale(domain=[0, 1], range=["#fff", "#5aa9da"], interpolate="rgb")
    cells = base.mark_rect(stroke="#eee").encode(
        color=alt.Color("overlap:Q", scale=scale, legend=None)
    )
    shares = base.mark_text(fontSize=11).encode(text=alt.Text("overlap:Q", format=".0%"))
    title = alt.Title("Neighbours kept from period to period", anchor="start")
    return (cells + shares).properties(width=alt.Step(80), height=alt.Step(22), title=title)


def _by(field: str, domain: list[str]) -> dict[str, Any]:
    legend = alt.Legend(title=None, orient="top")
    return {
        "color": alt.Color(field, scale=alt.Scale(domain=domain, range=COLOURS), legend=legend),
        "shape": alt.Shape(field, scale=alt.Scale(domain=domain, range=SHAPES), legend=legend),
    }


def _similarities(rows: pd.DataFrame) -> Chart:
    published = rows.dropna(subset="published").drop_duplicates(
        ["condition", "number", "comparison"]
    )
    published = published.assign(source="published", value=published["published"])
    rows = pd.concat([rows, published.assign(low=published["value"], high=published["value"])])
    rows = rows.dropna(subset="value")
    rows["condition"] = rows["condition"].map(condition_name)
    rows["comparison"] = rows["comparison"].map(comparison_name)
    sources = list(rows["source"].unique())
    sources = [each for each in ("matched anchors", "unmatched", "published") if each in sources]
    by_source = _by("source:N", sources)
    base = alt.Chart().encode(
        y=alt.Y(
            "comparison:N",
            title=None,
            sort=[comparison_name(each) for each in COMPARISONS],
            scale=alt.Scale(paddingInner=0.45, paddingOuter=0.2),
        ),
        yOffset=alt.YOffset("source:N", sort=sources),
        color=by_source["color"],
    )
    x = alt.X(
        "low:Q", title="mean cosine, with 95% interval", scale=alt.Scale(zero=False, padding=12)
    )
    intervals = base.mark_rule(strokeWidth=1.5).encode(x=x, x2="high:Q")
    points = base.mark_point(filled=True, size=45, opacity=1).encode(
        x="value:Q", shape=by_source["shape"]
    )
    columns = ["condition", "number", "comparison", "source", "value", "low", "high"]
    layers = alt.layer(intervals, points, data=rows[columns]).properties(width=320, height=110)
    return layers.facet(
        row=alt.Row("condition:N", title=None, sort=list(rows["condition"].unique())),
        column=alt.Column("number:N", title=None, sort=NUMBERS),
        spacing={"row": 10, "column": 30},
    )


def _tsne(rows: pd.DataFrame) -> Chart:
    panel = (
        rows["condition"].map(condition_name)
        + " (perplexity "
        + rows["perplexity"].astype(str)
        + ")"
    )
    points = rows[["x", "y"]].round(2).assign(panel=panel, kind=rows["class"].map(CLASS_NAMES))
    chart = alt.Chart(points).mark_point(filled=True, size=20, opacity=0.75)
    chart = chart.encode(
        x=alt.X("x:Q", axis=None, scale=alt.Scale(zero=False, padding=8, nice=False)),
        y=alt.Y("y:Q", axis=None, scale=alt.Scale(zero=False, padding=8, nice=False)),
        **_by("kind:N", list(CLASS_NAMES.values())),
    ).properties(width=280, height=260)
    facets = chart.facet(alt.Facet("panel:N", title=None, sort=list(panel.unique())), columns=3)
    return facets.resolve_scale(x="independent", y="independent")
