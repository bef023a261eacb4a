"""Signs that a noun is said of anyone who has the role."""

import re
from typing import TYPE_CHECKING

from genuslab.mentions import noun_types
from genuslab.mentions.clauses import (
    YEAR,
    finite_verb,
    first_conjunct,
    first_in_list,
    is_anchored,
    is_past,
    is_timeless,
    predicated_of,
    subject_of,
)
from genuslab.mentions.individuals import ANYONE, DEFINITE, GREETINGS, Sign
from genuslab.mentions.phrase import Phrase, phrase_of

if TYPE_CHECKING:
    from spacy.tokens import Token

SMALLEST_CROWD = 100

_ANY_ONE = re.compile(r"(?:jed|kein|manch|irgendein)(?:e[mnrs]?)?")
_INDEFINITE = re.compile(r"ein(?:e[mnrs]?)?")
_MANY = re.compile(
    r"(?:all|viel|manch|einig|wenig|kein|meist|mehrer|sämtlich|zahlreich|etlich|zahllos|welch|solch"
    r"|wieviel)e[nr]?|mehr"
)
_DEMONSTRATIVE = re.compile(r"(?:dies|jen|beid)e[nr]?")
_CROWDS = re.compile(r"(?:zehn|hundert)?tausenden?|hunderten?|millionen|mio\.?")
_CONDITIONS = {"wenn", "falls", "sofern", "sobald"}
_HABITS = {"oft", "oftmals", "meist", "meistens", "häufig", "normalerweise", "üblicherweise"}
_WEAK_DEFINITES = re.compile(r"(?:zum|beim) \w*(?:arzt|bäcker|friseur|metzger|anwalt|therapeut)$")
_CALLINGS = {"Beruf", "Berufs", "Berufsbild", "Berufsstand", "Amt", "Ausbildung", "Umschulung"}
_OF_MEN = re.compile(
    r"(?:voll|schnurr|schnauz|kinn|backen|ziegen|dreitage|rausche)?b[aä]rt(?:e[ns]?|s|ig\w*)?"
    r"|bartwuchs|prostata\w*|hoden\w*|penis\w*|sperm\w+|erektion\w*|zeugungs\w+|ehefrau(?:en)?"
)
_MEN = re.compile(r"(?:ehe)?m(?:ann|änner)|(?:familien|groß)?v[aä]ter|witwer|männlich|jungen")
_HAVING = re.compile(
    r"(?:ge)?(?:tr[aäuü]g|ha[bt]|hätt|leid|litt|erkrank|w[aäu]chs|rasier|bek[ao]m|st[aeio]rb)\w*"
)


def fits_men_only(noun: "Token") -> bool:
    """Tell whether those meant are said to be men, or to have what only men have."""
    for word in noun.doc:
        if _MEN.fullmatch(word.lower_) and word.dep_ == "pd" and subject_of(word.head) == noun:
            return True
        if _OF_MEN.fullmatch(word.lower_):
            # "Ärzte behandeln Prostatakrebs" says nothing about the doctors.
            verb = next((each for each in word.ancestors if each.pos_ in ("VERB", "AUX")), None)
            had = verb and _HAVING.fullmatch(verb.lower_) and subject_of(verb) == noun
            attribute = word.head == noun and word.pos_ == "ADJ"
            if had or attribute or (word.head.lower_ == "mit" and word.head.i == noun.i + 1):
                return True
    return False


def generic_sign(phrase: Phrase, noun: str, number: str, form_shows_number: bool) -> Sign | None:
    if number == "singular":
        return _generic_singular(phrase, noun)
    return _generic_plural(phrase, noun, form_shows_number)


def _generic_singular(phrase: Phrase, noun: str) -> Sign | None:
    head = phrase.head
    if bearer := predicated_of(head):
        # "Ich bin kein Jurist" is said of one person.
        anyone = bearer.lower_ in ANYONE and phrase.determiner not in DEFINITE and not is_past(head)
        return Sign("anyone") if anyone else None
    if any(map(_ANY_ONE.fullmatch, phrase.determiners)) or phrase.before in ("pro", "je"):
        return Sign("quantifier")
    if is_anchored(head) or not is_timeless(head) or _is_identified(phrase):
        return None
    if _INDEFINITE.fullmatch(phrase.determiner):
        return Sign("indefinite") if _states_rule(phrase) else None
    if _WEAK_DEFINITES.match(f"{phrase.determiner} {noun.lower()}") or _names_calling(phrase):
        return Sign("kind")
    if phrase.determiner not in (*DEFINITE, "zum", "beim") or noun_types.is_office(noun):
        return None
    of_anyone = any(token.lower_ == "man" for token in head.doc) and _is_conditional(phrase)
    return Sign("kind") if noun_types.is_everyday_role(noun) or of_anyone else None


