"""Tables with a paragraph a row. Rows with one `doc_id` are a document; without one, each is."""

import re
from collections.abc import Iterator
from pathlib import Path

from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.errors import UserError
from genuslab.tables import read_rows
from genuslab.text_files import without_compression

_NO_YEAR = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?", "o.j.", "o. j."}
_NUMBER = re.compile(r"'?(?:([12])[.,' \xa0\u202f]?(\d{3})|()(\d{3}))(?:[.,]0{1,2})?")
_YEAR_IN_DATE = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_SHORT_RANGE = re.compile(r"\d{4} ?[-–/] ?(?:1[3-9]|[2-9]\d)$")


def read(path: Path) -> Iterator[Paragraph]:
    stem = without_compression(path).stem
    document, cells = None, {}
    for line, row in read_rows(path, required=["text"]):
        text = clean(row.pop("text"))
        if document is None or row != cells or not row.get("doc_id"):
            cells = dict(row)
            if document and "doc_id" in row and not row["doc_id"]:
                raise UserError(f"{path}, line {line}: doc_id is empty. Fill it in on every row.")
            document = Document(
                doc_id=clean(row.pop("doc_id", "")) or f"{stem}:{line}",
                year=_year(row.pop("year", ""), f"{path}, line {line}"),
                title=clean(row.pop("title", "")),
                metadata={name: clean(cell) for name, cell in row.items()},
            )
        yield Paragraph(document, text)


def _year(cell: str, place: str) -> int | None:
    """The year in a number as spreadsheets format it, or in a date of any spelling."""
    if cell.lower() in _NO_YEAR:
        return None
    if number := _NUMBER.fullmatch(cell):
        return int("".join(number.groups("")))
    years = _YEAR_IN_DATE.findall(cell)
    if len(years) != 1 or _SHORT_RANGE.search(cell):
        raise UserError(
            f'{place}: "{cell}" is not one year. Write it like 1545, or leave the cell empty.'
        )
    return int(years[0])
