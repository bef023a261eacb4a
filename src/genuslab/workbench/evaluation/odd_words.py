"""Which word does not fit the others?"""

from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.config.evaluation import Evaluation
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.evaluation.item_files import misfit, read_word_rows
from genuslab.workbench.evaluation.matching import Matcher
from genuslab.workbench.evaluation.scores import choice_scores, score_table


def odd_one_out(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """How often a line's last word is the one farthest from the mean of all its words."""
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
