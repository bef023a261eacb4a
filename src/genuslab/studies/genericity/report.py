"""What the report shows of studies 2 to 4 together, and what their own reports share."""

from functools import partial
from typing import Any

import pandas as pd

from genuslab.mentions.classes import COMPARED, PLAIN
from genuslab.report.charts import Chart
from genuslab.stats.verdicts import Verdict
from genuslab.studies.genericity import ComparingStudy
from genuslab.studies.genericity.conditions import Condition
from genuslab.studies.genericity.figures import comparison_name, condition_name, genericity_figures
from genuslab.studies.genericity.verdicts import closer_to_men, finish_tables, label_counts
from genuslab.studies.reporting import BaseReport
from genuslab.studies.tables import Row, Tables

# A text without full stops can be one sentence.
CHARACTERS_A_SIDE = 400
SIZE = 1000


class Report(BaseReport):
    place = -1
    filters = {"condition": condition_name, "comparison": comparison_name}

    @property
    def _studies(self) -> dict[str, ComparingStudy[Any]]:
        running = self.config.running().items()
        return {name: study for name, study in running if isinstance(study, ComparingStudy)}

    @property
    def _titles(self) -> dict[str, str]:
        return {name: study.title for name, study in self._studies.items()}

    def finish(self) -> None:
        published = {name: study.published_cosines for name, study in self._studies.items()}
        finish_tables(self.tables, published)

    def figures(self) -> dict[str, Chart]:
        return genericity_figures(self.tables, self._titles)

    def values(self) -> dict[str, Any]:
        conditions = self.tables["contrasts"]["condition"].unique()
        return {
            "study_titles": self._titles,
            "plain_conditions": [c for c in conditions if Condition.named(c).masking == PLAIN],
            "map_data": partial(map_data, self.tables),
            "label_counts": partial(label_counts, self.tables),
        }


class ComparingReport(BaseReport):
    """This gives the verdicts of one of studies 2 to 4."""

    study: ComparingStudy[Any]

    def findings(self) -> list[Row]:
        name, labels = self.study.name, self.config.labels
        rows = closer_to_men(self.tables, name, {name: self.study.published_cosines})
        people, rules = label_counts(self.tables, name)
        by_rules = bool(rules) if people or rules else not (labels and labels.only)
        found = list(rows) or [{"verdict": Verdict.NOT_RUN, "note": "no plain condition"}]
        return [row | {"approximation": by_rules} for row in found]


def map_data(tables: Tables, study: str) -> list[dict[str, Any]]:
    """Return a t-SNE map for each condition, with its points from left to right.

    A point is x, y, the class's place in COMPARED, noun and number; and then, if its sentence is
    at hand, the text before the mention, the mention, the text after it, and the document.
    """
    if "tsne" not in tables:
        return []
    points = tables["tsne"].query("study == @study")
    lines = {
        (row.condition, row.point): [*_around(row.sentence, row.start, row.end), row.doc_id]
        for row in tables.get("tsne_mentions", pd.DataFrame()).itertuples()
        if row.study == study
    }
    maps = []
    for condition, rows in points.groupby("condition", sort=False):
        # Both axes have one scale, and y points up, as in the figure.
        places = rows[["x", "y"]] * [1, -1]
        extent = (places.max() - places.min()).max() or 1
        places = (places - (places.max() + places.min()) / 2) * SIZE / extent
        cells = zip(
            places.round().astype(int).to_numpy().tolist(),
            rows[["class", "noun", "number", "point"]].to_numpy().tolist(),
            strict=True,
        )
        drawn = [
            [*place, COMPARED.index(class_), noun, number, *lines.get((condition, point), [])]
            for place, (class_, noun, number, point) in cells
        ]
        first = rows.iloc[0]
        maps.append(
            {"name": condition_name(condition), "points": sorted(drawn)}
            | {"perplexity": int(first["perplexity"]), "anchors": first["anchors"]}
        )
    return maps


def _around(sentence: str, start: int, end: int) -> list[str]:
    first, last = max(0, start - CHARACTERS_A_SIDE), end + CHARACTERS_A_SIDE
    return [
        "…" * (first > 0) + sentence[first:start],
        sentence[start:end],
        sentence[end:last] + "…" * (last < len(sentence)),
    ]
