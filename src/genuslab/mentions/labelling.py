"""The rules that give a mention its gender, number and class. Without evidence they abstain."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from genuslab.corpus.parsing import Parser
from genuslab.mentions import classes
from genuslab.mentions.evidence import (
    OTHER_GENDER,
    Sign,
    fits_men_only,
    generic_sign,
    individual_sign,
    institution_sign,
    nameless_sign,
    sign_of_name,
)
from genuslab.mentions.forms import FormIndex, FormReading
from genuslab.mentions.names import honorific_before, is_surname, name_after
from genuslab.mentions.noun_types import may_be_thing
from genuslab.mentions.paradigms import Paradigm
from genuslab.mentions.syntax import (
    Phrase,
    gender_of,
    is_other_word,
    number_of,
    number_of_bearer,
    phrase_of,
    predicated_of,
)

if TYPE_CHECKING:
    from spacy.tokens import Token


LONGEST_GAP = 8

_CONNECTORS = {"und", "oder", "bzw.", "bzw", "beziehungsweise", "sowie", "wie", "noch", "als", "u."}
_CONNECTORS |= {",", "/", "&", "(", "–", "-", "+", "!"}
_BETWEEN = {"DET", "ADJ", "ADP", "ADV", "NUM", "PUNCT", "CCONJ", "PART"}
_ARTICLE = r"(?:der|die|den|dem|des|ein\w*|jede\w?)"
_TWO_ARTICLES = re.compile(rf"{_ARTICLE} (?:oder|/|bzw\.) {_ARTICLE}$")
# In "200 Lehrer, darunter 50 Lehrerinnen" the masculine includes the women.
_PART_OF = {"darunter", "davon", "unter", "von", "anteil", "prozent", "%", "auch"}

# An inclusive ending that a space has cut off, or a bare star: "Lehrer (innen)", "Lehrer *".
_LOOSE_ENDING = re.compile(r"\( -?in(?:n(?:en?)?)? ?\)|[/*_] ?-? ?[iI]nnen\b|: innen\b|/ -in\b|\*")
_SEX = {"masculine": "männlich", "feminine": "weiblich"}


def _counterparts(token: "Token", paradigm: Paradigm, feminine: bool) -> list["Token"]:
    """Find the noun's tokens in the other gender, also shortened (*-innen*) or in a compound."""
    feminines = [form + ending for form in paradigm.feminines for ending in ("", "nen")]
    others = (*paradigm.singular, *paradigm.plural) if feminine else feminines
    forms = tuple(form.lower() for form in others)

    def is_counterpart(word: str) -> bool:
        shortened = len(word) > 2 and word[0] == "-"
        return word.endswith(forms) or (shortened and any(f.endswith(word[1:]) for f in forms))

    return [other for other in token.doc if other != token and is_counterpart(other.lower_)]


def _coordinated(first: "Token", second: "Token", index: FormIndex) -> bool:
    between = first.doc[min(first.i, second.i) + 1 : max(first.i, second.i)]
    if len(between) > LONGEST_GAP:
        return False
    return len(between) == 0 or (
        any(token.lower_ in _CONNECTORS for token in between)
        and all(
            token.lower_ in _CONNECTORS or token.pos_ in _BETWEEN or index.read(token.text)
            for token in between
        )
    )


def in_pair(token: "Token", paradigm: Paradigm, feminine: bool, index: FormIndex) -> bool:
    if not paradigm.feminines:
        before = " ".join(word.lower_ for word in token.doc[max(token.i - 3, 0) : token.i])
        return bool(_TWO_ARTICLES.match(before))
    return any(_coordinated(token, o, index) for o in _counterparts(token, paradigm, feminine))


def in_contrast(token: "Token", paradigm: Paradigm, feminine: bool, index: FormIndex) -> bool:
    """Tell whether the genders contrast: *Alle Läufer starten um neun, die Läuferinnen um zehn.*"""
    plurals = paradigm.plural if feminine else [form + "nen" for form in paradigm.feminines]
    if any(word.lower_ in _PART_OF for word in token.doc):
        return False
    # Elsewhere than as subjects, speakers switch between the genders with no contrast meant.
    return any(
        other.text in plurals
        and "sb" in (token.dep_, other.dep_)
        and not any(child.dep_ == "cd" for child in (*token.children, *other.children))
        and not in_pair(other, paradigm, not feminine, index)
        for other in token.doc
    )


class Label(NamedTuple):
    noun: str
    gender: str
    number: str
    class_: str
    evidence: str
    referent: str = ""


LABEL_COLUMNS = [field.rstrip("_") for field in Label._fields]


