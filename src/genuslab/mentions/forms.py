"""What a token's form alone says: its noun, and as much of gender and number as it shows."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from genuslab.corpus.inclusive import INCLUSIVE_FORM, GenderSign, gender_sign
from genuslab.mentions.paradigms import Paradigm, noun_genders, splits

SHORTEST_SAFE_HEAD = 7
_SHORT_HEADS = set(
    """Arzt Chef Wirt Koch Held Dieb Hirt Autor Anwalt König Fürst Herzog Prinz Freund Feind Soldat
    Pilot Agent Rektor Vogt Athlet Sklave Jurist Christ Dozent Mörder""".split()
)


class FormReading(NamedTuple):
    noun: str
    gender: str
    """It is `masculine`, `feminine`, `inclusive`, or empty where only the article tells."""
    number: str
    """It is `singular`, `plural`, or empty where the form has both."""


class FormIndex:
    """This reads the forms of some nouns and, with `compounds`, of the nouns that end in them."""

    def __init__(self, paradigms: Iterable[Paradigm], compounds: bool = False) -> None:
        self.paradigms = {each.noun: each for each in sorted(paradigms, key=lambda p: p.noun)}
        self._compounds = compounds
        self._readings: dict[str, FormReading] = {}
        self._stems: dict[str, str] = {}
        for paradigm in self.paradigms.values():
            for form, reading in _readings(paradigm).items():
                self._readings.setdefault(form, reading)
                self._stems.setdefault(form.removesuffix("in"), paradigm.noun)
        # Where two nouns share a form, it goes to the one that it is the citation form of.
        for paradigm in self.paradigms.values():
            self._readings[paradigm.noun] = _readings(paradigm)[paradigm.noun]
            self._stems[paradigm.noun] = paradigm.noun
            if paradigm.adjectival:
                self._stems.setdefault(paradigm.noun.removesuffix("er"), paradigm.noun)
        # Swiss text has no ß.
        self._stems = {s.replace("ß", "ss"): noun for s, noun in self._stems.items()} | self._stems
        for form in [form for form in self._readings if "ß" in form]:
            self._readings.setdefault(form.replace("ß", "ss"), self._readings[form])
        self.read = lru_cache(maxsize=500_000)(self._read)

    def _read(self, form: str) -> FormReading | None:
        if form in self._readings:
            return self._readings[form]
        if not form[:1].isupper() and not form[:1].isdigit():
            return None
        if not (inclusive := INCLUSIVE_FORM.fullmatch(form)):
            return self._read_compound(form) if self._compounds else None
        if inclusive["compound"] or not (noun := self._noun_of_stem(inclusive["stem"])):
            return None
        ending = re.sub("[^a-z]", "", re.sub("[!¡ï]", "i", inclusive["ending"].lower()))
        plural = "nn" in ending
        if "in" not in ending and not self.paradigms[noun].adjectival:
            # "Student(en)" and "Autor/en" leave the number open, not the gender.
            if gender_sign(form) in (GenderSign.SLASH, GenderSign.BRACKETS):
                return None
            plural = ending.endswith("n")
        return FormReading(noun, "inclusive", "plural" if plural else "singular")

    def _read_compound(self, form: str) -> FormReading | None:
        longer_heads = [form]
        for modifier, head in splits(form):
            if (reading := self._readings.get(head)) and _can_head(reading, modifier, head):
                # Kindergesichter and Tonleitern only look like compounds of Sichter and Leiter.
                genders = (noun_genders().get(each.removesuffix("n"), "m") for each in longer_heads)
                if reading.gender == "masculine" and set(genders) != {"m"}:
                    return None
                return reading._replace(noun=self._compound(modifier, reading.noun))
            longer_heads.append(head)
        return None

    def _noun_of_stem(self, stem: str) -> str | None:
        if stem in self._stems or not self._compounds:
            return self._stems.get(stem)
        known = ((modifier, head) for modifier, head in splits(stem) if head in self._stems)
        return next((self._compound(modifier, self._stems[head]) for modifier, head in known), None)

    def _compound(self, modifier: str, head: str) -> str:
        paradigm = self.paradigms[head].compound(modifier)
        return self.paradigms.setdefault(paradigm.noun, paradigm).noun


def _can_head(reading: FormReading, modifier: str, form: str) -> bool:
    """Short nouns end other words by chance: Ange-bote, Fahr-zeuge, Toi-lette, Durchm-esser."""
    if modifier.endswith("-") or reading.noun in _SHORT_HEADS:
        return True
    if not re.search("[aeiouäöüy]", modifier.lower()):
        return False
    if reading.gender == "feminine":
        return len(form) >= SHORTEST_SAFE_HEAD
    clear_shape = reading.noun.endswith("er") and reading.noun[0] not in "AEIOU"
    return len(reading.noun) >= SHORTEST_SAFE_HEAD or (clear_shape and len(reading.noun) > 4)


def _readings(paradigm: Paradigm) -> dict[str, FormReading]:
    gender = "masculine" if paradigm.feminines else ""
    readings = {form: FormReading(paradigm.noun, gender, "plural") for form in paradigm.plural}
    for form in (paradigm.noun, *paradigm.singular):
        number = "" if form in paradigm.plural else "singular"
        readings[form] = FormReading(paradigm.noun, gender, number)
    for feminine in paradigm.feminines:
        readings[feminine] = FormReading(paradigm.noun, "feminine", "singular")
        readings[feminine + "nen"] = FormReading(paradigm.noun, "feminine", "plural")
    return readings
