"""The one rule by which a test's word finds its vector."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from genuslab.config.evaluation import Evaluation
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
        """The rows that count as this word. The first is its vector."""
        if word not in self._rows:
            written = self._vectors.index.get(word, len(self.words))
            if written < len(self.words) and not self._settings.ignore_case:
                rows = [written]
            else:
                rows = self._cases(word)
            self._rows[word] = [row for row in rows if self.matrix[row].any()]
        return self._rows[word]

    def is_rarer_case(self, word: str) -> bool:
        """Whether the word is taken as written although another letter case is more frequent."""
        return any(row > self._cases(word)[0] for row in self.rows(word)[:1])

    def answer_rows(self, words: Iterable[str]) -> list[int]:
        """The rows of words to be found in the vocabulary, where no composed vector is."""
        rows = []
        for word in words:
            rows += self.rows(word)
            if not self.rows(word):
                self.missing[word] = self._reason(word)
        return rows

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
        """A row of length 1 for each word. All must be known."""
        rows = [self.vector(word) for word in words]
        return unit_rows(np.array(rows, np.float32).reshape(len(rows), self.matrix.shape[1]))

    def _cases(self, word: str) -> list[int]:
        """The word's rows in any letter case."""
        first, later = self._by_folded
        folded = word.casefold()
        return [first[folded], *later.get(folded, [])] if folded in first else []

    @cached_property
    def _by_folded(self) -> tuple[dict[str, int], dict[str, list[int]]]:
        """Each word's first row and its later ones. A list for every word is slow to build."""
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
