"""What the report shows of study 2 beyond the comparison of the classes."""

import altair as alt
import pandas as pd

from genuslab.mentions.classes import NUMBERS
from genuslab.report.charts import Chart
from genuslab.report.wording import decimal
from genuslab.stats.estimates import ALPHA
from genuslab.studies.genericity.report import ComparingReport


class Report(ComparingReport):
    def finish(self) -> None:
        """Say beside each contrast what shuffled labels give, since that may be as much."""
        contrasts = self.tables["contrasts"]
        own = (contrasts["study"] == "ndl") & (contrasts["anchors"] == "matched")
        for test in self.tables["ndl_shuffle_test"].dropna(subset="shuffled_mean").itertuples():
            rows = own & (contrasts["number"] == test.number)
            size = "more" if test.shuffled_mean > test.value else "about as much"
            size = "less" if test.shuffled_mean < test.value and test.p <= ALPHA else size
            but = "but " * bool(size != "less" and (contrasts.loc[rows, "low"] > 0).any())
            note = f"{but}shuffled labels give {size}: {decimal(test.shuffled_mean)}"
            contrasts.loc[rows, "note"] = note
        check = (contrasts["study"] == "ndl") & (contrasts["note"] == "") & (contrasts["low"] > 0)
        contrasts.loc[check, "note"] = "but shuffled labels were not tried"

    def figures(self) -> dict[str, Chart]:
        shuffles, tests = self.tables["ndl_shuffles"], self.tables["ndl_shuffle_test"]
        return {"ndl_shuffles": _shuffles(shuffles, tests)} if len(shuffles) else {}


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
