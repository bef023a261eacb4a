"""What all figures share. Shape says what colour says, so that greyscale will do."""

import re
from pathlib import Path
from typing import Any

import altair as alt
import vl_convert

Chart = Any

COLOURS = ["#0072B2", "#E69F00", "#333333"]
SHAPES = ["circle", "triangle-up", "cross"]

FONT = "Helvetica, Arial, sans-serif"

_TAG = re.compile(r"<[^<>]*>")
# What changes nothing that can be seen. A page holds dozens of figures.
_SURPLUS = re.compile(
    rf'(?<=\d\.\d\d)\d+| (?:class|pointer-events)="[^"]*"| opacity="1"| font-family="{FONT}"'
)


def save_figure(chart: Chart, stem: Path) -> str:
    """Write it as SVG and PNG, and return the SVG."""
    svg = as_svg(chart)
    stem.with_suffix(".svg").write_text(svg, encoding="utf-8")
    stem.with_suffix(".png").write_bytes(as_png(svg))
    return svg


def as_png(svg: str) -> bytes:
    return vl_convert.svg_to_png(svg, scale=1.5)


def as_svg(chart: Chart) -> str:
    styled = chart.configure(font=FONT, aria=False).configure_view(stroke="#ddd")
    styled = styled.configure_axis(labelFontSize=11, titleFontWeight="normal", gridColor="#eee")
    styled = styled.configure_header(labelFontSize=12).configure_legend(labelFontSize=12)
    with alt.data_transformers.disable_max_rows():
        svg = vl_convert.vegalite_to_svg(styled.to_dict(), allowed_base_urls=[])
    svg = _TAG.sub(lambda tag: _SURPLUS.sub("", tag[0]), svg)
    return svg.replace("<svg ", f'<svg font-family="{FONT}" ', 1)


def by_colour_and_shape(field: str, domain: list[str]) -> dict[str, Any]:
    legend = alt.Legend(title=None, orient="top", labelLimit=300)
    return {
        "color": alt.Color(field, scale=alt.Scale(domain=domain, range=COLOURS), legend=legend),
        "shape": alt.Shape(field, scale=alt.Scale(domain=domain, range=SHAPES), legend=legend),
    }
