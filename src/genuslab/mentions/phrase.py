"""The noun phrase around a mention: its determiners and adjectives, and so gender and number."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from genuslab.corpus.parsing import gender_and_number
from genuslab.mentions.forms import Reading
from genuslab.mentions.paradigms import Paradigm

if TYPE_CHECKING:
    from spacy.tokens import Token

_DETERMINER_TAGS = {"ART", "PDAT", "PIAT", "PIDAT", "PPOSAT", "PRELAT", "PWAT", "APPRART"}
_ATTRIBUTE_TAGS = {"ADJA", "CARD"}
_SINGULAR = re.compile(
    r"(?:irgend)?ein(?:e[mnrs]?)?|jede[mnrs]?|[kmds]ein|ihr|unser|euer|\w*e[ms]|[zv][uo]m|[ia]m|"
    r"beim|zur"
)
_PLURAL = re.compile(r"(?:all|viel|beid|mehrer|einig|sämtlich|etlich)e[nr]?")
_NOT_MASCULINE = {"das", "eine", "jede", "zur", "ins", "ans", "aufs", "fürs"}


@dataclass(frozen=True)
class Phrase:
    head: "Token"
    determiners: list[str]
    """In lower case, the nearest last. Contractions such as *zum* count."""
    attributes: list[str]
    """Adjectives and numerals before the head, in lower case."""
    start: int

    @property
    def determiner(self) -> str:
        return self.determiners[-1] if self.determiners else ""

    @property
    def before(self) -> str:
        """The word before the phrase, in lower case."""
        return self.head.doc[self.start - 1].lower_ if self.start else ""


def phrase_of(head: "Token") -> Phrase:
    sentence, start = head.doc, head.i
    while start and sentence[start - 1].tag_ in _ATTRIBUTE_TAGS:
        start -= 1
    while start and sentence[start - 1].tag_ in _DETERMINER_TAGS:
        start -= 1
    # The parse reaches across an extended attribute: "die in Bonn wohnenden Lehrer".
    far = [token for token in head.lefts if token.dep_ == "nk" and token.i < start]
    tokens = [*far, *sentence[start : head.i]]
    determiners = [token for token in tokens if token.tag_ in _DETERMINER_TAGS]
    if head.head.tag_ == "APPRART" and head.dep_ == "nk" and not determiners:
        determiners = [head.head]
    attributes = [token for token in tokens if token.tag_ in _ATTRIBUTE_TAGS]
    return Phrase(
        head,
        [token.lower_ for token in determiners],
        [token.lower_ for token in attributes],
        min([start, *(token.i for token in determiners + attributes)]),
    )


def is_other_word(phrase: Phrase, reading: Reading) -> bool:
    """Whether a masculine form is a homograph here: *Berliner Mauer*, *das Erbe*, *die Leiter*."""
    head = phrase.head
    if reading.gender in ("feminine", "inclusive"):
        return False
    if head.pos_ not in ("NOUN", "PROPN"):
        before_noun = head.i + 1 < len(head.doc) and head.nbor().pos_ in ("NOUN", "ADJ")
        return before_noun or not phrase.determiners
    # Polen, Bayern and Nordrhein-Westfalen are countries.
    if head.ent_type_ == "LOC" and head.pos_ == "PROPN" and head.text.endswith("n"):
        return phrase.determiner not in ("die", "der", "den")
    if head.text.endswith("er") and head.dep_ == "nk" and head.head.i == head.i + 1:
        return True
    if not reading.gender:
        return phrase.determiner == "das"
    singular = _verb_number(head) == "singular" or gender_and_number(head) == (
        "feminine",
        "singular",
    )
    return phrase.determiner in _NOT_MASCULINE or (phrase.determiner == "die" and singular)


def _verb_number(noun: "Token") -> str:
    """The number of the verb, if the noun alone is its subject."""
    alone = not any(child.dep_ in ("cd", "cj") for child in noun.children)
    return gender_and_number(noun.head)[1] if noun.dep_ == "sb" and alone else ""


def number_of(phrase: Phrase, reading: Reading, paradigm: Paradigm) -> str:
    """By the form, or else by the determiner or the verb, or else as the tagger sees it."""
    form, determiner = phrase.head.text, phrase.determiner
    if reading.number:
        return reading.number
    if _SINGULAR.fullmatch(determiner) and not (determiner == "einer" and reading.gender):
        return "singular"
    if _PLURAL.fullmatch(determiner):
        return "plural"
    if paradigm.adjectival:
        if determiner.endswith("e"):
            return "plural" if form.endswith("en") else "singular"
        if determiner.endswith("er") and form.endswith("e"):
            return "singular"
    elif determiner.endswith("e") or (determiner.endswith("er") and form != paradigm.noun):
        return "plural"
    elif determiner.endswith("en") and not form.endswith(("n", "s")):
        return "singular"
    return _verb_number(phrase.head) or gender_and_number(phrase.head)[1]


def gender_of(phrase: Phrase, reading: Reading, number: str) -> str:
    """Nouns declined like adjectives show their gender in the singular only, with the article."""
    if reading.gender or number != "singular":
        return reading.gender
    form, strong_article = phrase.head.text, phrase.determiner.endswith("r")
    if form.endswith("e"):
        return "masculine" if strong_article else "feminine"
    if form.endswith("en") and (strong_article or phrase.before == "frau"):
        return "feminine"
    return "masculine"
