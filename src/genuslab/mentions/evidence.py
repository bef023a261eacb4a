"""Signs of who is meant: one person, an institution, or anyone who has the role.

The signs of one person hold for both genders alike.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from genuslab.mentions import noun_types
from genuslab.mentions.names import (
    HONORIFICS,
    TITLES,
    Name,
    gender_of_name,
    is_first_name,
    name_headed_by,
    surname,
)
from genuslab.mentions.syntax import (
    YEAR,
    Phrase,
    finite_verb,
    first_conjunct,
    first_in_list,
    is_anchored,
    is_past,
    is_timeless,
    number_of_bearer,
    phrase_of,
    predicated_of,
    subject_of,
)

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


class Sign(NamedTuple):
    evidence: str
    referent: str = ""


OTHER_GENDER = Sign("name of the other gender")
_MAY_BE_INSTITUTION = Sign("may be an institution")


def sign_of_name(evidence: str, name: Name, gender: str) -> Sign:
    """Make a sign of a name, unless it is of the other gender, as in *Anna Berg ist Lehrer*."""
    return Sign(evidence, surname(name)) if gender_of_name(name) in ("", gender) else OTHER_GENDER


def individual_sign(noun: "Token", citation: str, gender: str) -> Sign | None:
    """Find a name in loose apposition to the noun, or a name or pronoun that it is said of."""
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
    bearer = _antecedent(bearer)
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
    # "die Stadt als Trägerin", wherever the parse has hung the "als"
    if phrase_of(noun).before == "als" and start > 1 and noun.doc[start - 2].dep_ == "sb":
        bearer = noun.doc[start - 2]
    if bearer is None:
        return None
    bearer = _antecedent(bearer)
    if bearer.pos_ == "NOUN" and noun_types.is_institution(bearer.text):
        return Sign("institution")
    # The tagger often takes a surname for a place or a firm, above all one that it has never seen.
    named = bearer.ent_type_ in ("ORG", "LOC") and bearer.pos_ == "PROPN" and not sign
    return _MAY_BE_INSTITUTION if named and (bearer.text.isupper() or not bearer.is_oov) else None


def _antecedent(word: "Token") -> "Token":
    return word.head.head if word.tag_ == "PRELS" and word.head.dep_ == "rc" else word


def _unknown_surname(token: "Token", role: str) -> Name:
    """Take a proper noun without an article for a surname, unless it may be a place or a firm."""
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
    """Find one of the weaker signs, which show one person without saying who it is."""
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
    """Tell whether the phrase addresses somebody, as in *Mein Freund, was tust du?*"""
    sentence, end = phrase.head.doc, phrase.head.i + 1
    if phrase.determiner not in ("", "mein", "meine") or end == len(sentence):
        return False
    opens = not phrase.before[:1].isalnum() or phrase.before in _INTERJECTIONS
    in_list = phrase.head.dep_ in ("cj", "app") or any(c.dep_ == "cj" for c in phrase.head.rights)
    in_list &= not any(word.startswith(GREETINGS) for word in phrase.attributes)
    speaks_to = any(_SECOND_PERSON.fullmatch(token.text) for token in sentence)
    return opens and sentence[end].text in ",!?." and speaks_to and not in_list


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
    """Find a sign that the noun is said of anyone who has the role."""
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
    """Tell whether a modifier singles one out: *der 40-jährige Kunde*, *ein Sprecher der Firma*."""
    aged = any("jährig" in word for word in phrase.attributes)
    return aged or any(child.dep_ in ("ag", "app") for child in phrase.head.children)


def _is_conditional(phrase: Phrase) -> bool:
    verb = finite_verb(phrase.head)
    return verb is not None and any(child.lower_ in _CONDITIONS for child in verb.children)


def _states_rule(phrase: Phrase) -> bool:
    """Tell whether the clause is a condition or a habit, has a modal verb, or is said of *man*."""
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
    """Tell whether the profession itself is meant, as in *der Beruf des Lehrers*."""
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
