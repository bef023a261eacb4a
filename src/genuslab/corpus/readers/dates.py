"""Years, from cells, file names and the dates that editors write."""

import re

from genuslab.errors import UserError
from genuslab.files.limits import shown

# A text that cannot be placed within so many years is undated.
WIDEST_RANGE = 50

_NO_YEAR = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?", "o.j.", "o. j."}
_NUMBER = re.compile(r"'?(?:([12])[.,' \xa0\u202f]?(\d{3})|()(\d{3}))(?:[.,]0{1,2})?")
_YEAR = re.compile(r"(?<!\d)(?:1\d{3}|20\d\d)(?!\d)")
_COMPACT_DATE = re.compile(r"(1\d{3}|20\d\d)[01]\d[0-3]\d")
_SHORT_RANGE = re.compile(r"\d{4} ?[-–/] ?(?:1[3-9]|[2-9]\d)$")
_HALF_CENTURY = re.compile(r"(?<!\d)(\d\d?), ?([12])(?!\d)")


def years_in(date: str) -> list[int]:
    compact = _COMPACT_DATE.fullmatch(date.strip())
    return [int(compact[1])] if compact else [int(year) for year in _YEAR.findall(date)]


def year_in_name(stem: str) -> int | None:
    years = set(years_in(stem))
    return years.pop() if len(years) == 1 else None


def year_in_cell(cell: str, place: str) -> int | None:
    """The year in a number as spreadsheets format it, or in a date of any spelling."""
    if cell.lower() in _NO_YEAR:
        return None
    if number := _NUMBER.fullmatch(cell):
        return int("".join(number.groups("")))
    years = years_in(cell)
    if len(years) != 1 or _SHORT_RANGE.search(cell):
        raise UserError(
            f'{place}: "{shown(cell)}" is not one year. '
            "Write it like 1545, or leave the cell empty."
        )
    return years[0]


def middle(years: list[int]) -> int | None:
    if not years or max(years) - min(years) > WIDEST_RANGE:
        return None
    return (min(years) + max(years)) // 2


def year_of(date: str) -> int | None:
    """The year of an editor's date, or the middle of a range."""
    return middle(years_in(date))


def half_centuries(code: str) -> list[int]:
    """The years that bound the reference corpora's code: 1500 and 1550 for "16,1"."""
    starts = [(int(c) - 1) * 100 + (int(half) - 1) * 50 for c, half in _HALF_CENTURY.findall(code)]
    return [min(starts), max(starts) + 50] if starts else []
