"""The figures of studies 2 to 4."""

import altair as alt
import pandas as pd

from genuslab.mentions.classes import (
    COMPARED,
    GENERIC_MASCULINE,
    NUMBERS,
    PLAIN,
    SPECIFIC_FEMININE,
    SPECIFIC_MASCULINE,
)
from genuslab.report.charts import COLOURS, Chart, by_colour_and_shape
from genuslab.report.wording import with_interval
from genuslab.stats.male_share import PARITY
from genuslab.stats.similarity import COMPARISONS
from genuslab.studies.genericity.conditions import Condition
from genuslab.studies.tables import Tables, concatenate

SHARE_WIDTH = 250
_SHORT_NAMES: dict[str, str] = {
    GENERIC_MASCULINE: "generic",
    SPECIFIC_MASCULINE: "masculine",
    SPECIFIC_FEMININE: "feminine",
}
CLASS_NAMES: dict[str, str] = {each: _SHORT_NAMES.get(each, each) for each in COMPARED}
SHARE_PANELS = {
    "no_phrase_no_pronouns": "Without noun phrase and pronouns (meaning alone)",
    "no_phrase": "Without the noun phrase (includes form)",
    "plain": "Plain text (includes form)",
    "unmatched": "Plain text, anchors not matched (a check)",
}


def condition_name(condition: str) -> str:
    return Condition.named(condition).label


def comparison_name(comparison: str) -> str:
    """Word a comparison for a reader. Any other term of a regression stays as it is."""
    classes = COMPARISONS.get(comparison)
    return " ~ ".join(CLASS_NAMES[each] for each in classes) if classes else comparison


def genericity_figures(tables: Tables, titles: dict[str, str]) -> dict[str, Chart]:
    """Return the charts by the names of their files. `titles` has each study's name."""
    figures = {}
    if "male_share" in tables:
        matched = tables["male_share"].assign(panel=tables["male_share"]["masking"])
        shares = concatenate([matched, tables["male_share_unmatched"].assign(panel="unmatched")])
        if shares["low"].notna().any():
            named = shares.assign(study=shares["study"].map(titles))
            figures["male_share"] = _male_share(named.dropna(subset="low"))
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
    """Draw a forest plot with a panel for each control, the strictest first."""
    given = rows.dropna(subset="share")
    domain = [min([0, *given["low"]]) - 0.05, max([1, *given["high"]]) + 0.05]
    several = rows["number"].nunique() > 1
    groups = [
        (f"{number.capitalize()}: {title[0].lower()}{title[1:]}" if several else title, own)
        for number in NUMBERS
        for panel, title in SHARE_PANELS.items()
        if len(own := rows[(rows["number"] == number) & (rows["panel"] == panel)])
    ]
    key = [
        "male share" + ("" if several else f" in the {rows['number'].iloc[0]}") + ", 95% interval",
        "0 is like the women, 1 like the men; solid line: parity",
        *["dashed line: men among the named people"] * bool(rows["men_among_named"].count()),
        *["dotted: too wide to give a share"] * (len(given) < len(rows)),
    ]
    ticks = alt.Axis(values=[0, 0.25, PARITY, 0.75, 1], format=".2~f", title=key)
    grid = alt.Axis(values=ticks["values"], title=None, labels=False, ticks=False)
    axes = [*[grid] * (len(groups) - 1), ticks]
    panels = [_share_panel(*group, domain, axis) for group, axis in zip(groups, axes, strict=True)]
    return alt.vconcat(*panels, spacing=6)


def _share_panel(title: str, rows: pd.DataFrame, domain: list[float], axis: alt.Axis) -> Chart:
    drawn = rows[["share", "men_among_named"]].assign(
        model=rows["study"] + ", " + rows["context"].map(condition_name).str.removesuffix(" words"),
        low=rows["low"].clip(*domain),
        high=rows["high"].clip(*domain),
        label=[
            row.finding if pd.isna(row.share) else with_interval(row.share, row.low, row.high, 2)
            for row in rows.itertuples()
        ],
    )
    order = list(drawn["model"])
    base = alt.Chart().encode(y=alt.Y("model:N", title=None, sort=order).axis(ticks=False))
    x = alt.X("low:Q", scale=alt.Scale(domain=domain, nice=False), axis=axis)
    intervals, given = base.encode(x=x, x2="high:Q"), "isValid(datum.share)"
    return alt.layer(
        intervals.transform_filter(f"!{given}").mark_rule(color="#777", strokeDash=[1, 3]),
        alt.Chart().mark_rule(color="#555").encode(x=alt.datum(PARITY)),
        alt.Chart().mark_rule(color="#555", strokeDash=[5, 3]).encode(x="mean(men_among_named):Q"),
        intervals.transform_filter(given).mark_rule(color=COLOURS[0], strokeWidth=1.8),
        base.mark_point(filled=True, size=40, opacity=1, color=COLOURS[0]).encode(x="share:Q"),
        base.mark_text(align="left", fontSize=11, x=SHARE_WIDTH + 6).encode(text="label:N"),
        data=drawn,
        title=alt.Title(title, anchor="start", fontSize=12, offset=2),
    ).properties(width=SHARE_WIDTH, height=alt.Step(13))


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
        row=alt.Row("condition:N", title=None, sort=list(rows["condition"].unique())).header(
            labelPadding=20
        ),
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
    chart = alt.Chart(points).mark_point(filled=True, size=26, opacity=0.8)
    chart = chart.encode(
        x=alt.X("x:Q", axis=None, scale=alt.Scale(zero=False, padding=8, nice=False)),
        y=alt.Y("y:Q", axis=None, scale=alt.Scale(zero=False, padding=8, nice=False)),
        **by_colour_and_shape("kind:N", list(CLASS_NAMES.values())),
    ).properties(width=280, height=260)
    facets = chart.facet(alt.Facet("panel:N", title=None, sort=list(panel.unique())), columns=3)
    return facets.resolve_scale(x="independent", y="independent")
