"""Workbooks as tab-separated text, so that they are read as any other table."""

import csv
import io
import unicodedata

from genuslab.errors import UserError

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


def sheets(content: bytes, name: object) -> dict[str, str]:
    """The visible sheets that hold something. Line n of each text is row n of its sheet."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    texts = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = cells.to_python(skip_empty_area=False)
                text = io.StringIO()
                writer = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL)
                writer.writerows(map(_cell, row) for row in rows)
                texts[sheet.name] = unicodedata.normalize("NFC", text.getvalue())
    except CalamineError as error:
        raise UserError(
            f"{name} cannot be read as a workbook: {error}. Save it again, as .xlsx and without "
            "a password."
        ) from None
    return {title: text for title, text in texts.items() if text.strip('"\t\r\n')}


def _cell(value: object) -> str:
    # A workbook keeps 1545 as 1545.0.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return " ".join(str(value).splitlines())
