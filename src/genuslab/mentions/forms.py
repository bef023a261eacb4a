"""What a token's form alone says: its noun, and as much of gender and number as it shows."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from genuslab.corpus.inclusive import INCLUSIVE
from genuslab.mentions.paradigms import Paradigm


class Reading(NamedTuple):
    noun: str
    gender: str
    """`masculine`, `feminine`, `inclusive`, or empty where only the article tells."""
    number: str
    """`singular`, `plural`, or empty where the form has both."""


class FormIndex:
    def __init__(self, paradigms: Iterable[Paradigm]) -> None:
        self._readings: dict[str, Reading] = {}
        self._stems: dict[str, str] = {}
        paradigms = sorted(paradigms, key=lambda paradigm: paradigm.noun)
        for paradigm in paradigms:
            for form, reading in _readings(paradigm).items():
                self._readings.setdefault(form, reading)
                self._stems.setdefault(form.removesuffix("in"), paradigm.noun)
        # Where two nouns share a form, it goes to the one that it is the citation form of.
        for paradigm in paradigms:
            self._readings[paradigm.noun] = _readings(paradigm)[paradigm.noun]
            self._stems[paradigm.noun] = paradigm.noun
        # Swiss text has no ß.
        for form in [form for form in self._readings if "ß" in form]:
            self._readings.setdefault(form.replace("ß", "ss"), self._readings[form])

    def read(self, form: str) -> Reading | None:
        if form in self._readings:
            return self._readings[form]
        if form.isalpha() and "In" not in form and "ï" not in form:
            return None
        inclusive = INCLUSIVE.fullmatch(form)
        if inclusive and not inclusive["compound"] and inclusive["stem"] in self._stems:
            plural = re.search("nn|n$(?<![iI]n)", form[inclusive.end("stem") :])
            number = "plural" if plural else "singular"
            return Reading(self._stems[inclusive["stem"]], "inclusive", number)
        return None


def _readings(paradigm: Paradigm) -> dict[str, Reading]:
    gender = "masculine" if paradigm.feminines else ""
    readings = {form: Reading(paradigm.noun, gender, "plural") for form in paradigm.plural}
    for form in (paradigm.noun, *paradigm.singular):
        number = "" if form in paradigm.plural else "singular"
        readings[form] = Reading(paradigm.noun, gender, number)
    for feminine in paradigm.feminines:
        readings[feminine] = Reading(paradigm.noun, "feminine", "singular")
        readings[feminine + "nen"] = Reading(paradigm.noun, "feminine", "plural")
    return readings
