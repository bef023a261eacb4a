"""Reading the files of test items, which have a few words a line, and lists of words."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from genuslab.corpus.targets import split_spellings
from genuslab.errors import UserError
from genuslab.files.tables import find_header, read_rows
from genuslab.files.text import lines, read_text

Row = tuple[int, list[str]]

# A comma may be a decimal mark, so it comes after the others.
_SEPARATORS = "\t;|:,"
_PADDING = ' \t\r\n\xa0;,"'
_COLUMN_NAME = re.compile(r"(?:word|wort|w|v)[ _.]?\d+|[a-e]|odd", re.IGNORECASE)


def content_lines(text: str) -> list[tuple[int, str]]:
    """Number the lines, and leave out empty ones and comments."""
    numbered = ((number, line.rstrip("\r\n")) for number, line in enumerate(lines(text), start=1))
    return [(n, line) for n, line in numbered if bare(line)[:1] not in ("", "#")]


def bare(line: str) -> str:
    """Strip a line of what a spreadsheet puts around a single cell."""
    return line.strip(_PADDING)


def read_cells(path: Path, fewest: int) -> list[Row]:
    """Read each line's number and cells. A line that starts with a colon is one cell.

    The separator is the one that gives the most lines `fewest` cells, or else the space.
    """
    numbered = content_lines(read_text(path))
    items = [line for _, line in numbered if not bare(line).startswith(":")]
    if not items:
        raise no_items(path)
    sample = items[:: 1 + len(items) // 100]
    fits = {each: sum(len(_cells(line, each)) >= fewest for line in sample) for each in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    separator = best if 2 * fits[best] >= len(sample) else " "
    return [(number, _cells(line, separator)) for number, line in numbered]


def _cells(line: str, separator: str) -> list[str]:
    if bare(line).startswith(":"):
        return [bare(line)]
    if separator == " ":
        return [cell.strip('"') for cell in bare(line).split()]
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def read_word_rows(path: Path, fewest: int) -> list[Row]:
    """Read the cells in the order of a header such as `word1 word2 odd` or `a b c d`."""
    rows, order = [], []
    for line, cells in read_cells(path, fewest):
        if len(cells) >= fewest and all(map(_COLUMN_NAME.fullmatch, cells)):
            keys = [(cell.lower() == "odd", len(cell), cell.lower()) for cell in cells]
            order = sorted(range(len(cells)), key=keys.__getitem__)
        else:
            rows.append((line, [cells[n] for n in order] if len(cells) == len(order) else cells))
    if all(cells[0].startswith(":") for _, cells in rows):
        raise no_items(path)
    return rows


def no_items(path: Path) -> UserError:
    return UserError(f"{path} holds no test items.")


def misfit(path: Path, row: Row, wanted: str) -> UserError:
    return UserError(
        f'{path}, line {row[0]}: "{" | ".join(row[1])[:80]}" is not {wanted}. Mend the line, or '
        "start it with # to leave it out."
    )


WordList = str | Path | Iterable[str]


def spellings_of(words: WordList) -> dict[str, list[str]]:
    """Give each word with all its spellings, from a file or from the words themselves."""
    if isinstance(words, str | Path):
        return read_word_list(Path(words))
    return {word: [word] for word in (unicodedata.normalize("NFC", each) for each in words)}


def read_word_list(path: Path) -> dict[str, list[str]]:
    """Read one word a line, or a table with a column `word` and perhaps one named `spellings`."""
    text = read_text(path)
    if find_header(text, ["word"]):
        rows = [(n, row["word"], row.get("spellings", "")) for n, row in read_rows(path, ["word"])]
    else:
        rows = [(number, bare(line), "") for number, line in content_lines(text)]
    words: dict[str, list[str]] = {}
    for line, word, others in rows:
        if word.startswith("#"):
            continue
        if not re.fullmatch(r"[^\s,;|]+", word):
            raise UserError(
                f'{path}, line {line}: "{word}" is not one word. Write one a line, or a table '
                'with a column "word".'
            )
        words.setdefault(word, [word]).extend(split_spellings(others))
    if not words:
        raise UserError(f"{path} lists no word.")
    return words
