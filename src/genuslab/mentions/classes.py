"""The classes of a mention, and the other values by which mentions are grouped."""

from enum import StrEnum, auto
from typing import Literal


class MentionClass(StrEnum):
    """A mention's class says who is meant, as far as its form and its context tell."""

    GENERIC_MASCULINE = auto()
    SPECIFIC_MASCULINE = auto()
    SPECIFIC_FEMININE = auto()
    PAIR = auto()
    INCLUSIVE = auto()
    NAME = auto()
    UNDECIDED = auto()


GENERIC_MASCULINE = MentionClass.GENERIC_MASCULINE
SPECIFIC_MASCULINE = MentionClass.SPECIFIC_MASCULINE
SPECIFIC_FEMININE = MentionClass.SPECIFIC_FEMININE
PAIR = MentionClass.PAIR
INCLUSIVE = MentionClass.INCLUSIVE
NAME = MentionClass.NAME
UNDECIDED = MentionClass.UNDECIDED

CLASSES: list[str] = list(MentionClass)
ANCHORS = [SPECIFIC_MASCULINE, SPECIFIC_FEMININE]
"""The generics are set beside these two classes."""
PUBLISHED_CLASSES = [GENERIC_MASCULINE, *ANCHORS]
"""A noun needs all of these to enter a contrast or a male share."""
COMPARED = [*PUBLISHED_CLASSES]
"""These classes are sampled and get vectors. Each two of them get a similarity."""

Masking = Literal["plain", "no_phrase", "no_phrase_no_pronouns"]
"""A masking says which of the words that show gender are hidden from a model."""
PLAIN: Masking = "plain"
CONTROLLED: Masking = "no_phrase_no_pronouns"

NUMBERS = ["singular", "plural"]

RULES, PEOPLE = "rules", "people"
"""A mention is labelled by one of these."""

MATCHED_EVIDENCE = ["name", "address", "apposition", "predicate", "contrast", "sex"]
"""Signs of particular men or women. They are looked for in both genders alike."""
NAMELESS_EVIDENCE = ["vocative", "possessive", "narrative"]
"""Weaker signs. They never say who is meant, so people cannot be counted, and are not matched."""
