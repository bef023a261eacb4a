"""Number and personhood, told from the words beside a noun. A parse would take 40 times as long."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.mentions.names import HONORIFICS, TITLES, is_first_name, may_be_surname
from genuslab.mentions.noun_types import is_office
from genuslab.studies.forms.words import (
    MASCULINE,
    PARTICIPLE,
    PLURAL,
    SINGULAR,
    RoleWord,
    is_country,
    is_doubtful,
    word_list,
)

_place, _surname = word_list("place"), word_list("surname")
_audience, _greeting, _degree = word_list("audience"), word_list("greeting"), word_list("degree")
_singular, _plural = word_list("singular_determiner"), word_list("plural_determiner")
_den, _der = word_list("accusative_or_dative"), word_list("nominative_or_genitive")
_dative, _accusative = word_list("dative"), word_list("accusative")
_genitive, _copula = word_list("genitive"), word_list("copula")
_possessive, _of, _adverb = word_list("possessive"), word_list("of"), word_list("adverb")
_plural_subject, _singular_verb = word_list("plural_subject"), word_list("singular_verb")

_INFLECTED = re.compile(r".{2,}e[mnrs]?")
_PAUSES = {"", *",.!?:;–—-"}


def is_determiner(word: str) -> bool:
    return _singular(word) or _plural(word) or _den(word) or _der(word)


def is_adjective(word: str) -> bool:
    """Tell whether a word ends like an adjective before a noun. Many verbs do so too."""
    inflected = bool(_INFLECTED.fullmatch(word)) and word.lower() not in FUNCTION_WORDS
    return (
        inflected and not _adverb(word) and (word[0].islower() or word[0].isdigit() or _place(word))
    )


class Neighbours:
    """The words around the role noun or pair that stands from `start` to before `end`."""

    def __init__(self, tokens: Sequence[str], start: int, end: int, word: RoleWord) -> None:
        self.tokens, self.start, self.end, self.word = tokens, start, end, word
        self.text, self.previous, self.next = tokens[start], self.at(start - 1), self.at(end)
        self.adjectives: list[str] = []
        place = start - 1
        while not is_determiner(each := self.at(place)):
            if is_adjective(each if place else each.lower()):
                self.adjectives.append(each.lower())
            elif each == "-":  # "dem Ex - Minister"
                place -= 1
            elif each in ("und", ",") and self.adjectives and is_adjective(self.at(place - 1)):
                pass
            elif not (_degree(each) and (self.adjectives or not each.isalpha())):
                break
            place -= 1
        self.determiner = each if is_determiner(each) else ""
        self.before = place - bool(self.determiner)
        """The place of the word before the whole phrase."""

    def at(self, place: int) -> str:
        return self.tokens[place] if 0 <= place < len(self.tokens) else ""

    def is_noun(self, place: int) -> bool:
        """Tell whether a noun or a name stands at this place."""
        word = self.at(place)
        return word[:1].isupper() and word.lower() not in FUNCTION_WORDS

    @cached_property
    def named(self) -> bool:
        """Whether a name seems to follow, as in *Trainer Hansi Flick*."""
        if is_first_name(self.next) or self.next in TITLES:
            return True
        titled = is_office(self.word.noun) or self.is_noun(self.end + 1)
        verb = self.at(self.end + 1)
        acts = _singular_verb(verb) or bool(re.fullmatch(r"[a-zäöü]{5,}te", verb))
        return self.is_noun(self.end) and (titled or acts)

    def is_person(self) -> bool:
        noun, form, _ = self.word
        if form == PARTICIPLE:  # "Pflegende Angehörige" at the start of a sentence
            opens = not self.previous.isalnum()
            attribute = opens and self.is_noun(self.end + is_adjective(self.next))
            return not attribute and not (self.previous == "zu" and noun == "Pfleger")
        if form != MASCULINE:
            return True
        if self.text in (noun, noun + "s") and self._is_name():
            return False
        if is_country(noun) and self.text != noun:
            many = _plural(self.determiner) or _der(self.determiner) or _den(self.determiner)
            return many and not self.determiner[0].isdigit()
        if _place(noun) and self.text == noun:
            if self.next in ("und", "oder") and _place(self.at(self.end + 1)):
                return not self.is_noun(self.end + 2)
            adjective = is_adjective(self.next) and self.next.endswith(("e", "en"))
            return not (self.is_noun(self.end + adjective) or self.next[:1].isdigit())
        if noun == "Leiter":  # a ladder or a wire is seldom of something
            return _of(self.next) or self.named
        if noun == "Partner":
            return _possessive(self.determiner)
        return not is_doubtful(noun) or is_first_name(self.next)

    def _is_name(self) -> bool:
        noun = self.word.noun
        if is_first_name(self.previous) and not self.named:
            return True
        if self.previous in TITLES or self.previous in HONORIFICS:
            return may_be_surname(noun) or _surname(noun)
        if _surname(noun):
            titled = is_first_name(self.next) and not self.is_noun(self.start - 1)
            said_of = self.previous.lower() == "als" or _copula(self.previous)
            many = not self.is_noun(self.start - 1) and _plural_subject(self.next)
            return not (self.determiner or titled or said_of or many)
        if not may_be_surname(noun) or self.determiner or self.named:
            return False
        after_noun = self.start > 1 and self.is_noun(self.start - 1)
        return _singular_verb(self.next) or (after_noun and not self.next[:1].isalpha())

    def number(self) -> str:
        """Return the number of a word that has the same form in both."""
        determiner, text, before = self.determiner.lower(), self.text, self.at(self.before)
        if self.word.form == PARTICIPLE or text.endswith("amte"):
            if text.endswith("e") and determiner in ("der", "die", "eine", "jede", "jeder"):
                return SINGULAR
            return SINGULAR if _singular(determiner) else PLURAL
        if self.previous in HONORIFICS:
            return PLURAL if self.previous == "Herren" else SINGULAR
        if _singular(determiner) or _plural(determiner):
            return SINGULAR if _singular(determiner) else PLURAL
        if text != self.word.noun:  # Studenten, Chefs
            if _der(determiner) or _dative(before):
                return PLURAL
            unique = is_office(self.word.noun) and not text.lower().endswith("kollegen")
            one = _den(determiner) and (_accusative(before) or unique)
            return SINGULAR if self.named or one else PLURAL
        inflected = [text] if text.endswith("amter") else self.adjectives
        ending = inflected[0][-1] if inflected else ""
        if _den(determiner):  # the dative plural would be "den Lehrern"
            return SINGULAR
        if _der(determiner):
            if ending in ("e", "n"):
                return PLURAL if ending == "n" else SINGULAR
            attached = _genitive(before) or (self.before > 0 and self.is_noun(self.before))
            return PLURAL if attached and not self.named else SINGULAR
        return SINGULAR if self.named or self._is_said_of_one(ending) else PLURAL

    def _is_said_of_one(self, ending: str) -> bool:
        """Tell *ist Lehrer*, *als Lehrer* and *Anna Berg, Leiter des Amts* from bare plurals."""
        before = self.at(self.before)
        if ending == "r":
            return not self.is_noun(self.before) and not _genitive(before)
        if ending == "m":
            return True
        if before == "," and self.is_noun(self.before - 1):
            return _of(self.next) and (self.is_noun(self.before - 2) or ending != "e")
        earlier = map(self.at, range(self.start - 1, self.start - 7, -1))
        clause = [*takewhile(str.isalnum, earlier), self.next]
        if before.lower() == "als":
            return ending != "e" and not any(map(_plural_subject, clause))
        governed = _accusative(before) or _dative(before)
        return not ending and not governed and any(map(_copula, [*clause[:4], self.next]))

    def is_address(self) -> bool:
        """Tell *Liebe Kolleginnen und Kollegen!* and *Frau Präsidentin,* from references."""
        if self.determiner.lower() not in ("", "mein", "meine"):
            return False
        if any(map(_greeting, [self.previous, *self.adjectives])):
            verb = self.at(self.before).lower() == "ich" or self.previous.endswith("en")
            return bool(self.determiner) or not verb
        after = self.end
        while self.is_noun(after):
            after += 1
        if self.previous in ("Herr", "Frau", "Herren"):
            governed = _dative(self.at(self.start - 2)) or _accusative(self.at(self.start - 2))
            return not governed and (self.at(after) in _PAUSES or self.at(after) == "Sie")
        alone = self.previous in _PAUSES and self.at(after) in _PAUSES
        return alone and (_audience(self.word.noun) or (not self.start and self.next == "!"))
