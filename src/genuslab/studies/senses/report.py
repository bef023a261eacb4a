"""The figures of the senses."""

from typing import Any

import altair as alt
import pandas as pd

from genuslab.report.charts import Chart, figure_name
from genuslab.stats.clusters import CLEAR_GAP
from genuslab.studies.reporting import BaseReport
from genuslab.studies.tables import Tables


class Report(BaseReport):
    def values(self) -> dict[str, Any]:
        return {"clear_gap": CLEAR_GAP}

    def figures(self) -> dict[str, Chart]:
        return sense_figures(self.tables)


def sense_figures(tables: Tables) -> dict[str, Chart]:
    """Draw the shares of the clusters, for each word that has more than one."""
    return {
        figure_name(f"senses_{kind}", word): _shares(word, rows)
        for (kind, word), rows in tables["sense_shares"].groupby(["kind", "word"])
        if rows["sense"].nunique() > 1
    }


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
