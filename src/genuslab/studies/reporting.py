"""From the steps' tables to the final tables, the figures and the page, study by study."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any, ClassVar

from altair.utils.schemapi import debug_mode

from genuslab.report.charts import Chart, figure_name
from genuslab.report.page import Page
from genuslab.stats.verdicts import Verdict
from genuslab.studies.declarations import FOLDER, quoting_tables
from genuslab.studies.registry import Config
from genuslab.studies.study import AnyStudy
from genuslab.studies.tables import Row, Tables, declared


class BaseReport:
    """A study with figures or verdicts derives the class `Report` of its `report.py` from this."""

    place: ClassVar[int] = 0
    """Sections with a lower place come earlier on the page. Equal ones follow the registry."""
    filters: ClassVar[dict[str, Callable[..., Any]]] = {}
    """Every template can use these."""

    def __init__(self, study: AnyStudy, tables: Tables) -> None:
        self.study, self.config, self.tables = study, study.config, tables

    def finish(self) -> None:
        """Add to the tables what needs the results of several steps, such as corrections."""

    def findings(self) -> Iterable[Row]:
        """Return the study's rows of the table `findings`, if it repeats a paper."""
        return []

    def figures(self) -> dict[str, Chart]:
        """Return the charts by the names of their files, but none that would be empty."""
        return {}

    def values(self) -> dict[str, Any]:
        """Return further values by name, which every template can use."""
        return {}


def _reports(config: Config, tables: Tables) -> dict[str, BaseReport]:
    reports = {}
    for name, study in config.running().items():
        module = f"genuslab.studies.{name}.report"
        kind = resolve_name(f"{module}:Report" if find_spec(module) else study.report)
        reports[name] = kind(study, tables)
    return reports


def final_tables(config: Config, tables: Tables) -> Tables:
    """Return the tables as the user gets them, with corrections, verdicts and `findings`."""
    tables = {name: table.copy(deep=False) for name, table in tables.items()}
    for report in _reports(config, tables).values():
        report.finish()
    return tables | {"findings": declared("findings", findings(config, tables))}


def findings(config: Config, tables: Tables) -> Iterable[Row]:
    """Set each published finding beside ours, given the final tables."""
    reports = _reports(config, tables)
    for name, study in config.all_studies().items():
        if study.published:
            paper, finding = study.published
            head = {"study": name, "paper": paper, "published_finding": finding, "note": ""}
            rest = {"approximation": False, "synthetic": bool(config.demo)}
            rows = reports[name].findings() if study.runs else [{"verdict": Verdict.NOT_RUN}]
            yield from (head | rest | row for row in rows)


def charts(config: Config, tables: Tables) -> dict[str, Chart]:
    # Altair would check every part of every chart against the schema.
    with debug_mode(False):
        reports = _reports(config, tables).values()
        return {name: chart for report in reports for name, chart in report.figures().items()}


def page_frame(config: Config, tables: Tables) -> tuple[Page, dict[str, Any]]:
    """Return the page with the studies' filters, and the values that all templates can use."""
    reports = _reports(config, tables)
    filters = {name: each for report in reports.values() for name, each in report.filters.items()}
    values = {"config": config, "figure_name": figure_name, "Verdict": Verdict}
    for report in reports.values():
        values |= report.values()
    return Page(FOLDER, filters), values


def render_page(
    config: Config, tables: Tables, figures: dict[str, str], provenance: dict[str, Any]
) -> str:
    """Return the page. The SVG `figures` go in as images, where no markup of a corpus can act."""
    (page, values), reports = page_frame(config, tables), _reports(config, tables)
    values |= {"figures": figures, "provenance": provenance}
    own = {name: page.part(f"{name}/section.html.jinja", tables, **values) for name in reports}
    sections = [own[name] for name in sorted(own, key=lambda name: reports[name].place)]
    quotes = any(name in tables for name in quoting_tables())
    return page.render(tables, studies=own, sections=sections, quotes_corpus=quotes, **values)
