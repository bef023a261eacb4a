"""The words that a model gives vectors to, and the room that these may take."""

import numpy as np
from numpy.typing import NDArray

from genuslab.corpus.store import Sentences
from genuslab.errors import UserError

MAX_NUMBERS = 500_000_000


class Vocabulary:
    """Lists the `names` that reach min_count, commonest first. A word's place here is its row."""

    def __init__(self, names: list[str], counts: NDArray[np.int64], min_count: int) -> None:
        frequent = np.flatnonzero(counts >= min_count).tolist()
        # Ties go by spelling, since ids depend on what else a shard holds.
        frequent.sort(key=lambda word: (-counts[word], names[word]))
        self.words = [names[word] for word in frequent]
        self.rows = np.full(len(names), -1, np.int32)
        """For each of `names` its row, or -1."""
        self.rows[frequent] = np.arange(len(frequent))

    def __len__(self) -> int:
        return len(self.words)

    def select(self, sentences: Sentences) -> Sentences:
        """Turn the sentences' words into their rows, and leave out the rare words."""
        rows = self.rows[sentences.ids]
        return Sentences(rows, sentences.bounds).where(rows >= 0)


def check_size(words: int, dimensions: int) -> None:
    if words * dimensions > MAX_NUMBERS:
        raise UserError(
            f"{words:,} words with {dimensions:,} dimensions are {words * dimensions:,} numbers. "
            f"The limit is {MAX_NUMBERS:,}, or {4 * MAX_NUMBERS / 1e9:g} GB. "
            f"Lower dimensions to {MAX_NUMBERS // words:,}, or raise min_count."
        )
