"""The one HTML page, which is put together from the sections of the studies that ran."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import pandas as pd
import yaml
from markupsafe import Markup

from genuslab.report import wording

TEMPLATES = Path(__file__).with_name("templates")

# A section's heading enters the bar of links by its attribute data-link.
_LINKED_HEADING = re.compile(r'<h2 id="(\w+)" data-link="([^"<>]+)">')


class Page:
    def __init__(self, studies: Path, filters: Mapping[str, Callable[..., Any]]) -> None:
        """`studies` is the folder that holds each study's templates in a folder of its name."""
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader([TEMPLATES, studies]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        numbers = "decimal count counted p_value percent listed".split()
        self._environment.filters |= {name: getattr(wording, name) for name in numbers}
        self._environment.filters |= {"as_url": _as_url, "references": _references, **filters}
        self._environment.globals |= {"with_interval": wording.with_interval, "links": _links}
        compact = {"ensure_ascii": False, "separators": (",", ":")}
        self._environment.policies["json.dumps_kwargs"] = compact

    def part(self, template: str, tables: Mapping[str, pd.DataFrame], **values: Any) -> Any:
        """Fill in a template. The result is its text, and has the template's macros."""
        context = values | {"tables": _Rows(tables)}
        return self._environment.get_template(template).make_module(context)

    def render(self, tables: Mapping[str, pd.DataFrame], **values: Any) -> str:
        style, script = (
            Markup((TEMPLATES / name).read_text("utf-8")) for name in ("report.css", "report.js")
        )
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        values |= {"style": style, "script": script, "script_hash": digest}
        return str(self.part("report.html.jinja", tables, **values))


def _links(sections: Sequence[object]) -> list[tuple[str, str]]:
    return [link for each in sections for link in _LINKED_HEADING.findall(str(each))]


def _references(text: str) -> list[str]:
    """Return the works that are cited as "Holm 1979" or as "Holm (1979)"."""
    works = yaml.safe_load((TEMPLATES / "references.yaml").read_bytes())
    plain = re.sub(r"[()]", "", Markup(text).striptags())
    return [reference for citation, reference in works.items() if citation in plain]


class _Rows(Mapping[str, list[dict[str, Any]]]):
    """A template sees a table as a list of rows, which is made only when it asks for it."""

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        self._tables = tables
        self._rows = cache(lambda name: _records(tables[name]))

    def __getitem__(self, name: str) -> list[dict[str, Any]]:
        return self._rows(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    cells = table.to_numpy(object, copy=True)
    cells[table.isna().to_numpy(bool)] = None
    columns = list(table)
    return [dict(zip(columns, row, strict=True)) for row in cells.tolist()]


def _as_url(svg: str) -> Markup:
    """Encode a figure for an image's address. This is shorter than base64."""
    return Markup(quote(svg.replace("'", "&apos;").replace('"', "'"), safe=" '=/:,.()-"))
