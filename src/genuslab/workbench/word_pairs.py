"""Cosines against people's ratings of word pairs."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genuslab.config.workbench import Evaluation
from genuslab.errors import UserError
from genuslab.files.tables import column_name
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.item_files import Row, misfit, read_cells
from genuslab.workbench.scoring import WHOLE_FILE, Matcher, Score, score_table

FEWEST_PAIRS = 3
RATING_COLUMNS = ["simlex999", "score", "similarity", "rating", "human_(mean)", "mean", "gold"]

_WANTED = "two words and a rating"
_RATING = re.compile(r"-?\d*[.,]?\d+(?:[eE][+-]?\d\d?)?")
_WORD_COLUMN = re.compile(r"(?:word|wort|w)_?[12]")
_MEN_TAG = re.compile(r"-[nvj]$")


def similarity(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """Correlate the cosines of word pairs with people's ratings.

    Args:
        vectors: The word vectors to test.
        path: A file with two words and a rating in each line.
        options: `ignore_case`, `compose` and `most_frequent`, and the `column` of the ratings.

    Returns:
        A table of `test section measure value items coverage note`.
        Its measures are `spearman` and `pearson`, over the pairs that have vectors.
    """
    settings = Evaluation.of(options)
    matcher = Matcher(vectors, settings)
    pairs = read_pairs(Path(path), settings.column)
    covered = [(words, rating) for words, rating in pairs if matcher.covers(words)]
    ratings = [rating for _, rating in covered]
    cosines = [float(np.dot(*matcher.directions(words))) for words, _ in covered]
    note = ""
    if len(covered) < FEWEST_PAIRS:
        note = f"fewer than {FEWEST_PAIRS} pairs have vectors"
    elif len(set(ratings)) == 1 or len(set(cosines)) == 1:
        note = "the ratings or the cosines are all the same"
    remark = note or _case_remark(matcher, {word for words, _ in covered for word in words})
    # Importing scipy.stats would be half of the command's time.
    both = pd.DataFrame({"rating": ratings, "cosine": cosines})
    scores = []
    for measure in ("spearman", "pearson"):
        value = np.nan if note else both.corr(measure).loc["rating", "cosine"]
        scores.append(Score(WHOLE_FILE, measure, value, len(both), len(both) / len(pairs), remark))
    return score_table(path, scores, matcher.missing)


def _case_remark(matcher: Matcher, words: set[str]) -> str:
    """Warn if German in lower case finds rare words, such as "buch", where nouns are meant."""
    rarer = sum(map(matcher.is_rarer_case, words)) if all(map(str.islower, words)) else 0
    remark = f"no capitals, but {rarer} of the words are more frequent with one: see ignore_case"
    return remark if rarer else ""


def read_pairs(path: Path, column: str | None = None) -> list[tuple[list[str], float]]:
    """Read rated pairs. The words are in word1 and word2, or the first two columns of text."""
    header, rows = _split_header(path, read_cells(path, 3))
    width = max(len(cells) for _, cells in rows)
    # R writes no name above its row numbers.
    header = [""] * (width - len(header)) + header
    numeric = [place for place in range(width) if _holds_numbers(rows, place)]
    named = [place for place, name in enumerate(header) if _WORD_COLUMN.fullmatch(name)]
    words = [place for place in named or range(width) if place not in numeric][:2]
    # Numbers before the words only count the rows, unless the header says otherwise.
    ratings = [
        place
        for place in numeric
        if place > max(words, default=0) or header[place] in RATING_COLUMNS
    ]
    if len(words) < 2 or not ratings:
        raise misfit(path, rows[0], _WANTED)
    rating = _rating_column(path, header, ratings, column)
    pairs = []
    for line, cells in rows:
        if len(cells) <= max(rating, *words) or not all(cells[place] for place in words):
            raise misfit(path, (line, cells), _WANTED)
        # A further number may be the decimals of the rating, cut off at their comma.
        cut = rating + 1 not in numeric and "".join(cells[rating + 1 : rating + 2]).isdigit()
        if cut or not _RATING.fullmatch(cells[rating]):
            raise misfit(path, (line, cells), _WANTED)
        pairs.append(([cells[place] for place in words], float(cells[rating].replace(",", "."))))
    if all(_MEN_TAG.search(word) for pair, _ in pairs for word in pair):
        return [([_MEN_TAG.sub("", word) for word in pair], value) for pair, value in pairs]
    return pairs


def _split_header(path: Path, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Split off the header: the first row of three cells, if it has no rating, below any title."""
    first = next((n for n, (_, cells) in enumerate(rows) if len(cells) >= 3), None)
    if first is None:
        raise misfit(path, rows[0], _WANTED)
    cells = rows[first][1]
    names = [column_name(cell) for cell in cells]
    if any(map(_RATING.fullmatch, cells)) and not set(names[2:]) & set(RATING_COLUMNS):
        return [], rows
    if below := [row for row in rows[first + 1 :] if row[1] != cells]:
        return names, below
    raise misfit(path, rows[first], _WANTED)


def _holds_numbers(rows: list[Row], place: int) -> bool:
    numbers = sum(len(cells) > place and bool(_RATING.fullmatch(cells[place])) for _, cells in rows)
    return 2 * numbers >= len(rows)


def _rating_column(path: Path, header: list[str], numeric: list[int], column: str | None) -> int:
    by_name = {str(place + 1): place for place in numeric}
    by_name |= {header[place]: place for place in numeric if not header[place].isdigit()}
    for name in [column_name(column)] if column else RATING_COLUMNS:
        if name in by_name:
            return by_name[name]
    if len(numeric) == 1 and not column:
        return numeric[0]
    problem = f'no numbers in a column "{column}"' if column else "several columns of numbers"
    choices = ", ".join(f"{place + 1} {header[place]}".strip() for place in numeric)
    raise UserError(f"{path} has {problem}. Name the ratings' one with --column: {choices}.")
