"""Plain text for a terminal."""

import textwrap
from collections.abc import Sequence

import pandas as pd


def listed(label: str, items: Sequence[str], most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return paragraph(f"{label}: {', '.join(items[:most])}{more}.")


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent="  ", break_on_hyphens=False)


def table(rows: pd.DataFrame) -> str:
    text = rows.map(lambda cell: cell if isinstance(cell, str) else f"{cell:,}")
    return f"\n{text.to_string(index=False)}\n"
