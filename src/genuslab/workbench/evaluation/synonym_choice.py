"""Which of a few words means the same as a given one?"""

from pathlib import Path
from string import ascii_lowercase
from typing import Any

import pandas as pd

from genuslab.config.evaluation import Evaluation
from genuslab.files.tables import column_name
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.evaluation.item_files import Row, misfit, no_items, read_cells
from genuslab.workbench.evaluation.matching import Matcher
from genuslab.workbench.evaluation.scores import choice_scores, score_table
from genuslab.workbench.evaluation.thesaurus import (
    draw_questions,
    is_open_thesaurus,
    read_synonym_sets,
)

ANSWER_COLUMNS = {"answer", "correct", "synonym", "key", "solution"}
WORD_COLUMNS = {"word", "question", "target", "stem", "prompt"}
OTHER_COLUMNS = {"", "id", "pos", "note", "notes", "remark", "remarks", "comment", "comments"}


def synonyms(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """How often the synonym is the choice with the highest cosine."""
    settings, path = Evaluation.of(options), Path(path)
    matcher = Matcher(vectors, settings)
    if settings.thesaurus or is_open_thesaurus(path):
        questions = draw_questions(read_synonym_sets(path), matcher, settings)
    else:
        questions = read_choices(path)
    covered = (matcher.directions(each) for each in questions if matcher.covers(each) and each[2:])
    cosines = [units[1:] @ units[0] for units in covered]
    return score_table(path, choice_scores(cosines, len(questions)), matcher.missing)


def read_choices(path: Path) -> list[list[str]]:
    """Each question as its word, the synonym and the wrong choices."""
    rows, key = _by_header(read_cells(path, 3))
    if not rows:
        raise no_items(path)
    width = len(rows[0][1])
    for row in rows:
        if len(row[1]) != width or width < 3 or not all(row[1]):
            wanted = "a word and as many choices as in the first line (or use --thesaurus)"
            raise misfit(path, row, wanted)
    if key is None:
        key = width - 1 if all(_marked(cells[-1], cells[1:-1]) for _, cells in rows) else 1
    return [_question(path, row, key) for row in rows]


def _by_header(rows: list[Row]) -> tuple[list[Row], int | None]:
    """The questions with their word first, and the answer's place if a header names it."""
    header = rows[0][1]
    names = [column_name(cell) for cell in header]
    numbered = any(name[-1:].isdigit() and not name.isdigit() for name in names)
    if WORD_COLUMNS.isdisjoint(names) or (ANSWER_COLUMNS.isdisjoint(names) and not numbered):
        return rows, None
    kept = [place for place, name in enumerate(names) if name not in OTHER_COLUMNS]
    kept.sort(key=lambda place: names[place] not in WORD_COLUMNS)
    key = next((n for n, place in enumerate(kept) if names[place] in ANSWER_COLUMNS), None)
    return [
        (line, [cells[place] for place in kept if place < len(cells)] + cells[len(names) :])
        for line, cells in rows
        if cells != header
    ], key


def _marked(key: str, choices: list[str]) -> str | None:
    """The choice that a key names: by itself, its letter or its number."""
    letters = dict(zip(ascii_lowercase, choices, strict=False))
    numbers = {str(number): choice for number, choice in enumerate(choices, start=1)}
    return key if key in choices else (letters | numbers).get(key.lower())


def _question(path: Path, row: Row, key: int) -> list[str]:
    cells = row[1]
    choices = cells[1:key] + cells[key + 1 :]
    answer = _marked(cells[key], choices) or cells[key]
    wrong = [choice for choice in choices if choice != answer]
    # A letter or number that is left is a key out of range, or one that only some lines have.
    if not wrong or any(len(word) == 1 or word.isdigit() for word in [answer, *wrong]):
        raise misfit(path, row, "a word, its choices, and at most a key from a or 1 on")
    return [cells[0], answer, *wrong]
