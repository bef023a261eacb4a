"""The figures of studies 2 to 4."""

import altair as alt
import numpy as np
import pandas as pd

from genuslab.mentions.classes import NUMBERS
from genuslab.report.charts import Chart, by_colour_and_shape
from genuslab.report.wording import (
    CLASS_NAMES,
    MASKING_NAMES,
    STUDY_TITLES,
    comparison_name,
    condition_name,
    context_name,
)
from genuslab.stats.male_share import PARITY
from genuslab.stats.similarity import COMPARISONS
from genuslab.studies.conditions import PLAIN, Condition
from genuslab.studies.results import Tables

SHARE_AXIS = (-0.5, 1.5)


def genericity_figures(tables: Tables) -> dict[str, Chart]:
    """By file name. Where there is nothing to draw, there is no figure."""
    if "similarity" not in tables:
        return {}
    figures = {}
    if "male_share" in tables and tables["male_share"]["low"].notna().any():
        figures["male_share"] = _male_share(tables["male_share"].dropna(subset="low"))
    if len(tables.get("ndl_shuffles", [])):
        figures["ndl_shuffles"] = _shuffles(tables["ndl_shuffles"], tables["ndl_shuffle_test"])
    both = pd.concat(
        [
            tables["similarity"].assign(source="matched anchors"),
            tables["similarity_unmatched"].assign(source="unmatched"),
        ]
    )
    both = both[[Condition.named(each).masking == PLAIN for each in both["condition"]]]
    for study, rows in both.groupby("study"):
        if rows["value"].notna().any():
            figures[f"similarity_{study}"] = _similarities(rows)
    for study, rows in tables["tsne"].groupby("study") if "tsne" in tables else []:
        figures[f"tsne_{study}"] = _tsne(rows)
    return figures


def _male_share(rows: pd.DataFrame) -> Chart:
    bounded = np.isfinite(rows["low"])
    drawn = rows[["number", "share", "low", "high"]].assign(
        model=rows["study"].map(STUDY_TITLES) + ", " + rows["context"].map(context_name),
        masking=rows["masking"].map(MASKING_NAMES),
        men=rows.groupby("number")["men_among_named"].transform("first"),
        remark=np.where(bounded, "", "men and women not told apart"),
    )
    for column in ("share", "low", "high"):
        drawn[column] = drawn[column].clip(*SHARE_AXIS).where(bounded)
    maskings = list(MASKING_NAMES.values())
    by_masking = by_colour_and_shape("masking:N", maskings)
    base = alt.Chart().encode(
        y=alt.Y(
            "model:N",
            title=None,
            sort=list(drawn["model"].unique()),
            scale=alt.Scale(paddingInner=0.3),
        ),
        yOffset=alt.YOffset("masking:N", sort=maskings),
        color=by_masking["color"],
    )
    x = alt.X(
        "low:Q",
        title="male share, with 95% interval (0 like women, 1 like men)",
        scale=alt.Scale(domain=SHARE_AXIS),
        axis=alt.Axis(values=[0, 0.25, PARITY, 0.75, 1], format=".2~f"),
    )
    layers = [
        alt.Chart().mark_rule(color="#555").encode(x=alt.datum(PARITY)),
        alt.Chart().mark_rule(color="#555", strokeDash=[4, 3]).encode(x="mean(men):Q"),
        base.mark_rule(strokeWidth=1.8).encode(x=x, x2="high:Q"),
        base.mark_point(filled=True, size=55, opacity=1).encode(
            x="share:Q", shape=by_masking["shape"]
        ),
        base.mark_text(align="left", fontSize=10).encode(x=alt.value(4), text="remark:N"),
    ]
    chart = alt.layer(*layers, data=drawn)
    chart = chart.properties(width=520, height=48 * drawn["model"].nunique())
    return chart.facet(column=alt.Column("number:N", title=None, sort=NUMBERS))


def _shuffles(shuffles: pd.DataFrame, tests: pd.DataFrame) -> Chart:
    rows = shuffles.merge(tests[["number", "value"]], on="number", suffixes=("", "_observed"))
    x = alt.X(
        "value:Q", bin=alt.Bin(maxbins=30), title="generic ~ masculine minus generic ~ feminine"
    )
    bars = (
        alt.Chart().mark_bar(color="#8cc3e6").encode(x=x, y=alt.Y("count()", title="retrainings"))
    )
    observed = alt.Chart().mark_rule(strokeWidth=2).encode(x="mean(value_observed):Q")
    chart = alt.layer(bars, observed, data=rows).properties(width=420, height=140)
    facets = chart.facet(column=alt.Column("number:N", title=None, sort=NUMBERS))
    return facets.resolve_scale(x="independent")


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
    by_source = by_colour_and_shape("source:N", sources)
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
        **by_colour_and_shape("kind:N", list(CLASS_NAMES.values())),
    ).properties(width=280, height=260)
    facets = chart.facet(alt.Facet("panel:N", title=None, sort=list(panel.unique())), columns=3)
    return facets.resolve_scale(x="independent", y="independent")
