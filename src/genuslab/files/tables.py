"""Reading tables as people save them."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path

from genuslab.errors import UserError
from genuslab.files.limits import LINE_CHARACTERS, shown
from genuslab.files.text import Text, lines, read_sheets, start_of

SEPARATORS = "\t;,|"
MOST_ROWS_ABOVE_HEADER = 30
# How R, pandas and Excel write that a cell has no value.
MISSING = ("NA", "<NA>", "NaN", "nan", "#N/A", "#NV")

_LONGEST_NAME = 100
# Past this, it is more likely that the rows below have lost their tabs.
_LONGEST_BROKEN_CELL = 100_000

# R's write.table puts spaces between cells, unless it is told otherwise.
_SPACED_HEADER = re.compile(r'"[^"\t;,|]*"(?: "[^"]*")+\s*')
_GAP = re.compile(r"[\s-]+")
_DOUBLED_QUOTE = re.compile(r'""\w|[\w.!?]""')
_ROW_NAME = re.compile(r'"\d+"([\t;, ])')
_PROSE = re.compile(r"[.!?,]$| \S+ ")
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')

# A whole book may stand in one cell.
csv.field_size_limit(LINE_CHARACTERS)


def column_name(cell: str) -> str:
    """A header's cell as columns are named here: "Doc ID" is doc_id."""
    return _GAP.sub("_", cell.strip().strip('\ufeff"').strip().lower())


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
        listed, first = " and ".join(f'"{column}"' for column in required), first_line(text)
        raise UserError(f"{path} needs a header row with {listed}, but it starts with {first!r}.")
    header_line, separator = header
    rows = _split_rows(path, text, header_line, separator, required[0])
    columns = [column_name(cell) for cell in next(rows)[1]]
    for column, count in Counter(columns).items():
        if column and count > 1:
            raise UserError(f'{path}, line {header_line}: two columns are named "{shown(column)}".')
    if missing := [column for column in required if column not in columns]:
        raise UserError(
            f'{path}, line {header_line}: "{missing[0]}" is within the quotation marks of another '
            "column's name. Remove the quotation marks from the header."
        )
    needed, header_names = 1 + max(map(columns.index, required)), sorted(columns)
    width = len(columns)
    for line, cells in rows:
        cells = list(map(str.strip, cells))
        if not any(cells):
            continue
        # Files joined with `cat` repeat their header, and not always in the same order.
        may_be_header = len(cells) == width and len(cells[needed - 1]) <= _LONGEST_NAME
        if may_be_header and column_name(cells[needed - 1]) in columns:
            names = list(map(column_name, cells))
            if sorted(names) == header_names:
                columns, needed = names, 1 + max(map(names.index, required))
                continue
        if len(cells) < needed or any(cells[width:]):
            raise UserError(
                f"{path}, line {line}: {len(cells)} cells, but the header has {width}. "
                f"Look for a missing cell, or for a line break or {separator!r} inside one."
            )
        row = dict(zip_longest(columns, cells[:width], fillvalue=""))
        row.pop("", None)
        yield line, row


def find_header(text: Text, required: Sequence[str]) -> tuple[int, str] | None:
    """The line that names the required columns, and the separator that it uses."""
    words = [column.partition("_")[0] for column in required]
    for number, line in enumerate(_first_lines(start_of(text)), start=1):
        # Splitting is slow where a line is a whole book.
        if words[0] not in line or not all(word in line for word in words):
            continue
        for separator in ['" "'] if _SPACED_HEADER.fullmatch(line) else SEPARATORS:
            if {column_name(cell) for cell in line.split(separator)}.issuperset(required):
                return number, separator.strip('"')
    return None


@lru_cache(1)
def _first_lines(start: str) -> list[str]:
    """The lines that may be the header, in lower case. Each file is asked for many columns."""
    return [line.lower() for line in islice(lines(start), MOST_ROWS_ABOVE_HEADER)]


