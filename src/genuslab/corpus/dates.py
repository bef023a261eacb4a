"""Years, from cells, file names and the dates that editors write, and periods of years."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from genuslab.errors import UserError
from genuslab.files.limits import shown
from genuslab.files.workbooks import FORMATTED_AS_DATE

# A text that cannot be placed within so many years is undated.
WIDEST_RANGE = 50

_NO_YEAR = re.compile(
    r"|na|#?n/a|#nv|nan|nat|<na>|null|none|[-–?]|[os]\. ?[jad]\.|undatiert|unbekannt|unknown"
    r"|.*(?:jh|jahrhundert|century).*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"'?(?:([12])[.,' \xa0\u202f]?(\d{3})|()(\d{3}))(?:[.,]0{1,2})?")
# Not the decimals of a day as Excel counts it: 43831.1523.
_YEAR = re.compile(r"(?<!\d)(?<!\d{5}[.,])(?:1\d{3}|20\d\d)(?!\d)")
_COMPACT_DATE = re.compile(r"(1\d{3}|20\d\d)[01]\d[0-3]\d")
_SHORT_RANGE = re.compile(r"\d\d(\d\d) ?[-–/] ?(1[3-9]|[2-9]\d)$")
_HALF_CENTURY = re.compile(r"(?<!\d)(\d\d?), ?([12])(?!\d)")

_BOUND = (
    "vor|nach|bis|ab|seit|frühestens|spätestens|früher|später|ante|post|before|after|until|since"
)
_MONTH = r"(?:jan|feb|mär|apr|mai|ju[nl]|aug|sep|okt|nov|dez|oster|pfingst|weihn)[a-z]*\.?"
_BOUND_IN_CELL = re.compile(rf"\b(?:{_BOUND})\b", re.IGNORECASE)
_ONE_BOUND = re.compile(
    rf"(?:(?<![^\W_])(?:{_BOUND})|^[vn]\.|[<>≤≥]=?)"
    rf"(?:[ _\[-]|dem|jahre?|anfang|mitte|ende|ca\.|\d\d?\.|{_MONTH})*+\d{{4}}"
    r"|\d{4}(?: ?ff?\b| oder (?:früher|später|davor|danach)| ?[-–+]$)|^[-–] ?\d{4}",
    re.IGNORECASE,
)
_ERA = re.compile(
    r"\d{4}(?:er(?![a-z])|'?s\b| ?v\. ?Chr| ?BC)"
    # "um 1545" is an estimate of the year, but "um 1500" names the turn of a century.
    r"|(?:(?<![^\W_])(?:um|gegen|etwa|ca?|circa|zirka|around)\.?|~)[ _-]?\d\d[05]0",
    re.IGNORECASE,
)
_SERIAL_NUMBER = re.compile(
    r"(?:(?<![a-z])(?:nr|no|nummer|id|doc|dok|ms|hs|cod|img|scan|seite|page)\.?|#)[ _-]?\d+"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}",
    re.IGNORECASE,
)


def years_in(date: str) -> list[int]:
    """The years that a date names. An open date, such as "vor 1500", gives none."""
    if compact := _COMPACT_DATE.fullmatch(date.strip()):
        return [int(compact[1])]
    years = [int(year) for year in _YEAR.findall(date)]
    return [] if len(set(years)) == 1 and (_ONE_BOUND.search(date) or _ERA.search(date)) else years


def is_bound(date: str) -> bool:
    """Whether the date gives only the earliest or the latest year, as "vor 1500" and "1549-" do."""
    return len(_YEAR.findall(date)) == 1 and bool(_ONE_BOUND.search(date))


def year_in_name(stem: str) -> int | None:
    """The one year in a file's name, unless the name calls it a number, as in nr_1523."""
    years = set(years_in(_SERIAL_NUMBER.sub("_", stem).strip("-+")))
    return years.pop() if len(years) == 1 else None


def numbered_series(stems: Iterable[str]) -> set[str]:
    """Those names whose number is a serial one: brief_1523, if there is also brief_0999."""
    numbered = [
        (stem, (stem[: number.start()], stem[number.end() :]), number[0])
        for stem in stems
        for number in re.finditer(r"\d{3,}", stem)
    ]
    series = {rest for _, rest, number in numbered if not years_in(number)}
    return {stem for stem, rest, number in numbered if rest in series and years_in(number)}


def year_in_cell(cell: str, place: str, strict: bool = True) -> int | None:
    """The year in a number as spreadsheets format it, or in a date of any spelling.

    An open date has none. A cell that is not one year is refused if `strict`, and else read
    as an editor's date.
    """
    if number := _NUMBER.fullmatch(cell):
        return int("".join(number.groups("")))
    if FORMATTED_AS_DATE in cell:
        raise UserError(
            f"{place}: {shown(cell)} may be a day or a year. If it is a year, format the column "
            "as numbers. If it is a day, save the sheet as CSV."
        )
    written = _YEAR.findall(cell)
    if not written and _NO_YEAR.fullmatch(cell):
        return None
    if len(written) == 1 and (_BOUND_IN_CELL.search(cell) or not years_in(cell)):
        return None
    if strict and (len(years_in(cell)) != 1 or _SHORT_RANGE.search(cell)):
        raise UserError(
            f'{place}: "{shown(cell)}" is not one year. '
            "Write it like 1545, or leave the cell empty."
        )
    return year_of(cell)


def middle(years: list[int]) -> int | None:
    """The year in the middle of a range, unless the range is too wide."""
    if not years or max(years) - min(years) > WIDEST_RANGE:
        return None
    return (min(years) + max(years)) // 2


def year_of(date: str) -> int | None:
    """The year of an editor's date, or the middle of a range."""
    # 1500-49 may be a range, or a year and the number of an issue.
    short = _SHORT_RANGE.search(date)
    return None if short and int(short[2]) > int(short[1]) + 1 else middle(years_in(date))


def half_centuries(code: str) -> list[int]:
    """The years that bound the reference corpora's code: 1500 and 1550 for "16,1"."""
    starts = [(int(c) - 1) * 100 + (int(half) - 1) * 50 for c, half in _HALF_CENTURY.findall(code)]
    return [min(starts), max(starts) + 50] if starts else []


class Period(NamedTuple):
    """A span of years, with its first and its last year."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(*map(int, name.split("-")))
