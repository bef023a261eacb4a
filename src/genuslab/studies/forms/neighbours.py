"""Number and personhood, told from the words beside a noun. A parse would take 40 times as long."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import count, takewhile

from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.mentions.names import HONORIFICS, TITLES, is_first_name, may_be_surname
from genuslab.mentions.noun_types import is_office
from genuslab.studies.forms.words import (
    IS,
    MASCULINE,
    PARTICIPLE,
    PLURAL,
    SINGULAR,
    RoleWord,
    is_doubtful,
)

_PAUSES = {"", *",.!?:;–—-"}


def _article(word: str) -> str:
    """Return the number that a determiner shows, or else `den` or `der`, whichever it is like."""
    return next((kind for kind in (SINGULAR, PLURAL, "den", "der") if getattr(IS, kind)(word)), "")


def is_adjective(word: str) -> bool:
    """Tell whether a word ends like an adjective before a noun. Many verbs do so too."""
    if not IS.inflected(word) or IS.adverb(word) or word.lower() in FUNCTION_WORDS:
        return False
    return not word[0].isupper() or IS.place(word) or bool(IS.capital_adjective(word))


class Neighbours:
    """The words around the role noun or pair that stands from `start` to before `end`."""

    def __init__(self, tokens: Sequence[str], start: int, end: int, word: RoleWord) -> None:
        self.tokens, self.start, self.end, self.word = tokens, start, end, word
        self.text, self.previous, self.next = tokens[start], self.at(start - 1), self.at(end)
        self.adjectives: list[str] = []
        place = self._start_of_phrase()
        self.article = _article(self.at(place))
        self.determiner = self.at(place).lower() if self.article else ""
        self.before = place - bool(self.article)
        """The place of the word before the whole phrase."""

    def _start_of_phrase(self) -> int:
        """Collect the adjectives, and return the place of the word before them."""
        place = self.start - 1
        while not _article(word := self.at(place)):
            earlier = self.at(place - 1)
            if is_adjective(word if place else word.lower()):
                self.adjectives.append(word.lower())
            elif word == "-" or (word == "und" and earlier.endswith("-")):
                place -= 1  # "dem Ex - Minister", "zum Holz- und Steinbildhauer"
            elif word in ("und", ",") and self.adjectives and is_adjective(earlier):
                pass
            elif not (IS.degree(word) and (self.adjectives or not word.isalpha())):
                far = takewhile(lambda p: self.at(p).isalnum(), range(place - 1, place - 7, -1))
                return next(filter(self._opens_long_phrase, far), place)
            place -= 1
        return place

    def _opens_long_phrase(self, place: int) -> bool:
        """Tell the article in *der in Bonn lebende Autor*."""
        article = self.at(place).lower() in ("der", "ein", "dem") and self.at(place - 1) != ","
        return article and bool(self.adjectives) and IS.opens_attribute(self.at(place + 1))

    def at(self, place: int) -> str:
        return self.tokens[place] if 0 <= place < len(self.tokens) else ""

    def is_noun(self, place: int) -> bool:
        """Tell whether a noun or a name stands at this place."""
        return self.at(place)[:1].isupper() and self.at(place).lower() not in FUNCTION_WORDS

    @cached_property
    def named(self) -> bool:
        """Whether a name seems to follow, as in *Trainer Hansi Flick*."""
        if not self.is_noun(self.end) or is_first_name(self.next) or self.next in TITLES:
            return self.is_noun(self.end)
        bare = self.text == self.word.noun and not (self.article or self.adjectives)
        common = IS.common_noun(self.next) or IS.plural_subject(self.previous)
        titled = is_office(self.word.noun) or (bare and not common)
        verb = self.at(self.end + 1)
        acts = IS.singular_verb(verb) or bool(re.fullmatch(r"[a-zäöü]{5,}te", verb))
        return titled or acts or self.is_noun(self.end + 1)

    def is_person(self) -> bool:
        noun, form, _ = self.word
        if form == PARTICIPLE:  # not "Pflegende Angehörige" and "die zu Pflegenden"
            attribute = self.is_noun(self.end + is_adjective(self.next))
            cared_for = self.previous == "zu" and noun == "Pfleger"
            return not cared_for and (self.previous.isalnum() or not attribute)
        if form != MASCULINE:
            return True
        if self.text in (noun, noun + "s") and self._is_name():
            return False
        if IS.country(noun) and self.text != noun:
            return self.article not in ("", SINGULAR) and self.determiner.isalpha()
        if IS.place(noun) and self.text == noun:
            second = self.next in ("und", "oder") and IS.place(self.at(self.end + 1))
            adjective = is_adjective(self.next) and self.next.endswith(("e", "en"))
            return not (self.is_noun(self.end + 2 * second + adjective) or self.next[:1].isdigit())
        if noun == "Leiter":  # a ladder or a wire is seldom of something
            return IS.of(self.next) or self.named
        if noun == "Partner":
            return bool(IS.possessive(self.determiner))
        return not is_doubtful(noun) or is_first_name(self.next)

    def _is_name(self) -> bool:
        noun, after_noun = self.word.noun, self.is_noun(self.start - 1)
        if is_first_name(self.previous) and not self.named:
            return True
        if self.previous in TITLES or self.previous in HONORIFICS:
            return may_be_surname(noun) or bool(IS.surname(noun))
        if IS.surname(noun):
            said_of = self.previous.lower() == "als" or IS.copula(self.previous)
            role = is_first_name(self.next) or IS.plural_subject(self.next)
            return not (self.article or said_of or (role and not after_noun))
        if self.article or self.named:
            return False
        # As a subject in the singular, a common noun would have an article.
        if not may_be_surname(noun):
            return not self.start and IS.singular_verb(self.next) and not IS.copula(self.next)
        ends = self.next == ":" if not self.start else after_noun and not self.next[:1].isalpha()
        return IS.singular_verb(self.next) or (ends and self.start != 1)

    def number(self) -> str:
        """Return the number of a word that has the same form in both."""
        text, noun, before = self.text, self.word.noun, self.at(self.before)
        if self.word.form == PARTICIPLE or text.endswith("amte"):
            weak = text.endswith("e") and self.determiner in ("der", "die", "eine", "jede")
            return SINGULAR if weak or self.article == SINGULAR else PLURAL
        if self.previous in HONORIFICS:
            return PLURAL if self.previous == "Herren" else SINGULAR
        if self.article in (SINGULAR, PLURAL):
            return self.article
        if text != noun:  # Studenten, Chefs
            joins = (p for p in (self.end + 1, self.end + 2) if self.at(p) == "und")
            two_names = self.named and any(self.is_noun(place + 1) for place in joins)
            if self.article == "der" or IS.dative(before) or text.endswith("s") or two_names:
                return PLURAL
            unique = is_office(noun) and before != "und" and not text.endswith("ollegen")
            one = self.named or (self.article == "den" and (IS.accusative(before) or unique))
            return SINGULAR if one else PLURAL
        inflected = [text] if text.endswith("amter") else self.adjectives
        ending = inflected[0][-1] if inflected else ""
        if self.article == "der":
            if ending in ("e", "n"):
                return PLURAL if ending == "n" else SINGULAR
            attached = IS.genitive(before) or (self.before > 0 and self.is_noun(self.before))
            return PLURAL if attached and not self.named else SINGULAR
        # After "den", the plural would be "Lehrern".
        return SINGULAR if self.article or self.named or self._is_said_of_one(ending) else PLURAL

    def _is_said_of_one(self, ending: str) -> bool:
        """Tell *ist Lehrer*, *als Lehrer* and *Anna Berg, Leiter des Amts* from bare plurals."""
        before, after_noun = self.at(self.before), self.is_noun(self.before)
        if ending == "m" or (after_noun and before.endswith("s") and is_office(self.text)):
            return True  # "Berlins Bürgermeister"
        if ending == "r":
            return not after_noun and not IS.genitive(before)
        if before == "," and self.is_noun(self.before - 1):
            return IS.of(self.next) and (self.is_noun(self.before - 2) or ending != "e")
        earlier = map(self.at, range(self.start - 1, self.start - 11, -1))
        clause = [self.next, *takewhile(str.isalnum, earlier)]
        if before.lower() == "als":
            return ending != "e" and not any(map(IS.plural_subject, clause))
        governed = IS.accusative(before) or IS.dative(before)
        return not ending and not governed and any(map(IS.copula, clause[:5]))

    def is_address(self) -> bool:
        """Tell *Liebe Kolleginnen und Kollegen!* and *Frau Präsidentin,* from references."""
        if self.determiner not in ("", "mein", "meine"):
            return False
        if any(map(IS.greeting, [self.previous, *self.adjectives])):
            verb = self.at(self.before).lower() == "ich" or self.previous.endswith("en")
            return bool(self.determiner) or not verb
        after = next(filter(lambda place: not self.is_noun(place), count(self.end)))
        if self.previous in ("Herr", "Frau", "Herren"):
            governed = IS.dative(self.at(self.start - 2)) or IS.accusative(self.at(self.start - 2))
            return not governed and (self.at(after) in _PAUSES or self.at(after) == "Sie")
        alone = self.previous in _PAUSES and self.at(after) in _PAUSES
        return alone and (IS.audience(self.word.noun) or (not self.start and self.next == "!"))
