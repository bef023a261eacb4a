"""What all figures share. Shape says what colour says, so that greyscale will do."""

import re
from pathlib import Path
from typing import Any

import altair as alt
import vl_convert

Chart = Any

COLOURS = ["#0072B2", "#E69F00", "#333333", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"]
SHAPES = ["circle", "triangle-up", "cross", "square", "diamond", "triangle-down", "triangle-left"]

FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
_STYLE = {
    "font": FONT,
    "aria": False,
    # Room for a wider font, where a reader has none of ours.
    "padding": {"left": 22, "right": 22, "top": 5, "bottom": 5},
    "view": {"stroke": "#ddd"},
    "axis": {"labelFontSize": 11, "titleFontWeight": "normal", "gridColor": "#eee"},
    "header": {"labelFontSize": 12},
    "legend": {"labelFontSize": 12},
}

_TAG = re.compile(r"<[^<>]*>")
# What changes nothing that can be seen. A page holds dozens of figures.
_SURPLUS = re.compile(
    rf'(?<=\d\.\d\d)\d+| (?:class|pointer-events)="[^"]*"| opacity="1"| font-family="{FONT}"'
)


def marked_synthetic(chart: Chart) -> Chart:
    """Add to the title that the text is synthetic, as a figure travels without its page."""
    own = [chart.title.text] if isinstance(chart.title, alt.TitleParams) else []
    return chart.properties(title=alt.Title(": ".join(["Synthetic text", *own]), anchor="start"))


def as_png(svg: str) -> bytes:
    return vl_convert.svg_to_png(svg, scale=1.5)


def as_svg(chart: Chart) -> str:
    with alt.data_transformers.disable_max_rows():
        spec = chart.to_dict(validate=False) | {"config": _STYLE}
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    svg = _TAG.sub(lambda tag: _SURPLUS.sub("", tag[0]), svg)
    return svg.replace("<svg ", f'<svg font-family="{FONT}" ', 1)


def by_colour_and_shape(field: str, domain: list[str]) -> dict[str, Any]:
    legend = alt.Legend(title=None, orient="top", labelLimit=300, columnPadding=24)
    return {
        "color": alt.Color(field, scale=alt.Scale(domain=domain, range=COLOURS), legend=legend),
        "shape": alt.Shape(field, scale=alt.Scale(domain=domain, range=SHAPES), legend=legend),
    }


def figure_name(kind: str, word: str) -> str:
    """Name the file of a figure that is drawn for each of several words."""
    return f"{kind}_" + re.sub(r"\W", "_", word)


def save_figures(charts: dict[str, Chart], folder: Path, synthetic: bool) -> dict[str, str]:
    """Write each chart as SVG and as PNG, and return the SVGs by name."""
    folder.mkdir(exist_ok=True)
    svgs = {}
    for name, chart in charts.items():
        svgs[name] = as_svg(marked_synthetic(chart) if synthetic else chart)
        (folder / f"{name}.svg").write_text(svgs[name], encoding="utf-8")
        (folder / f"{name}.png").write_bytes(as_png(svgs[name]))
    return svgs
