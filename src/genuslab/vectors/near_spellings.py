"""The words of a large vocabulary that are spelt most like a given one."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

SHORTLIST = 300
LEAST_LIKENESS = 0.6


def near_spellings(word: str, words: Sequence[str], n: int = 5) -> list[str]:
    """The nearest first, and of equally near ones the earlier. Letter case makes no difference.

    difflib is slow, so it ranks only those that share the most pairs of letters with the word.
    """
    own, pairs = _letter_pairs([word]), _letter_pairs(words)
    starts = np.flatnonzero(pairs >> 32 == 0)[: len(words)]
    shared = np.add.reduceat(np.isin(pairs, own, kind="sort"), starts, dtype=np.int64)
    overlap = np.minimum(shared, len(own)) / (np.diff(starts, append=len(pairs)) + len(own))
    matcher = SequenceMatcher(b=word.casefold())
    likeness = {}
    for row in sorted(np.argsort(-overlap, kind="stable")[:SHORTLIST].tolist()):
        matcher.set_seq1(words[row].casefold())
        likeness[words[row]] = matcher.ratio()
    nearest = sorted(likeness, key=lambda other: -likeness[other])[:n]
    return [other for other in nearest if likeness[other] >= LEAST_LIKENESS]


def _letter_pairs(words: Sequence[str]) -> NDArray[np.int64]:
    """Each pair as one number. The letter 0 stands before and after every word."""
    text = "\0".join(["", *(word.replace("\0", " ") for word in words), ""]).casefold()
    letters = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").astype(np.int64)
    return letters[:-1] << 32 | letters[1:]
