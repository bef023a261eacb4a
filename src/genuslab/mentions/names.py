"""People's names: beside a role noun, and role nouns that are surnames."""

from functools import cache
from typing import TYPE_CHECKING

from genuslab.corpus.parsing import gender_and_number
from genuslab.corpus.sentences import is_title
from genuslab.files.tables import read_rows
from genuslab.mentions.noun_types import is_office
from genuslab.mentions.paradigms import lexicon
from genuslab.resources import DATA

if TYPE_CHECKING:
    from spacy.tokens import Token

    from genuslab.mentions.forms import FormIndex

Name = list["Token"]

HONORIFICS = {"Herr": "masculine", "Herrn": "masculine", "Herren": "masculine", "Frau": "feminine"}
TITLES = {"Dr.", "Prof.", "Mag.", "Sir", "a.D.", "a.", "D."}
_PARTICLES = {"von", "van", "de", "der", "den", "zu", "vom"}
# Common surnames that Wiktionary does not mark as such.
_MORE_SURNAMES = """Bäcker Bürger Färber Fürst Gärtner Geiger Gerber Kellner Köhler Krämer Krieger
    Maler Meister Metzger Ritter Sänger Sattler Schuhmacher Schüler Schuster Vogt Zöllner"""


@cache
def _names(kind: str) -> frozenset[str]:
    rows = read_rows(DATA / "names.tsv", required=["name", "kind"])
    more = _MORE_SURNAMES.split() if kind == "surname" else []
    return frozenset([*(row["name"] for _, row in rows if row["kind"] == kind), *more])


def is_first_name(form: str) -> bool:
    return form in _names("first name")


def may_be_surname(noun: str) -> bool:
    return noun in _names("surname")


def honorific_before(noun: "Token") -> str | None:
    """Return the gender of a *Herr* or *Frau* before the word, also across a title."""
    before = [token.text for token in noun.doc[max(noun.i - 4, 0) : noun.i]]
    while before and before[-1] in TITLES:
        before.pop()
    if not before or before[-3:-1] == ["Damen", "und"]:  # Damen und Herren Minister
        return None
    return HONORIFICS.get(before[-1])


def _is_name_part(token: "Token") -> bool:
    return token.text[0].isupper() and (token.tag_ == "NE" or token.ent_type_ == "PER")


def _is_address(form: str) -> bool:
    return form in TITLES or form in HONORIFICS or is_title(form)


def name_after(noun: "Token", addressed: bool) -> Name:
    """Return the person's name that follows directly, as in *Lehrer Dr. Hans Berg*, or nothing."""
    sentence, place = noun.doc, noun.i + 1
    while place < len(sentence) and _is_address(sentence[place].text):
        addressed, place = True, place + 1
    name: Name = []
    for token in sentence[place:]:
        if name and not _leads_on(name[-1], token):
            break
        if _is_name_part(token) or token.text in _names("surname"):
            name.append(token)
        elif token.text not in _PARTICLES or token.ent_type_ != "PER" or token.ent_iob_ == "B":
            break
    if not name:
        return []
    # "Nachfolger Merkels" is somebody else.
    if any(token.dep_ == "ag" and token.text.endswith(("s", "’", "'")) for token in name):
        return []
    # So is the name in "dass der Lehrer Anna lobt".
    attached = any(token.head == noun or token.dep_ in ("nk", "app") for token in name)
    attached = attached or noun.head in name
    known = name[0].text in _names("surname") and name[0].dep_ != "sb"
    return name if addressed or known or (attached and _is_person(name)) else []


def _leads_on(part: "Token", following: "Token") -> bool:
    """Tell whether a name goes on after this part. In *Scholz Respekt* it does not."""
    if part.text.endswith("."):
        return len(part.text) == 2 and part.text not in ("I.", "V.")
    same_person = part.ent_type_ == "PER" and following.ent_iob_ == "I"
    if is_first_name(part.text):
        return same_person or following.tag_ != "NN" or following.text in _names("surname")
    return same_person and part.dep_ == "pnc" and following.tag_ != "NN"


def name_headed_by(token: "Token") -> Name:
    """Return the person's name that this token heads, or nothing."""
    if token.pos_ == "NOUN" and (name := name_after(token, addressed=token.text in HONORIFICS)):
        return name
    if not _is_name_part(token):
        return []
    name = sorted([token, *(part for part in token.children if part.dep_ == "pnc")])
    return name if _is_person(name) else []


def _is_person(name: Name) -> bool:
    if len(name) > 1 and is_first_name(name[0].text):
        return True
    return any(token.ent_type_ == "PER" for token in name)


def surname(name: Name) -> str:
    """Return the last part of a name that is a word. In *Ludwig XIV.* that is *Ludwig*."""
    return next((token.text for token in reversed(name) if token.text[-1].islower()), "")


def gender_of_name(name: Name) -> str:
    """Tell a name's gender by *Herr*, *Frau* or a first name. A surname alone shows none."""
    first = next((token for token in name if token.text not in TITLES), name[0])
    if honorific := HONORIFICS.get(first.text) or honorific_before(first):
        return honorific
    gender = gender_and_number(first)[0] if is_first_name(first.text) else ""
    return gender if gender != "neuter" else ""


def is_surname(token: "Token", noun: str, has_determiner: bool, index: "FormIndex") -> bool:
    """Tell whether a masculine form is someone's name, as in *Frau Richter* or *Hans Koch*."""
    if token.text not in (noun, noun + "s") or has_determiner:
        return False
    tagged = token.tag_ == "NE"
    # Beckenbauer and Hofreiter only look like compounds.
    if tagged and token.ent_type_ == "PER" and noun not in lexicon() and not is_office(noun):
        return True
    if not tagged and noun not in _names("surname"):
        return False
    previous = token.nbor(-1) if token.i else None
    if previous and (is_first_name(previous.text) or previous.text in TITLES):
        return True
    if name_after(token, addressed=False):
        return False
    if previous and (previous.text in (*HONORIFICS, "Familie") or index.read(previous.text)):
        return noun in _names("surname")
    return tagged and token.ent_type_ == "PER"