def _split_rows(
    path: object, text: Text, header_line: int, separator: str, column: str
) -> Iterator[tuple[int, list[str]]]:
    """The header and the rows below it, each with its first line, and without R's row names."""

    def body() -> Iterator[str]:
        return islice(lines(text), header_line - 1, None)

    header, first = [*islice(body(), 2), ""][:2]
    source, is_quoted = body(), header.startswith('"')
    if is_quoted and separator not in header and (row_name := _ROW_NAME.match(first)):
        separator = row_name[1]
    if is_quoted:
        source = _without_escapes(body, separator)
    if is_quoted or separator != "\t" or _is_quoted(body()):
        rows = _csv_rows(path, source, header_line, separator)
    else:
        rows = _with_broken_cells_joined(_literal_rows(path, source, header_line), column)
    start = list(islice(rows, 2))
    names, cells = start[0][1], start[-1][1]
    # write.table gives the row names no cell in the header.
    by_r = first.startswith('"') if is_quoted else first.startswith("1\t")
    if not by_r or len(cells) != len(names) + 1 or first.rstrip("\r\n").endswith(separator):
        yield from chain(start, rows)
        return
    yield start[0]
    for line, cells in chain(start[1:], rows):
        if len(cells) <= len(names) and cells != names and any(cells):
            raise UserError(
                f"{path}, line {start[1][0]}: {len(names) + 1} cells, but the header and line "
                f"{line} have fewer. Look for {separator!r} inside a cell."
            )
        yield line, cells if cells == names else cells[1:]


def _without_escapes(body: Callable[[], Iterator[str]], separator: str) -> Iterator[str]:
    """R escapes a quotation mark by a backslash. That is undone if the table is no CSV with it."""

    @cache
    def is_escaped() -> bool:
        with suppress(UserError):
            deque(_csv_rows("", body(), 1, separator), 0)
            return False
        return True

    for line in body():
        yield line.replace('\\"', '""') if "\\" in line and is_escaped() else line


def _literal_rows(
    path: object, body: Iterator[str], header_line: int
) -> Iterator[tuple[int, list[str]]]:
    """The rows of a tab-separated table in which `"` is an ordinary character."""
    width = 0
    for number, line in enumerate(body, start=header_line):
        cells = line.rstrip("\r\n").split("\t")
        width = width or len(cells)
        if len(cells) < width and cells[-1].startswith('"') and cells[-1].count('"') % 2:
            raise _unclosed(path, number, "other cells are not quoted as this one is")
        yield number, list(map(unquote, cells)) if '"' in line else cells


def _with_broken_cells_joined(
    rows: Iterator[tuple[int, list[str]]], column: str
) -> Iterator[tuple[int, list[str]]]:
    """Join the lines of a cell under `column`, which readr's write_tsv leaves unquoted."""
    start, held = next(rows)
    names = list(map(column_name, held))
    for line, cells in rows:
        fits = len(held) + len(cells) - 1 <= len(names) > 1
        if fits and cells == [""]:
            continue
        if fits and names[len(held) - 1] == column and _goes_on(held, cells[0], len(names)):
            held[-1:] = [f"{held[-1]}\n{cells[0]}", *cells[1:]]
        else:
            yield start, held
            start, held = line, cells
    yield start, held


def _goes_on(row: list[str], following: str, width: int) -> bool:
    """Whether the next line's first cell is the rest of the row's last, and starts no new row."""
    if len(row[-1]) > _LONGEST_BROKEN_CELL or not _PROSE.search(following):
        return False
    # In a row that lacks cells, text cannot stand where the rows have an id or a year.
    if 1 < len(row) < width and not _PROSE.search(row[0]):
        return True
    return following[0].islower() and " " in row[-1] and row[-1][-1] not in '.!?…"“'


def _csv_rows(
    path: object, body: Iterator[str], header_line: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(body, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    start = header_line
    try:
        for cells in reader:
            yield start, cells
            start = header_line + reader.line_num
    except csv.Error as error:
        raise _unclosed(path, start, error) from None


def _unclosed(path: object, line: int, reason: object) -> UserError:
    return UserError(
        f"{path}, line {line}: a cell opens with a quotation mark that does not close it "
        f'({reason}). Quote the whole cell and double each " inside it.'
    )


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
    """A cell's text, if a program has doubled the quotation marks in it."""
    if '""' in cell and _QUOTED_CELL.fullmatch(cell):
        return cell[1:-1].replace('""', '"')
    # readr's write_tsv doubles them without quoting the cell.
    if '""' in cell and '"' not in cell.replace('""', "") and _DOUBLED_QUOTE.search(cell):
        return cell.replace('""', '"')
    return cell