def _is_identified(phrase: Phrase) -> bool:
    """*der 40-jährige Kunde*, *ein Sprecher der Firma*"""
    aged = any("jährig" in word for word in phrase.attributes)
    return aged or any(child.dep_ in ("ag", "app") for child in phrase.head.children)


def _is_conditional(phrase: Phrase) -> bool:
    verb = finite_verb(phrase.head)
    return verb is not None and any(child.lower_ in _CONDITIONS for child in verb.children)


def _states_rule(phrase: Phrase) -> bool:
    """Whether the clause is a condition or a habit, has a modal verb, or is said of *man*."""
    verb = finite_verb(phrase.head)
    if verb is None:
        return False
    # "Ein Lehrer soll gestohlen haben" is hearsay about one person.
    hearsay = verb.lower_ in ("soll", "sollen") and any(
        child.tag_.endswith("PP") for infinitive in verb.children for child in infinitive.children
    )
    modal = verb.tag_ == "VMFIN" and not hearsay and not verb.lower_.startswith(("w", "möch"))
    words = {child.lower_ for child in verb.children}
    return modal or bool(words & (ANYONE | _CONDITIONS | _HABITS))


def _names_calling(phrase: Phrase) -> bool:
    """*der Beruf des Lehrers*, *die Ausbildung zum Koch*"""
    sentence, start = phrase.head.doc, phrase.start
    if not start or sentence[start - 1].text not in _CALLINGS:
        return False
    someones = any(
        token.lower_ in ("er", "sie", "ich") or token.tag_ == "PPOSAT" for token in sentence
    )
    return phrase.determiner in ("des", "der", "zum", "zur") and not someones


def _generic_plural(phrase: Phrase, noun: str, form_shows_number: bool) -> Sign | None:
    head, modifiers = phrase.head, phrase.determiners + phrase.attributes
    # A list of names, or a greeting, is about particular people of unknown gender.
    if any(child.tag_ == "NE" and child.dep_ in ("nk", "app") for child in head.rights):
        return None
    if any(word.startswith(GREETINGS) for word in [phrase.before, *modifiers]):
        return None
    if any(map(_MANY.fullmatch, modifiers)) or _counts_a_crowd(phrase):
        return Sign("quantifier")
    # "Merkels Minister" and "drei Lehrer" are particular ones.
    if any(child.dep_ == "ag" or child.tag_ == "CARD" for child in head.lefts):
        return None
    # The article in "die Lehrer und Schüler" holds for both.
    if determiners := phrase.determiners or phrase_of(first_conjunct(head)).determiners:
        particular = any(map(_DEMONSTRATIVE.fullmatch, determiners))
        return None if particular else _generic_definite_plural(phrase, noun)
    # A bare predicate is as likely to be a singular that the tagger missed.
    first = first_in_list(head)
    predicative = phrase_of(first).before == "als" or predicated_of(head) is not None
    predicative |= first_conjunct(head).dep_ in ("pd", "app", "ROOT")
    predicative |= not phrase.before.isalnum() and head.doc[head.i + 1 : head.i + 2].text in ",!?"
    plural_ending = any(word.endswith("e") for word in phrase.attributes)
    return Sign("bare plural") if form_shows_number or plural_ending or not predicative else None


def _generic_definite_plural(phrase: Phrase, noun: str) -> Sign | None:
    """The article alone does not tell: *die Spieler* may be a men's team."""
    # In a narrative, "die Römer" are an army.
    if noun_types.is_everyday_role(noun) or (
        noun_types.is_people(noun) and not is_past(phrase.head)
    ):
        return Sign("kind")
    if noun_types.is_office(noun) or is_anchored(phrase.head) or _is_identified(phrase):
        return None
    return Sign("rule") if is_timeless(phrase.head) and _states_rule(phrase) else None


def _counts_a_crowd(phrase: Phrase) -> bool:
    numerals = [
        word for word in phrase.attributes if word[0].isdigit() and not YEAR.fullmatch(word)
    ]
    digits = "".join(word.replace(".", "") for word in numerals)
    many_digits = digits.isdigit() and len(digits) >= len(str(SMALLEST_CROWD))
    before_head = phrase.head.nbor(-1).lower_ if phrase.head.i else ""
    return many_digits or any(map(_CROWDS.fullmatch, [phrase.before, before_head]))
