"""The test of analogies, whose questions say that a is to b as c is to d."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genuslab.config.workbench import Evaluation
from genuslab.vectors.word_vectors import Vectors, unit_rows
from genuslab.workbench.item_files import misfit, read_word_rows
from genuslab.workbench.scoring import (
    WHOLE_FILE,
    Matcher,
    answer_ranks,
    mean_score,
    score_table,
)


def analogies(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """Count how often d is the word nearest to b - a + c, those three left out.

    Args:
        vectors: The word vectors to test.
        path: A file with the words a, b, c and d in each line. A line ": name" opens a section.
        options: `ignore_case`, `compose` and `most_frequent`, and `top` (5).

    Returns:
        A table of `test section measure value items coverage note`.
        Each section has its `accuracy`, and how often d is among the `top` nearest words.
    """
    settings = Evaluation.of(options)
    matcher = Matcher(vectors, settings)
    questions = read_questions(Path(path))
    known = set(matcher.known({word for _, words in questions for word in words[:3]}))
    answers = {d: matcher.answer_rows([d]) for d in {words[3] for _, words in questions}}
    covered = [
        (section, words)
        for section, words in questions
        if answers[words[3]] and known.issuperset(words[:3])
    ]
    a, b, c = (matcher.directions(words[place] for _, words in covered) for place in range(3))
    ranks = answer_ranks(
        b - a + c,
        matcher.as_answers(unit_rows(matcher.matrix)),
        [answers[words[3]] for _, words in covered],
        [[row for word in words[:3] for row in matcher.rows(word)] for _, words in covered],
        settings.top,
    )
    sections = np.array([section for section, _ in covered], object)
    parts = [(WHOLE_FILE, ranks, len(questions))] + [
        (section, ranks[sections == section], total)
        for section, total in Counter(section for section, _ in questions).items()
        if section
    ]
    scores = [
        mean_score(section, "accuracy" if n == 1 else f"accuracy_at_{n}", own <= n, total)
        for section, own, total in parts
        for n in sorted({1, settings.top})
    ]
    return score_table(path, scores, matcher.missing)


def read_questions(path: Path) -> list[tuple[str, list[str]]]:
    """Read each question's section, which a line with a colon opens, and its four words."""
    section, questions = "", []
    for line, cells in read_word_rows(path, 4):
        if cells[0].startswith(":"):
            section = cells[0].lstrip(": \t")
        elif len(cells) == 4 and all(cells):
            questions.append((section, cells))
        else:
            raise misfit(path, (line, cells), "four words")
    return questions
