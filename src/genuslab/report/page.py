"""The one HTML page."""

import math
from typing import Any
from urllib.parse import quote

import jinja2
import pandas as pd
from markupsafe import Markup

from genuslab.config.settings import Config
from genuslab.mentions.classes import CLASSES
from genuslab.report.change_figures import figure_name
from genuslab.report.wording import STUDY_TITLES, comparison_name, condition_name
from genuslab.resources import DATA
from genuslab.stats.clusters import CLEAR_GAP
from genuslab.studies.conditions import PLAIN, Condition
from genuslab.studies.results import Tables

# Named one by one, so that a change to any of them rewrites the report.
TEMPLATES = [
    "report.html.jinja",
    "macros.html.jinja",
    "controls.html.jinja",
    "labels.html.jinja",
    "change.html.jinja",
    "other_models.html.jinja",
    "lean.html.jinja",
    "senses.html.jinja",
    "evaluation.html.jinja",
    "published.html.jinja",
    "mentions.html.jinja",
    "corpus.html.jinja",
]


def render_page(
    config: Config, tables: Tables, figures: dict[str, str], provenance: dict[str, Any]
) -> str:
    """`figures` are SVGs by name. They go in as images, where no markup of a corpus can act."""
    environment = jinja2.Environment(
        loader=jinja2.DictLoader({name: (DATA / name).read_text("utf-8") for name in TEMPLATES}),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "decimal": _decimal,
        "count": _count,
        "p_value": _p_value,
        "comparison": comparison_name,
        "condition": condition_name,
        "percent": _percent,
    }
    environment.tests["plain"] = lambda name: Condition.named(name).masking == PLAIN
    return environment.get_template(TEMPLATES[0]).render(
        figure_name=figure_name,
        config=config,
        tables={name: _records(table) for name, table in tables.items() if name != "mentions"},
        figures={name: _as_url(svg) for name, svg in figures.items()},
        provenance=provenance,
        study_titles={s: title for s, title in STUDY_TITLES.items() if s in config.active_studies},
        classes=CLASSES,
        clear_gap=CLEAR_GAP,
    )


def _as_url(svg: str) -> Markup:
    """Safe within double quotation marks, and shorter than base64."""
    return Markup(quote(svg.replace("'", "&apos;").replace('"', "'"), safe=" '=/:,.()-"))


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return list(table.astype(object).where(table.notna(), None).to_dict("records"))


def _decimal(value: float | None, digits: int = 3) -> str:
    if value is None:
        return ""
    # A bound of 0.0003 must not read as 0.000 beside "replicates".
    text = f"{value:.1g}" if value and not round(value, digits) else f"{value:.{digits}f}"
    return (text.replace("inf", "∞") if math.isinf(value) else text).replace("-", "−")


def _percent(value: float | None) -> str:
    return "" if value is None else f"{value:.0%}"


def _count(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def _p_value(value: float | None) -> str:
    return "< 0.001" if value is not None and value < 0.001 else _decimal(value)
