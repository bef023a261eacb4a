"""Writing tab-separated tables that both R and Excel open without harm."""

import csv
import re
import sys
from collections.abc import Iterable, Sequence
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# Excel takes a cell that starts so for a formula, unless it is a number.
_FORMULA = re.compile(r"(?![+-]?(?:\d+\.?\d*(?:e[+-]?\d+)?|inf)$)[=+@-]")
_BREAKS = str.maketrans("\t\r\n", "   ")


def as_text(cell: str) -> str:
    """Return the cell on one line, after an apostrophe if Excel would take it for a formula."""
    return "'" * bool(_FORMULA.match(cell)) + cell.translate(_BREAKS)


def write_rows(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], file: IO[str] | None = None
) -> None:
    """Write a header and the rows as they come, to standard output unless a file is given.

    The columns `start` and `end` count in `sentence`, so they count its apostrophe too.
    """
    writer = csv.writer(file or sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(map(as_text, columns))
    offsets = [n for n, name in enumerate(columns) if name in ("start", "end")]
    sentence = columns.index("sentence") if "sentence" in columns else None
    for row in rows:
        cells: list[Any] = [as_text(cell) if isinstance(cell, str) else cell for cell in row]
        if sentence is not None and row[sentence] and _FORMULA.match(row[sentence]):
            for place in offsets:
                cells[place] += 1
        writer.writerow(cells)


def write_table(table: "pd.DataFrame", file: IO[str] | None = None, decimals: str = "%.6g") -> None:
    """Write a data frame with R's truth values, and with empty cells for what is missing."""
    from pandas.api.types import infer_dtype, is_float_dtype

    def cells(column: "pd.Series") -> list[Any]:
        if infer_dtype(column) == "boolean":
            column = column.map({True: "TRUE", False: "FALSE"})
        elif is_float_dtype(column):
            column = column.map(decimals.__mod__, na_action="ignore")
        return list(column.astype(object).where(column.notna(), None).tolist())

    columns = [cells(column) for _, column in table.items()]
    write_rows(list(map(str, table.columns)), zip(*columns, strict=True), file)
