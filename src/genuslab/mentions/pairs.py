"""Pair forms, and the contrast between the two genders of a noun in one sentence."""

import re
from typing import TYPE_CHECKING

from genuslab.mentions.forms import FormIndex
from genuslab.mentions.paradigms import Paradigm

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


def _counterparts(token: "Token", paradigm: Paradigm, feminine: bool) -> list["Token"]:
    """The noun's tokens in the other gender, also shortened (*-lehrer*, *-innen*) or compounded."""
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
    """*Alle Läufer starten um neun, die Läuferinnen erst um zehn.*"""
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
