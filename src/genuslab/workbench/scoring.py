"""What all tests share: how a word finds its vector, how answers rank, and the table of scores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from genuslab.config.workbench import Evaluation
from genuslab.vectors.word_vectors import Matrix, Vectors, unit_rows


class Matcher:
    """Takes a word as written, or else in its most frequent letter case, with ß as ss.

    Vectors list their words by falling frequency. A composed vector is used only if asked for,
    since it would give fastText other items than the models that it is compared with.
    """

    def __init__(self, vectors: Vectors, settings: Evaluation) -> None:
        self._vectors, self._settings = vectors, settings
        self.words = vectors.words[: settings.most_frequent]
        self.matrix = vectors.matrix[: settings.most_frequent]
        self.missing: dict[str, str] = {}
        """Why each word that was asked for in vain has no vector."""
        self._rows: dict[str, list[int]] = {}

    def rows(self, word: str) -> list[int]:
        """List the rows that count as this word. The first is its vector."""
        if word not in self._rows:
            written = self._vectors.index.get(word, len(self.words))
            if written < len(self.words) and not self._settings.ignore_case:
                rows = [written]
            else:
                rows = self._cases(word)
            self._rows[word] = [row for row in rows if self.matrix[row].any()]
        return self._rows[word]

    def is_rarer_case(self, word: str) -> bool:
        """Say whether the word is taken as written, though another case is more frequent."""
        return any(row > self._cases(word)[0] for row in self.rows(word)[:1])

    def answer_rows(self, words: Iterable[str]) -> list[int]:
        """List the rows of words that are answers, which a composed vector cannot be."""
        rows = []
        for word in words:
            rows += self.rows(word)
            if not self.rows(word):
                self.missing[word] = self._reason(word)
        return rows

    def as_answers(self, units: Matrix) -> Matrix:
        """Blank the rows that may be no answer, in place. NaN loses every comparison."""
        units[~self._vectors.eligible[: len(units)]] = np.nan
        return units

    def vector(self, word: str) -> Matrix | None:
        if rows := self.rows(word):
            return np.asarray(self.matrix[rows[0]])
        composed = self._composed(word) if self._settings.compose else None
        if composed is None:
            self.missing[word] = self._reason(word)
        return composed

    def known(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if self.vector(word) is not None]

    def covers(self, words: list[str]) -> bool:
        return len(self.known(words)) == len(words)

    def directions(self, words: Iterable[str]) -> Matrix:
        """Give each word's vector at length 1. All words must be known."""
        rows = [self.vector(word) for word in words]
        return unit_rows(np.array(rows, np.float32).reshape(len(rows), self.matrix.shape[1]))

    def _cases(self, word: str) -> list[int]:
        """List the word's rows in any letter case."""
        first, later = self._by_folded
        folded = word.casefold()
        return [first[folded], *later.get(folded, [])] if folded in first else []

    @cached_property
    def _by_folded(self) -> tuple[dict[str, int], dict[str, list[int]]]:
        """Index each word's first row and its later ones. A list for every word would be slow."""
        first: dict[str, int] = {}
        later = defaultdict(list)
        for row, word in enumerate(map(str.casefold, self.words)):
            if first.setdefault(word, row) != row:
                later[word].append(row)
        return first, later

    def _composed(self, word: str) -> Matrix | None:
        vector = None if " " in word else self._vectors.get(word)
        return vector if word not in self._vectors and vector is not None and vector.any() else None

    def _reason(self, word: str) -> str:
        if self._cases(word):
            return "its vector is all zeros"
        if word in self._vectors:
            return f"not among the {len(self.words):,} most frequent words"
        if " " in word:
            return "more than one word"
        if self._vectors.subwords:
            return "not in the vocabulary, so it could only have a composed vector"
        return "not in the vocabulary"


WHOLE_FILE = "all"


class Score(NamedTuple):
    section: str
    measure: str
    value: float
    items: int
    """So many items were scored."""
    coverage: float
    """This is the share of all items that were scored."""
    note: str = ""


def score_table(path: str | Path, scores: Iterable[Score], missing: dict[str, str]) -> pd.DataFrame:
    """Make a test's table. Its attrs["missing"] has the words without a vector, and why."""
    table = pd.DataFrame(scores)
    table.insert(0, "test", Path(path).name)
    table.attrs["missing"] = dict(sorted(missing.items()))
    return table


def mean_score(section: str, measure: str, marks: ArrayLike, total: int) -> Score:
    """Average the `marks` of the items that have vectors, out of `total` items."""
    marks = np.asarray(marks, np.float64)
    if not len(marks):
        return Score(section, measure, np.nan, 0, 0.0, "no item has vectors for all its words")
    return Score(section, measure, float(marks.mean()), len(marks), len(marks) / total)


def choice_scores(choices: Sequence[ArrayLike], total: int) -> list[Score]:
    """Each item has a number for each choice. The right choice is first, and should be highest.

    A tie earns what a guess among the tied would, so that the order of choices does not count.
    """
    best = [np.isclose(each, np.max(each), rtol=0, atol=1e-6) for each in choices]
    return [
        mean_score(WHOLE_FILE, "accuracy", [each[0] / each.sum() for each in best], total),
        mean_score(WHOLE_FILE, "chance", [1 / len(each) for each in best], total),
    ]


# A tile of products of this size stays in the processor's cache.
QUERIES, WORDS = 1024, 1024


def answer_ranks(
    queries: Matrix, units: Matrix, answers: list[list[int]], barred: list[list[int]], top: int
) -> NDArray[np.int64]:
    """Rank each query's best answer among the rows of `units`, by dot product.

    Barred rows are neither answers nor rivals. A tie counts against the answer, and any rank
    beyond `top` is given as top + 1.
    """
    ranks = np.empty(len(queries), np.int64)
    for first in range(0, len(queries), QUERIES):
        part = slice(first, first + QUERIES)
        ranks[part] = _ranks(queries[part], units, answers[part], barred[part], top)
    return ranks


def _ranks(
    queries: Matrix, units: Matrix, answers: list[list[int]], barred: list[list[int]], top: int
) -> NDArray[np.int64]:
    """Count the rivals that beat the answer, which needs no sorting."""
    to_beat = np.full(len(queries), -np.inf, np.float32)
    no_rivals = []
    for query, (right, left_out) in enumerate(zip(answers, barred, strict=True)):
        if allowed := [row for row in right if row not in left_out]:
            to_beat[query] = (units[allowed] @ queries[query]).max()
        no_rivals += [(query, row) for row in {*right, *left_out}]
    owners, rows = np.array(no_rivals).T
    ranks = np.where(np.isfinite(to_beat), 1, top + 1)
    for start in range(0, len(units), WORDS):
        # Most wrong answers are beaten often enough by the first, frequent words.
        still_open = ranks <= top
        beats = queries[still_open] @ units[start : start + WORDS].T >= to_beat[still_open, None]
        here = still_open[owners] & (rows >= start) & (rows < start + WORDS)
        beats[still_open.cumsum()[owners[here]] - 1, rows[here] - start] = False
        ranks[still_open] += beats.sum(axis=1, dtype=np.int16)
    return np.asarray(np.minimum(ranks, top + 1))
