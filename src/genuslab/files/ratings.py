"""A user's table that gives words a number."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from genuslab.errors import UserError
from genuslab.files.limits import shown
from genuslab.files.tables import MISSING, find_header, read_rows
from genuslab.files.text import read_text

CHANGE = [("word", "change"), ("lexeme", "lsc")]
STEREOTYPICALITY = [("noun", "stereotypicality"), ("role_noun", "stereotypicality")]

_TOTALS = ("total", "sum", "summe", "gesamt", "ergebnis")
_NUMBER = re.compile(r"[+-]?(?:\d{1,99}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?")


def read_ratings(path: Path, layouts: Sequence[tuple[str, str]]) -> dict[str, float]:
    """Each word's number. `layouts` are the names that the two columns may have."""
    text = read_text(path)
    word, value = next((each for each in layouts if find_header(text, each)), layouts[0])
    ratings: dict[str, float] = {}
    for line, row in read_rows(path, [word, value]):
        cell = row[value].replace("−", "-").removeprefix("'")
        if cell in MISSING or not cell:
            continue
        if not row[word] or not _NUMBER.fullmatch(cell):
            raise UserError(
                f'{path}, line {line}: "{shown(row[word])}", "{shown(row[value])}" is not a word '
                "and a number."
            )
        number = float(cell.replace(",", "."))
        if row[word].lower() in _TOTALS and math.isclose(number, sum(ratings.values())):
            continue
        if ratings.setdefault(row[word], number) != number:
            raise UserError(f'{path}, line {line}: "{row[word]}" already has another rating.')
    if not ratings:
        raise UserError(f"{path} has no ratings.")
    return ratings
