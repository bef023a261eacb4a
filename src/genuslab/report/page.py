"""The one HTML page."""

from base64 import b64encode
from typing import Any

import jinja2
import pandas as pd

from genuslab.config.settings import Config
from genuslab.mentions.classes import CLASSES
from genuslab.report.figures import neighbours_name
from genuslab.report.wording import STUDY_TITLES, comparison_name, condition_name
from genuslab.resources import DATA
from genuslab.studies.results import Tables


def render_page(
    config: Config, tables: Tables, figures: dict[str, str], provenance: dict[str, Any]
) -> str:
    """`figures` are SVGs by name. They go in as images, where no markup of a corpus can act."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "decimal": _decimal,
        "count": _count,
        "p_value": _p_value,
        "comparison": comparison_name,
        "condition": condition_name,
        "neighbours_name": neighbours_name,
    }
    template = environment.from_string((DATA / "report.html.jinja").read_text(encoding="utf-8"))
    return template.render(
        config=config,
        tables={name: _records(table) for name, table in tables.items() if name != "mentions"},
        figures={name: b64encode(svg.encode()).decode() for name, svg in figures.items()},
        provenance=provenance,
        study_titles={s: title for s, title in STUDY_TITLES.items() if s in config.active_studies},
        classes=CLASSES,
    )


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return list(table.astype(object).where(table.notna(), None).to_dict("records"))


def _decimal(value: float | None) -> str:
    if value is None:
        return ""
    # A bound of 0.0003 must not read as 0.000 beside "replicates".
    return (f"{value:.1g}" if 0 < abs(value) < 0.0005 else f"{value:.3f}").replace("-", "−")


def _count(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def _p_value(value: float | None) -> str:
    return "< 0.001" if value is not None and value < 0.001 else _decimal(value)
