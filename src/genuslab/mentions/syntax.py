"""The noun phrase and the clause around a mention, and the gender and number that they show.

Dependency labels are those of the TIGER treebank, which spaCy's German pipelines use.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from genuslab.corpus.parsing import gender_and_number
from genuslab.mentions.forms import FormReading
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

_APPOINTING = re.compile(
    r"(?:wieder)?gewählt|ernannt|berufen|befördert|bestellt|gekrönt|ausgebildet|geweiht|wurde|wird"
)
_COPULAS = {"ist", "war", "wurde", "wird", "blieb", "bleibt", "sei", "bin", "bist"}
_LIST_LINKS = {",", "und", "oder", "sowie"}
YEAR = re.compile(r"1\d{3}|20\d\d")


@dataclass(frozen=True)
class Phrase:
    head: "Token"
    determiners: list[str]
    """They are in lower case, and the nearest is last. Contractions such as *zum* count."""
    attributes: list[str]
    """These are the adjectives and numerals before the head, in lower case."""
    start: int

    @property
    def determiner(self) -> str:
        return self.determiners[-1] if self.determiners else ""

    @property
    def before(self) -> str:
        """Return the word before the phrase, in lower case."""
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


def is_other_word(phrase: Phrase, reading: FormReading) -> bool:
    """Tell whether a masculine form is another word here: *Berliner Mauer*, *die Leiter*."""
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
    """Return the number of the verb, if the noun alone is its subject."""
    alone = not any(child.dep_ in ("cd", "cj") for child in noun.children)
    return gender_and_number(noun.head)[1] if noun.dep_ == "sb" and alone else ""


def number_of(phrase: Phrase, reading: FormReading, paradigm: Paradigm) -> str:
    """Tell a mention's number by its form, or else by its determiner, its verb or the tagger."""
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


def gender_of(phrase: Phrase, reading: FormReading, number: str) -> str:
    """Nouns declined like adjectives show their gender in the singular only, with the article."""
    if reading.gender or number != "singular":
        return reading.gender
    form, strong_article = phrase.head.text, phrase.determiner.endswith("r")
    if form.endswith("e"):
        return "masculine" if strong_article else "feminine"
    if form.endswith("en") and (strong_article or phrase.before == "frau"):
        return "feminine"
    return "masculine"


def first_conjunct(noun: "Token") -> "Token":
    while noun.dep_ in ("cj", "cd"):
        noun = noun.head
    return noun


def first_in_list(noun: "Token") -> "Token":
    """Find the first of *Maler, Grafiker und Dichter* by word order, as the parser breaks lists."""
    while (start := phrase_of(noun).start) > 1 and noun.doc[start - 1].text in _LIST_LINKS:
        if noun.doc[start - 2].pos_ != "NOUN" or phrase_of(noun).determiners:
            break
        noun = noun.doc[start - 2]
    return noun


def finite_verb(token: "Token") -> "Token | None":
    return next((each for each in token.ancestors if each.tag_.endswith("FIN")), None)


def is_past(token: "Token") -> bool:
    """Tell whether the token's clause is in the preterite indicative, the tense of narration."""
    features = verb.morph.to_dict() if (verb := finite_verb(token)) else {}
    return features.get("Tense") == "Past" and features.get("Mood") == "Ind"


def is_timeless(token: "Token") -> bool:
    """Tell whether the token's clause is neither in the preterite nor in the perfect."""
    verb = finite_verb(token)
    if verb is None or is_past(token):
        return False
    perfect = verb.lower_.startswith(("ha", "is", "sind", "sei")) and any(
        child.dep_ == "oc" and child.tag_.endswith("PP") for child in verb.children
    )
    return not perfect


def is_anchored(token: "Token") -> bool:
    """Tell whether the sentence names a person or a year, and so is about something particular."""
    return any(each.ent_type_ == "PER" or YEAR.fullmatch(each.text) for each in token.doc)


def subject_of(verb: "Token") -> "Token | None":
    """Find a verb's subject, also at an auxiliary above it or in a coordinated clause."""
    while True:
        if subject := next((child for child in verb.children if child.dep_ == "sb"), None):
            return subject
        if verb.dep_ not in ("oc", "cj", "cd", "pd") or verb.tag_ == "VVIZU":
            return None
        verb = verb.head


def predicated_of(noun: "Token") -> "Token | None":
    """Find the X in *X ist Lehrer*, *X arbeitet als Lehrer*, *X wurde zum Lehrer ernannt*, *Xs Ruf
    Lehrer* and *Sie lobte X als Lehrer*."""
    for first in dict.fromkeys([first_conjunct(noun), first_conjunct(first_in_list(noun))]):
        if (bearer := _bearer(first)) and bearer not in (noun, first):
            return bearer
    return None


def number_of_bearer(bearer: "Token") -> str:
    """Tell the number of whoever bears a role. A subject has its verb's, and *ihr* shows none."""
    if bearer.tag_ == "PPOSAT":
        return "singular" if bearer.lower_.startswith(("mein", "dein", "sein")) else ""
    verb = finite_verb(bearer) if bearer.dep_ not in ("oa", "ag") else None
    return gender_and_number(verb or bearer)[1]


def _bearer(noun: "Token") -> "Token | None":
    phrase = phrase_of(noun)
    # "Von 1832 an war Steinheil Professor": the parser joins the name to the noun.
    if phrase.start > 1 and noun.doc[phrase.start - 2].lower_ in _COPULAS:
        between = noun.doc[phrase.start - 1]
        if between.text.istitle() and phrase.determiner in ("", "ein", "eine"):
            return between
    if noun.dep_ == "pd":
        return subject_of(noun.head)
    if phrase.before == "als" and not phrase.determiners:
        return _bearer_of_role(noun.doc[phrase.start - 1], noun)
    if noun.head.lower_ in _COPULAS and not phrase.determiners and noun.head.i < noun.i:
        # The parser often takes a bare predicate for the subject, or for an object.
        others = (c for c in noun.head.children if c.dep_ in ("sb", "pd") and c.i < noun.i)
        return next(others, None)
    preposition, verb = noun.head, noun.head.head
    appointed = preposition.lower_ in ("zum", "zur") and _APPOINTING.fullmatch(verb.lower_)
    if noun.dep_ == "nk" and (appointed or preposition.lower_ == "als"):
        return _object_or_subject(verb) if verb.pos_ in ("VERB", "AUX") else None
    return None


def _bearer_of_role(als: "Token", noun: "Token") -> "Token | None":
    before = als.doc[als.i - 1] if als.i else als
    if before.morph.get("Degree", []) == ["Cmp"] or before.lower_ in ("mehr", "anders", "weniger"):
        return None
    if before.pos_ == "NOUN":
        owners = (c for c in before.lefts if c.tag_ == "PPOSAT" or c.dep_ == "ag")
        if owner := next(owners, None):
            return owner
    verb = next((each for each in noun.ancestors if each.pos_ in ("VERB", "AUX")), None)
    return _object_or_subject(verb) if verb else None


def _object_or_subject(verb: "Token") -> "Token | None":
    """In *Sie lobte ihn als Lehrer* the role is the object's. An abstract object bears none."""
    for child in verb.children:
        if child.dep_ == "oa" and child.tag_ != "PRF" and child.pos_ in ("PRON", "PROPN"):
            return child
    return subject_of(verb)
