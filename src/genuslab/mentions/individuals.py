"""Signs that a singular is said of one particular person. They hold for both genders alike."""

import re
from typing import TYPE_CHECKING, NamedTuple

from genuslab.mentions import noun_types
from genuslab.mentions.clauses import (
    first_conjunct,
    is_anchored,
    is_past,
    number_of_bearer,
    predicated_of,
)
from genuslab.mentions.names import (
    HONORIFICS,
    TITLES,
    Name,
    gender_of_name,
    is_first_name,
    name_headed_by,
    surname,
)
from genuslab.mentions.phrase import Phrase, phrase_of

if TYPE_CHECKING:
    from spacy.tokens import Token

LONGEST_SURNAME = 12

ANYONE = {"wer", "man", "jemand", "niemand", "jeder"}
GREETINGS = ("liebe", "werte", "geehrte", "verehrte", "geschätzte")
DEFINITE = {"der", "die", "den", "dem", "des", "vom"}

_PRONOUNS = {
    "masculine": re.compile(r"er|ihn|sein(?:e[mnrs]?)?"),
    "feminine": re.compile(r"sie|ihr(?:e[mnrs]?)?"),
}
_POSSESSIVE = re.compile(r"(?:[mds]ein|ihr)(?:e[mnrs]?)?")
_SECOND_PERSON = re.compile(r"[Dd]u|[Dd]i(?:r|ch)|Sie|Ihnen|[Ee]uch|!")
_INTERJECTIONS = {"o", "oh", "ach", "ah", "he", "hallo", "nun", "du", "ja", "nein"}


class Sign(NamedTuple):
    evidence: str
    referent: str = ""


OTHER_GENDER = Sign("name of the other gender")
_MAY_BE_INSTITUTION = Sign("may be an institution")


def sign_of_name(evidence: str, name: Name, gender: str) -> Sign:
    """*Anna Berg ist Lehrer* is no man, and in *weil die Kanzlerin Herrn Berg anrief* no Berg."""
    return Sign(evidence, surname(name)) if gender_of_name(name) in ("", gender) else OTHER_GENDER


def individual_sign(noun: "Token", citation: str, gender: str) -> Sign | None:
    """A name in loose apposition, or a name or pronoun that the noun is said of."""
    first = first_conjunct(noun)
    beside = [child for child in noun.children if child.dep_ == "app"]
    if first.dep_ == "app":
        beside.append(first.head)
    for token in beside:
        if name := name_headed_by(token):
            return sign_of_name("apposition", name, gender)
    bearer = predicated_of(noun)
    if bearer is None or number_of_bearer(bearer) == "plural" or _is_denied(first, bearer):
        return None
    if _PRONOUNS[gender].fullmatch(bearer.lower_):
        return Sign("predicate")
    if bearer.tag_ == "PRELS" and bearer.head.dep_ == "rc":
        bearer = bearer.head.head
    name = name_headed_by(bearer) or _unknown_surname(bearer, citation)
    return sign_of_name("predicate", name, gender) if name else None


def institution_sign(noun: "Token", citation: str, sign: Sign | None) -> Sign | None:
    """Find a sign that the noun is said of an institution, given any `sign` of a person."""
    if noun_types.is_mostly_body(citation):
        # In "der Hersteller Bosch" a firm's name looks like a surname.
        personal = sign and (
            not sign.referent
            or any(
                is_first_name(word.text) or word.text in TITLES or word.text in HONORIFICS
                for word in noun.doc
            )
        )
        return None if personal else _MAY_BE_INSTITUTION
    if sign and sign.evidence != "predicate":
        return None
    first, start = first_conjunct(noun), phrase_of(noun).start
    bearer = predicated_of(noun) or (first.head if first.dep_ == "app" else None)
    if bearer is not None and bearer.tag_ == "PRELS" and bearer.head.dep_ == "rc":
        bearer = bearer.head.head
    # "die Stadt als Trägerin", wherever the parse has hung the "als"
    if phrase_of(noun).before == "als" and start > 1 and noun.doc[start - 2].dep_ == "sb":
        bearer = noun.doc[start - 2]
    if bearer is None:
        return None
    if bearer.pos_ == "NOUN" and noun_types.is_institution(bearer.text):
        return Sign("institution")
    # The tagger often takes a surname for a place or a firm, above all one that it has never seen.
    named = bearer.ent_type_ in ("ORG", "LOC") and bearer.pos_ == "PROPN" and not sign
    return _MAY_BE_INSTITUTION if named and (bearer.text.isupper() or not bearer.is_oov) else None


def _unknown_surname(token: "Token", role: str) -> Name:
    """A proper noun without an article, unless it may well be a place or an organisation."""
    bare = phrase_of(token).start == token.i
    if not bare or not token.text.istitle() or token.pos_ not in ("NOUN", "PROPN"):
        return []
    if noun_types.may_be_body(role) or noun_types.may_be_thing(role):
        return []
    # The tagger only guesses at a word that it has never seen.
    unseen = token.is_oov and len(token.vocab.vectors) and len(token.text) <= LONGEST_SURNAME
    return [token] if unseen or (token.tag_ == "NE" and token.ent_type_ != "LOC") else []


def _is_denied(noun: "Token", subject: "Token") -> bool:
    """*Er ist kein Lehrer* speaks of no teacher. *Nicht nur Lehrer* does."""
    words = {word.lower_ for head in (noun, noun.head, subject.head) for word in head.children}
    return (
        bool(words & {"kein", "keine", "nie", "niemals", "nicht"})
        and "nur" not in noun.doc.text.split()
    )


def nameless_sign(phrase: Phrase, noun: str) -> Sign | None:
    """Weaker signs, which show one person without saying who."""
    head = phrase.head
    if _is_vocative(phrase):
        return Sign("vocative")
    if noun_types.may_be_body(noun) or any(token.lower_ in ANYONE for token in head.doc):
        return None
    if _POSSESSIVE.fullmatch(phrase.determiner):
        # "Ihr Arzt" in a leaflet and "seinen Anwalt fragen" in a rule of law are anyone's.
        known = phrase.determiner.startswith("mein") or is_past(head)
        return Sign("possessive") if known else None
    if phrase.determiner not in DEFINITE or noun_types.is_everyday_role(noun):
        return None
    particular = is_past(head) and (is_anchored(head) or noun_types.is_title(noun))
    return Sign("narrative") if particular else None


def _is_vocative(phrase: Phrase) -> bool:
    """*Schweig, Kamerad!* and *Mein Freund, was tust du?*"""
    sentence, end = phrase.head.doc, phrase.head.i + 1
    if phrase.determiner not in ("", "mein", "meine") or end == len(sentence):
        return False
    opens = not phrase.before[:1].isalnum() or phrase.before in _INTERJECTIONS
    in_list = phrase.head.dep_ in ("cj", "app") or any(c.dep_ == "cj" for c in phrase.head.rights)
    in_list &= not any(word.startswith(GREETINGS) for word in phrase.attributes)
    speaks_to = any(_SECOND_PERSON.fullmatch(token.text) for token in sentence)
    return opens and sentence[end].text in ",!?." and speaks_to and not in_list
