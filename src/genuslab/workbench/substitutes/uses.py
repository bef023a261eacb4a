"""A word's use in a sentence, how a user marks it, and the substitutes that a model gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Protocol

from genuslab.corpus.paragraph import composed
from genuslab.errors import UserError
from genuslab.vectors.bert.pieces import Span

WORD_CLASSES = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}

Scored = list[tuple[str, float]]


@dataclass(frozen=True)
class Use:
    """A use is a word in its context. The word is `text[start:end]` of the span."""

    text: str
    span: Span
    candidates: Sequence[str] = ()
    lemma: str = ""
    """The lemma is empty if the model is to find it, and so is the part of speech."""
    part_of_speech: str = ""
    """The part of speech is one of WORD_CLASSES."""

    @property
    def form(self) -> str:
        return self.text[slice(*self.span)]


@dataclass(frozen=True)
class Substitutes:
    """Holds the words that could stand in one place, with their scores, the best first."""

    proposed: Scored
    ranked: Scored
    """The use's candidates. One that the model cannot score comes last, with NaN."""
    note: str = ""
    """Why the result is empty, or owes nothing to the context."""
    known: bool = True
    """Whether the model has the word."""


class SubstituteModel(Protocol):
    def substitutes(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        """Rank each use's candidates, and propose up to n further words."""

    def without_context(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        """Rank and propose words as `substitutes` does, but for the word without its context."""


def best_first(words: Iterable[str], scores: Iterable[float]) -> Scored:
    scored = zip(words, map(float, scores), strict=True)
    return sorted(scored, key=lambda pair: (True, 0) if isnan(pair[1]) else (False, -pair[1]))


# A mark opens before a word and closes after one, so the star of Lehrer*innen is neither.
_STARS = re.compile(r"(?<![\w*])\*+(\w[^\s*]*(?:\*\w[^\s*]*)*?)\*+(?![\w*])")
_BRACKETS = re.compile(r"(?<!\w)\[([^\W\d][^\s\[\]]*)\](?!\w)")


def marked_use(sentence: str, candidates: Sequence[str] = (), part_of_speech: str = "") -> Use:
    """Find the marked word. Stars come first, so that a sentence may have [sic] in it."""
    if part_of_speech and part_of_speech not in WORD_CLASSES:
        raise UserError(
            f'The part of speech is "{part_of_speech}". Choose one of {", ".join(WORD_CLASSES)}.'
        )
    text = composed(sentence)
    marks = list(_STARS.finditer(text)) or list(_BRACKETS.finditer(text))
    if len(marks) != 1:
        found = " and ".join(mark[0] for mark in marks[:2]) or "no single word"
        raise UserError(
            f"The sentence marks {found}. Mark one word with stars or square brackets, and put "
            'the sentence in quotation marks: "Sie saß auf der *Bank* im Park."'
        )
    before, word, after = text[: marks[0].start()], marks[0][1], text[marks[0].end() :]
    span = len(before), len(before) + len(word)
    return Use(before + word + after, span, candidates, part_of_speech=part_of_speech)
