"""Workbooks as tab-separated text, so that they are read as any other table."""

import csv
import datetime
import io
import lzma
import re
import zipfile
import zlib
from typing import IO, Any

from lxml import etree

from genuslab.errors import UserError
from genuslab.files import limits

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# It stands for a line break within a cell, so that line n of the text stays row n.
CELL_BREAK = "\u2028"

# Typed into a column of dates, the year 1780 becomes day 1780 of the workbook's calendar.
FORMATTED_AS_DATE = "formatted as a date"
_YEARS = range(100, 2100)

# Not <c r="A1" s="3"/>, which has a colour and no value.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c r=["']([A-Z]{1,3})(\d{1,7})["'][^<>]*+(?<!/)>""")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError)


def sheets(content: bytes, name: object) -> dict[str, str]:
    """The visible sheets that hold something. Line n of each text is row n of its sheet."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    texts = {}
    try:
        day_zero = datetime.date(1899, 12, 30)
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                _check_parts(archive, len(content), name)
                if _counts_from_1904(archive):
                    day_zero = datetime.date(1904, 1, 1)
        elif content.startswith(b"\xd0\xcf\x11\xe0"):
            _check_xls(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                texts[sheet.name] = _text(cells, name, day_zero)
    except UserError:
        raise
    except (CalamineError, ValueError, etree.XMLSyntaxError, *_ZIP_ERRORS) as error:
        raise UserError(
            f"{name} cannot be read as a workbook: {error}. Save it again, as .xlsx and without "
            "a password."
        ) from None
    return {title: text for title, text in texts.items() if text.strip('"\t\r\n')} or {"": ""}


def _counts_from_1904(archive: zipfile.ZipFile) -> bool:
    """Whether its days are counted from 1904, as on an old Mac."""
    part = "xl/workbook.xml"
    return part in archive.namelist() and bool(re.search(rb"date1904=.[1t]", archive.read(part)))


def _check_parts(archive: zipfile.ZipFile, size: int, name: object) -> None:
    """Measure it before calamine does, which takes memory for each cell up to the farthest one."""
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    limits.check_members(name, len(parts))
    limits.check_expansion(name, size, unpacked)
    limits.check_held(name, "it unpacks to {} bytes", unpacked)
    for part in parts:
        if "worksheets/" in part.filename:
            with archive.open(part) as sheet:
                _check_cells(name, *_extent(sheet))
        elif part.filename == "content.xml":
            with archive.open(part) as sheets:
                _check_open_document(sheets, name)


def _check_xls(content: bytes, name: object) -> None:
    """calamine loads all sheets of an .xls file at once. xlrd can do without the empty cells."""
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=content, ragged_rows=True, logfile=io.StringIO())
    except Exception as error:  # it fails in many ways on a damaged file
        raise ValueError(error) from None
    cells = 0
    for sheet in book.sheets():
        _check_cells(name, sheet.nrows, sheet.ncols, cells)
        cells += sheet.nrows * sheet.ncols


def _check_open_document(content: IO[bytes], name: object) -> None:
    """An .ods file says how often a row, a cell or a space repeats. All sheets load at once."""
    cells = characters = row = column = last_row = last_column = in_row = 0
    for _, element in etree.iterparse(
        content, resolve_entities=False, huge_tree=True, recover=True
    ):
        tag = _local(element.tag)
        attributes = {_local(key): value for key, value in element.items()}
        repeats = (attributes.get(f"number-{each}-repeated") for each in ("rows", "columns"))
        times = int(next(filter(None, repeats), 1))
        if tag == "s":
            characters += int(attributes.get("c", 1))
        elif tag.endswith("table-cell"):
            column += times
            if len(element) or attributes.keys() & {"value-type", "formula"}:
                last_column = max(last_column, column)
                in_row += times * (1 + sum(map(len, element.itertext())))
        elif tag == "table-row":
            row, characters = row + times, characters + times * in_row
            last_row, column, in_row = row if in_row else last_row, 0, 0
            _check_cells(name, last_row, last_column, cells)
            limits.check_held(name, "its cells have {} characters", characters)
            element.clear()
        elif tag == "table":
            cells += last_row * last_column
            row = last_row = last_column = 0


def _local(name: object) -> str:
    return re.sub(".*[}:]", "", str(name))


def _extent(sheet: IO[bytes]) -> tuple[int, int]:
    """The last filled row and column in the XML of an .xlsx sheet."""
    rows, columns, end = 0, {b""}, b""
    while chunk := sheet.read(2**20):
        cells = _FILLED_CELL.findall(end + chunk)
        rows = max(rows, max((int(row) for _, row in cells), default=0))
        columns.update(column for column, _ in cells)
        end = chunk[-200:]
    last = max(columns, key=lambda letters: (len(letters), letters))
    return rows, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))


def _check_cells(name: object, rows: int, columns: int, of_others: int = 0) -> None:
    if rows * columns + of_others > limits.SHEET_CELLS:
        raise limits.past_limit(
            name,
            f"a sheet reaches to row {rows:,} and column {columns:,}, which makes {{}} cells",
            rows * columns + of_others,
            limits.SHEET_CELLS,
            "Delete any stray cell far from the table (Ctrl+End goes there), or save it as CSV.",
        )


def _text(cells: Any, name: object, day_zero: datetime.date) -> str:
    if cells.end:
        _check_cells(name, cells.end[0] + 1, cells.end[1] + 1)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL)
    for row in cells.to_python(skip_empty_area=False):
        writer.writerow([_cell(each, day_zero) for each in row] if row.count("") < len(row) else [])
    return text.getvalue()


def _cell(value: object, day_zero: datetime.date) -> str:
    if type(value) is datetime.date and (number := (value - day_zero).days) in _YEARS:
        return f"{value} ({number} {FORMATTED_AS_DATE})"
    # A workbook keeps 1545 as 1545.0.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return re.sub(r"\r\n?|\n", CELL_BREAK, str(value).strip())
