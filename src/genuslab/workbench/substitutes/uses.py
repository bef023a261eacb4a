"""What the models of substitutes take and give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Protocol

from genuslab.vectors.bert_pieces import Span

WORD_CLASSES = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}

Scored = list[tuple[str, float]]


@dataclass(frozen=True)
class Use:
    """A word in its context: `text[start:end]` of the span."""

    text: str
    span: Span
    candidates: Sequence[str] = ()
    lemma: str = ""
    """Where it is known. Otherwise the model finds it, like the part of speech."""
    part_of_speech: str = ""
    """One of WORD_CLASSES."""

    @property
    def form(self) -> str:
        return self.text[slice(*self.span)]


@dataclass(frozen=True)
class Substitutes:
    """Words with their scores, the best first."""

    proposed: Scored
    ranked: Scored
    """The use's candidates. One that the model cannot score comes last, with NaN."""
    note: str = ""
    """Why the result is empty, or owes nothing to the context."""
    known: bool = True
    """Whether the model has the word."""


class Model(Protocol):
    def substitutes(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        """For each use its candidates ranked, and up to n proposals."""

    def without_context(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        """The same for the word alone."""


def best_first(words: Iterable[str], scores: Iterable[float]) -> Scored:
    scored = zip(words, map(float, scores), strict=True)
    return sorted(scored, key=lambda pair: (True, 0) if isnan(pair[1]) else (False, -pair[1]))
