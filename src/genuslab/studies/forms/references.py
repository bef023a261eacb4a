"""The references to people in a sentence. A pair is one reference."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.mentions.noun_types import is_office
from genuslab.studies.forms.neighbours import Neighbours, is_adjective
from genuslab.studies.forms.words import (
    FEMININE,
    IS,
    MASCULINE,
    PAIR,
    PLURAL,
    SINGULAR,
    RoleWord,
    RoleWords,
)

LONGEST_GAP = 5

_CLEAR_ARTICLES = "Der Die die Ein ein Dem dem des".split()
_ENDINGS = {"in": SINGULAR, "innen": PLURAL}


class Reference(NamedTuple):
    noun: str
    number: str
    form: str
    feminine_first: bool
    """Whether it is a pair that starts with the feminine."""
    address: bool
    """Whether it speaks to people, as *Liebe Kollegen!* does."""


def find_references(tokens: Sequence[str], words: RoleWords) -> Iterator[tuple[int, Reference]]:
    """Yield each reference among a sentence's tokens, with the place of its first word."""
    end, last = 0, None
    for start, word in enumerate(map(words.read, tokens)):
        if word is None or start < end:
            continue
        between, end, first = list(tokens[end:start]), start + 1, word.form
        if first in (MASCULINE, FEMININE):
            found = _spaced_sign(tokens, start, words) or _pair(tokens, start, word, words)
            end, word = found or (end, word)
        around = Neighbours(tokens, start, end, word)
        if not around.is_person() or (last and _is_name_after(last, between, around)):
            last = None
            continue
        # In "Liebe Gäste und Zuhörer" and "der Arzt und Autor", the first noun speaks for both.
        leader = last if between in (["und"], ["oder"]) and not around.named else None
        number = word.number or (leader.number if leader else around.number())
        address = bool(leader and leader.address) or around.is_address()
        order = (word.form, first) == (PAIR, FEMININE)
        last = Reference(word.noun, number, word.form, order, address)
        if word.noun in words.listed or not words.listed:
            yield start, last


def _is_name_after(title: Reference, between: list[str], around: Neighbours) -> bool:
    """Tell the surnames in *Kollegin Wiener* and *Trainerin Brita Richter*."""
    if title.number != SINGULAR or around.text != around.word.noun or around.named:
        return False
    if IS.copula(around.next) or around.next == "werden":  # "dass der Trainer Weltmeister wurde"
        return False
    first_name = len(between) == 1 and around.is_noun(around.start - 1) and not around.adjectives
    return first_name or (not between and is_office(title.noun) and not is_office(around.text))


def _spaced_sign(
    tokens: Sequence[str], start: int, words: RoleWords
) -> tuple[int, RoleWord] | None:
    """Read *Lehrer * innen* and *Lehrer (innen)*, which a space has torn apart."""
    for end in (start + 4, start + 3, start + 2):
        rest = "".join(tokens[start + 1 : end])
        if re.fullmatch(r"[*:_/]-?innen|\(-?innen\)", rest):
            word = words.read(tokens[start] + rest)
            return (end, word) if word else None
    return None


def _pair(
    tokens: Sequence[str], start: int, first: RoleWord, words: RoleWords
) -> tuple[int, RoleWord] | None:
    """Return the end of the pair that starts with this word, and the pair, if there is one."""
    if start + 2 >= len(tokens) or not IS.connector(tokens[start + 1]):
        return None
    if tokens[start + 1] == "als" and tokens[start + 2] != "auch":  # "mehr Ärztinnen als Ärzte"
        return None
    for place in range(start + 2, min(start + 2 + LONGEST_GAP, len(tokens))):
        token = tokens[place]
        if second := _second_half(token, first, words):
            if second.noun != first.noun or {first.form, second.form} != {MASCULINE, FEMININE}:
                return None
            numbers = {_shown_number(tokens, start, first), _shown_number(tokens, place, second)}
            numbers.discard("")
            return (place + 1, RoleWord(first.noun, PAIR, *numbers)) if len(numbers) == 1 else None
        # "Drei Lehrerinnen und fünf Lehrer" are two groups, so a number ends the search.
        repeated = token in map(str.lower, tokens[max(start - LONGEST_GAP, 0) : start])
        fits = token in FUNCTION_WORDS or is_adjective(token) or IS.within_pair(token)
        if not (fits and (repeated or tokens[start + 1] != "," or IS.within_pair(token))):
            return None
    return None


def _shown_number(tokens: Sequence[str], place: int, word: RoleWord) -> str:
    """Return the number of a pair's half, if its ending or its own article shows it."""
    if word.number or not place or tokens[place - 1] not in _CLEAR_ARTICLES:
        return word.number
    return Neighbours(tokens, place, place + 1, word).number()


def _second_half(token: str, first: RoleWord, words: RoleWords) -> RoleWord | None:
    """Read a token, also one that is cut short: *Bürger und -innen*, *Hausärztin oder -arzt*."""
    if token[0] not in "-‐‑–" or len(token) < 3:
        word = words.read(token)
        shared = word and first.noun.endswith("-" + word.noun)  # Covid-Patientinnen und Patienten
        return word._replace(noun=first.noun) if word and shared else word
    if token[1:] in _ENDINGS:
        return RoleWord(first.noun, FEMININE, _ENDINGS[token[1:]])
    head = words.read(token[1].upper() + token[2:])
    fits = head and first.noun.lower().endswith(head.noun.lower())
    return head._replace(noun=first.noun) if head and fits else None
