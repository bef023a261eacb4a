"""Reading tables as people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from genuslab.errors import UserError
from genuslab.files.limits import LINE_CHARACTERS, shown
from genuslab.files.text import Text, lines, read_sheets, start_of

SEPARATORS = "\t;,|"
MOST_ROWS_ABOVE_HEADER = 30

_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')

# A whole book may stand in one cell.
csv.field_size_limit(LINE_CHARACTERS)


def column_name(cell: str) -> str:
    """A header's cell as columns are named here: "Doc ID" is doc_id."""
    return re.sub(r"[\s-]+", "_", cell.strip().strip('"').strip().lower())


def read_rows(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its line number, as cells by lower-case column name."""
    return sheet_rows(path, read_sheets(path), required)


def sheet_rows(
    name: object, sheets: Mapping[str, Text], required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows of the one sheet that has the required columns. `name` is for messages."""
    fitting = [title for title, text in sheets.items() if find_header(text, required)]
    if len(fitting) > 1:
        raise UserError(
            f'{name}: the sheets "{fitting[0]}" and "{fitting[1]}" both have a column '
            f'"{required[0]}". Save each as a file of its own, or hide all but one.'
        )
    return _rows(name, sheets[(fitting or list(sheets))[0]], required)


def first_line(text: Text) -> str:
    """The first line that is not empty, cut short for a message."""
    return shown(next(filter(None, map(str.strip, lines(text))), ""))


def _rows(
    path: object, text: Text, required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    if not first_line(text):
        return
    if not (header := find_header(text, required)):
        names, first = " and ".join(f'"{column}"' for column in required), first_line(text)
        raise UserError(f"{path} needs a header row with {names}, but it starts with {first!r}.")
    header_line, separator = header
    rows = _split_rows(path, text, header_line, separator)
    columns = [column_name(cell) for cell in next(rows)[1]]
    for column, count in Counter(columns).items():
        if column and count > 1:
            raise UserError(f'{path}, line {header_line}: two columns are named "{shown(column)}".')
    if missing := [column for column in required if column not in columns]:
        raise UserError(
            f'{path}, line {header_line}: "{missing[0]}" is within the quotation marks of another '
            "column's name. Remove the quotation marks from the header."
        )
    needed = 1 + max(columns.index(column) for column in required)
    for line, cells in rows:
        if not any(map(str.strip, cells)):
            continue
        surplus = any(map(str.strip, cells[len(columns) :]))
        if surplus or len(cells) < needed:
            raise UserError(
                f"{path}, line {line}: {len(cells)} cells, but the header has {len(columns)}. "
                f"Look for a missing cell, or for a line break or {separator!r} inside one."
            )
        cells += [""] * (len(columns) - len(cells))
        row = {name: cell.strip() for name, cell in zip(columns, cells, strict=False) if name}
        # Files joined with `cat` repeat their header.
        if any(cell.lower() != name for name, cell in row.items()):
            yield line, row


def find_header(text: Text, required: Sequence[str]) -> tuple[int, str] | None:
    """The line that names the required columns, and the separator that it uses."""
    for number, line in enumerate(islice(lines(start_of(text)), MOST_ROWS_ABOVE_HEADER), start=1):
        # Splitting is slow where a line is a whole book.
        if not all(column.partition("_")[0] in line.lower() for column in required):
            continue
        for separator in SEPARATORS:
            if {column_name(cell) for cell in line.split(separator)}.issuperset(required):
                return number, separator
    return None


def _split_rows(
    path: object, text: Text, header_line: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """The header and the rows below it, each with its first line."""

    def body() -> Iterator[str]:
        return islice(lines(text), header_line - 1, None)

    if separator == "\t" and not next(body()).startswith('"') and not _is_quoted(body()):
        for number, line in enumerate(body(), start=header_line):
            yield number, [unquote(cell) for cell in line.rstrip("\r\n").split("\t")]
        return
    reader = csv.reader(body(), delimiter=separator, skipinitialspace=True, strict=True)
    start = header_line
    try:
        for cells in reader:
            yield start, cells
            start = header_line + reader.line_num
    except csv.Error as error:
        raise UserError(
            f"{path}, line {start}: a cell opens with a quotation mark that does not close it "
            f'({error}). Quote the whole cell and double each " inside it.'
        ) from None


def _is_quoted(body: Iterator[str]) -> bool:
    """Whether a tab-separated table is quoted as CSV is. If not, `"` is an ordinary character.

    It is, if it can be read so without a cell swallowing a row, and quotes as programs do: every
    cell with a quotation mark in it.
    """
    tabs = next(body).count("\t")
    has_quoted = has_bare = has_broken = False
    for line in body:
        if '"' not in line:
            continue
        reader = csv.reader(chain([line], body), delimiter="\t", strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            return False
        if reader.line_num > 1:
            if any("\n" in cell and cell.count("\t") >= tabs > 0 for cell in cells):
                return False
            has_broken = True
        marked = [cell for cell in line.split("\t") if '"' in cell]
        has_quoted |= any(cell.startswith('"') for cell in marked)
        has_bare |= any(not cell.startswith('"') and cell.strip() in cells for cell in marked)
    return has_broken or (has_quoted and not has_bare)


def unquote(cell: str) -> str:
    """A cell without the quoting that a spreadsheet gives to one with quotation marks in it."""
    if cell.startswith('"') and '""' in cell and _QUOTED_CELL.fullmatch(cell):
        return cell[1:-1].replace('""', '"')
    return cell
