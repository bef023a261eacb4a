"""Signs in the parse that a noun is said of particular people, or of anyone.

Dependency labels are those of the TIGER treebank, which spaCy's German pipelines use.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from genuslab.corpus.parsing import gender_and_number
from genuslab.mentions.names import Name, gender_of_name, name_headed_by, surname
from genuslab.mentions.phrase import Phrase, phrase_of

if TYPE_CHECKING:
    from spacy.tokens import Token

SMALLEST_CROWD = 100

_PRONOUNS = {"masculine": "er", "feminine": "sie"}
_ANYONE = {"wer", "man", "jemand", "niemand", "jeder"}
_APPOINTING = re.compile(
    r"(?:wieder)?gewählt|ernannt|berufen|befördert|bestellt|gekrönt|ausgebildet|geweiht|wurde|wird"
)
_ANY_ONE = re.compile(r"(?:jed|kein|manch|irgendein)(?:e[mnrs]?)?")
_MANY = re.compile(
    r"(?:all|viel|manch|einig|wenig|kein|meist|mehrer|sämtlich|zahlreich|etlich|zahllos)e[nr]?|mehr"
)
_CROWDS = {"hunderte", "tausende", "zehntausende", "hunderttausende", "millionen"}
_GREETINGS = ("liebe", "werte", "geehrte", "verehrte", "geschätzte")
# Not "soll", which also reports hearsay about one person.
_PRESENT_MODALS = {"muss", "muß", "sollte", "darf", "kann", "müsste"}


class Sign(NamedTuple):
    evidence: str
    referent: str = ""


OTHER_GENDER = Sign("name of the other gender")


def sign_of_name(evidence: str, name: Name, gender: str) -> Sign:
    """*Anna Berg ist Lehrer* is no man, and in *weil die Kanzlerin Herrn Berg anrief* no Berg."""
    return Sign(evidence, surname(name)) if gender_of_name(name) in ("", gender) else OTHER_GENDER


def _first_conjunct(token: "Token") -> "Token":
    while token.dep_ in ("cj", "cd"):
        token = token.head
    return token


def _subject(verb: "Token") -> "Token | None":
    """Also that of an auxiliary above, or of the clause that this one is coordinated with."""
    while True:
        if subject := next((child for child in verb.children if child.dep_ == "sb"), None):
            return subject
        if verb.dep_ not in ("oc", "cj", "cd", "pd") or verb.tag_ == "VVIZU":
            return None
        verb = verb.head


def predicated_of(noun: "Token") -> "Token | None":
    """The subject in *X ist Lehrer*, *X arbeitet als Lehrer* and *X wurde zum Lehrer ernannt*."""
    noun = _first_conjunct(noun)
    if noun.dep_ == "pd":
        return _subject(noun.head)
    preposition, verb = noun.head, noun.head.head
    if noun.dep_ != "nk" or verb.pos_ not in ("VERB", "AUX"):
        return None
    # With an object the noun is said of that: "Sie lobte ihn als Lehrer".
    if any(child.dep_ == "oa" and child.tag_ != "PRF" for child in verb.children):
        return None
    appointed = preposition.lower_ in ("zum", "zur") and _APPOINTING.fullmatch(verb.lower_)
    return _subject(verb) if preposition.lower_ == "als" or appointed else None


def individual_sign(noun: "Token", gender: str) -> Sign | None:
    """A name in loose apposition, or a named or pronoun subject that the noun is said of."""
    first = _first_conjunct(noun)
    beside = [child for child in noun.children if child.dep_ == "app"]
    if first.dep_ == "app":
        beside.append(first.head)
    for token in beside:
        if name := name_headed_by(token):
            return sign_of_name("apposition", name, gender)
    subject = predicated_of(noun)
    if (
        subject is None
        or gender_and_number(subject.head)[1] == "plural"
        or _is_denied(first, subject)
    ):
        return None
    if subject.lower_ == _PRONOUNS[gender]:
        return Sign("predicate")
    name = name_headed_by(subject)
    return sign_of_name("predicate", name, gender) if name else None


def _is_denied(noun: "Token", subject: "Token") -> bool:
    """*Er ist kein Lehrer* speaks of no teacher. *Nicht nur Lehrer* does."""
    words = {word.lower_ for head in (noun, noun.head, subject.head) for word in head.children}
    return (
        bool(words & {"kein", "keine", "nie", "niemals", "nicht"})
        and "nur" not in noun.doc.text.split()
    )


def general_sign(phrase: Phrase, number: str, form_shows_number: bool) -> Sign | None:
    if number == "singular":
        return _general_singular(phrase)
    return _general_plural(phrase, form_shows_number)


def _general_singular(phrase: Phrase) -> Sign | None:
    noun, verb = phrase.head, phrase.head.head
    if subject := predicated_of(noun):
        # "Ich bin kein Jurist" is said of one person.
        definite = phrase.determiner in ("der", "die")
        return Sign("anyone") if subject.lower_ in _ANYONE and not definite else None
    if any(map(_ANY_ONE.fullmatch, phrase.determiners)) or phrase.before in ("pro", "je"):
        return Sign("quantifier")
    if phrase.determiner in ("ein", "eine") and noun.dep_ == "sb":
        conditional = any(child.lower_ in ("wenn", "falls", "sofern") for child in verb.children)
        if conditional or verb.lower_ in _PRESENT_MODALS:
            return Sign("indefinite")
    return None


def _general_plural(phrase: Phrase, form_shows_number: bool) -> Sign | None:
    noun, modifiers = phrase.head, phrase.determiners + phrase.attributes
    # A list of names, or a greeting, is about particular people of unknown gender.
    if any(child.tag_ == "NE" and child.dep_ in ("nk", "app") for child in noun.rights):
        return None
    if any(word.startswith(_GREETINGS) for word in [phrase.before, *modifiers]):
        return None
    if any(map(_MANY.fullmatch, modifiers)) or _counts_a_crowd(phrase):
        return Sign("quantifier")
    # "die Lehrer und Schüler" and "Merkels Minister" are definite.
    definite = phrase.determiners or phrase_of(_first_conjunct(noun)).determiners
    if definite or any(child.dep_ == "ag" or child.tag_ == "CARD" for child in noun.lefts):
        return None
    # A bare predicate is as likely to be a singular that the tagger missed.
    predicative = phrase.before == "als" or _first_conjunct(noun).dep_ in ("pd", "app", "ROOT")
    return None if predicative and not form_shows_number else Sign("bare plural")


def _counts_a_crowd(phrase: Phrase) -> bool:
    digits = "".join(word.replace(".", "") for word in phrase.attributes if word[0].isdigit())
    many_digits = digits.isdigit() and len(digits) >= len(str(SMALLEST_CROWD))
    return many_digits or phrase.before in _CROWDS
