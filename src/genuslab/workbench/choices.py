"""Multiple-choice tests: which word means the same as a given one, and which does not fit?"""

import re
from collections import defaultdict
from itertools import islice
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from genuslab.config.workbench import Evaluation
from genuslab.errors import UserError
from genuslab.files.tables import column_name
from genuslab.files.text import lines, read_text
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.item_files import (
    Row,
    bare,
    content_lines,
    misfit,
    no_items,
    read_cells,
    read_word_rows,
)
from genuslab.workbench.scoring import Matcher, choice_scores, score_table

_REMARK = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def is_open_thesaurus(path: Path) -> bool:
    return "# OpenThesaurus" in next(lines(read_text(path)), "")


def read_synonym_sets(path: Path) -> list[list[str]]:
    """Read the single words of each line that has two or more, without remarks in brackets."""
    sets = []
    for _, line in content_lines(read_text(path)):
        entries = map(bare, re.split(r"[;\t|]", _REMARK.sub("", line)))
        words = {entry.casefold(): entry for entry in entries if _WORD.fullmatch(entry)}
        if len(words) > 1:
            sets.append(sorted(words.values()))
    if not sets:
        raise UserError(f"{path} has no set of synonyms. Write one a line, with ; between words.")
    return sets


def draw_questions(
    sets: list[list[str]], matcher: Matcher, settings: Evaluation
) -> list[list[str]]:
    """Draw a question from each set: two of its words, then distractors if enough exist.

    The two words and the order of all words depend on the seed alone. Distractors are the next
    in that order that are in the vocabulary, so that models get the same questions as far as
    they know the same words. They share no set with the two words, and begin with a capital
    if the synonym does, or else German nouns would give themselves away.
    """
    random = np.random.default_rng(settings.seed)
    sets_of = defaultdict(set)
    for number, words in enumerate(sets):
        for word in words:
            sets_of[word.casefold()].add(number)
    order = random.permutation(sorted({word for words in sets for word in words})).tolist()
    known = [place for place, word in enumerate(order) if matcher.rows(word)]
    places = {
        capital: np.array([place for place in known if order[place][0].isupper() == capital])
        for capital in (False, True)
    }
    questions = []
    for words in sets:
        word, synonym = (words[place] for place in random.permutation(len(words))[:2])
        related = sets_of[word.casefold()] | sets_of[synonym.casefold()]
        pool = places[synonym[0].isupper()]
        start = int(pool.searchsorted(random.integers(len(order))))
        following = (order[pool[(start + step) % len(pool)]] for step in range(len(pool)))
        unrelated = (each for each in following if related.isdisjoint(sets_of[each.casefold()]))
        wrong = list(islice(unrelated, settings.distractors))
        questions.append([word, synonym, *(wrong if len(wrong) == settings.distractors else [])])
    return questions


ANSWER_COLUMNS = {"answer", "correct", "synonym", "key", "solution"}
WORD_COLUMNS = {"word", "question", "target", "stem", "prompt"}
OTHER_COLUMNS = {"", "id", "pos", "note", "notes", "remark", "remarks", "comment", "comments"}


def synonyms(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """Count how often a word's synonym is the choice with the highest cosine.

    Args:
        vectors: The word vectors to test.
        path: A file with a word and its choices in each line, or with sets of synonyms.
        options: `ignore_case`, `compose` and `most_frequent`. `thesaurus=True` draws
            questions from sets, with so many `distractors` (3) and by the `seed`.

    Returns:
        A table of `test section measure value items coverage note`.
        Its measures are `accuracy`, and `chance` for what guessing would reach.
    """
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
    """Read each question as its word, the synonym and the wrong choices."""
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
    """Put each question's word first, and find the answer's place if a header names it."""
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
    """Return the choice that a key names, be it by the word, its letter or its number."""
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


def odd_one_out(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """Count how often the odd word is the one farthest from the mean of its group.

    Args:
        vectors: The word vectors to test.
        path: A file with three or more words in each line, the odd one last.
        options: `ignore_case`, `compose` and `most_frequent`.

    Returns:
        A table of `test section measure value items coverage note`.
        Its measures are `accuracy`, and `chance` for what guessing would reach.
    """
    matcher = Matcher(vectors, Evaluation.of(options))
    groups = read_groups(Path(path))
    covered = [matcher.directions(words[::-1]) for words in groups if matcher.covers(words)]
    oddness = [-units @ units.mean(axis=0) for units in covered]
    return score_table(path, choice_scores(oddness, len(groups)), matcher.missing)


def read_groups(path: Path) -> list[list[str]]:
    groups = []
    for line, cells in read_word_rows(path, 3):
        if cells[0].startswith(":"):
            continue
        # Some files list all the words, and then the odd one again.
        words = [*(cell for cell in cells[:-1] if cell != cells[-1]), cells[-1]]
        if len(words) < 3 or not all(words):
            raise misfit(path, (line, cells), "three or more words, with the odd one last")
        groups.append(words)
    return groups