class Labeller:
    def __init__(self, index: FormIndex, pipeline: Path) -> None:
        self.index = index
        self._parser = Parser(pipeline, exclude=["lemmatizer"])

    def label(self, sentences: Iterable[Sequence[str]]) -> Iterator[dict[int, Label]]:
        """For each list of forms, yield its mentions' labels by token. Homographs get none."""
        for sentence in self._parser.parse(sentences):
            yield {
                token.i: label
                for token in sentence
                if (reading := self.index.read(token.text))
                and (label := self._label(token, reading))
            }

    def _label(self, token: "Token", reading: FormReading) -> Label | None:
        noun, paradigm = reading.noun, self.index.paradigms[reading.noun]
        if reading.gender == "inclusive":
            return Label(noun, "", reading.number, classes.INCLUSIVE, "form")
        following = token.doc[token.i + 1 : token.i + 4].text
        if reading.gender == "masculine" and (ending := _LOOSE_ENDING.match(following)):
            number = "plural" if "nn" in ending[0] else "singular" if "in" in ending[0] else ""
            return Label(noun, "", number, classes.INCLUSIVE, "form")

        phrase = phrase_of(token)
        if reading.gender == "masculine" and is_surname(
            token, noun, bool(phrase.determiners), self.index
        ):
            return Label(noun, "masculine", "singular", classes.NAME, "surname")
        honorific = honorific_before(token)
        name = name_after(token, addressed=honorific is not None)
        paired = in_pair(token, paradigm, reading.gender == "feminine", self.index)
        if not (name or honorific or paired) and is_other_word(phrase, reading):
            return None

        number = number_of(phrase, reading, paradigm)
        if not reading.number and not phrase.determiners:
            number = _number_of_bare_noun(phrase, noun, number, bool(name), honorific)
        gender = gender_of(phrase, reading, number)
        if paired:
            return Label(noun, gender, number, classes.PAIR, "coordination")
        if not gender or not number:
            return Label(noun, gender, number, classes.UNDECIDED, "")
        if gender == "masculine" and _includes_women(phrase):
            return Label(noun, gender, number, classes.GENERIC_MASCULINE, "includes women")

        sign: Sign | None
        if honorific not in (None, gender):
            sign = OTHER_GENDER
        elif name and number == "singular":
            sign = sign_of_name("name", name, gender)
        elif honorific:
            sign = Sign("address")
        elif any(word.startswith(_SEX[gender]) for word in phrase.attributes):
            sign = Sign("sex")
        elif number == "singular":
            sign = individual_sign(token, noun, gender)
        else:
            contrasted = in_contrast(token, paradigm, gender == "feminine", self.index)
            sign = Sign("contrast") if contrasted else None
        if not sign and gender == "masculine" and may_be_thing(noun):
            return Label(noun, gender, number, classes.UNDECIDED, "may be a thing")
        if institution := institution_sign(token, noun, sign):
            return Label(noun, gender, number, classes.UNDECIDED, institution.evidence)
        if not sign:
            sign = generic_sign(phrase, noun, number, form_shows_number=bool(reading.number))
            if sign and gender == "masculine" and fits_men_only(token):
                return Label(noun, gender, number, classes.UNDECIDED, "fits men only")
        if not sign and number == "singular":
            sign = nameless_sign(phrase, noun)
        return Label(noun, gender, number, *_class_with_sign(gender, sign))


def _number_of_bare_noun(
    phrase: Phrase, noun: str, tagged: str, named: bool, honorific: str | None
) -> str:
    token = phrase.head
    if honorific:
        return "plural" if token.nbor(-1).text == "Herren" else "singular"
    if (bearer := predicated_of(token)) and number_of_bearer(bearer):
        return number_of_bearer(bearer)
    if token.doc[token.i + 1 : token.i + 2].text == "wie":  # Politiker wie Hans Berg
        return "plural"
    # "lieber Kollege" could be a genitive plural only after a noun or a preposition.
    if phrase.attributes and phrase.attributes[-1].endswith("er") and not phrase.before.isalnum():
        return "singular"
    one_name = named and not any(word.text == "und" for word in token.doc[token.i : token.i + 4])
    return "singular" if one_name or individual_sign(token, noun, "masculine") else tagged


def _includes_women(phrase: Phrase) -> bool:
    """Tell whether the masculine is said to include women, as in *weibliche Lehrer*."""
    before = phrase.head.doc[max(phrase.head.i - 3, 0) : phrase.head.i].text.lower()
    if re.fullmatch(r"weiblich\w+ \S+ männlich\w+", before):
        return True
    return any(
        word.startswith(_SEX["feminine"]) for word in [*phrase.attributes, *before.split()[-1:]]
    )


def _class_with_sign(gender: str, sign: Sign | None) -> tuple[str, str, str]:
    if gender == "feminine":
        return classes.SPECIFIC_FEMININE, *(sign or Sign("form"))
    # "Frau Professor Berg" is neither a man nor just anyone.
    if sign is None or sign == OTHER_GENDER:
        return classes.UNDECIDED, *(sign or Sign(""))
    specific = sign.evidence in classes.MATCHED_EVIDENCE + classes.NAMELESS_EVIDENCE
    return classes.SPECIFIC_MASCULINE if specific else classes.GENERIC_MASCULINE, *sign
