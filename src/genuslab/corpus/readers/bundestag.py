"""The Bundestag's own XML since 2017, as whole sittings or single speeches."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document, Paragraph, composed
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.speeches import (
    CHAIR_LABEL,
    Turn,
    is_chair,
    name_and_party,
    speech,
    speeches,
)
from genuslab.corpus.readers.xml_files import Element, elements, first_tags, first_text, text_of

ROOTS = ("dbtplenarprotokoll", "tagesordnungspunkt", "rede")

# A single speech has no date, but its id holds the legislative period and the sitting.
_ID = re.compile(r"ID(\d\d)(\d{1,3})\d{5}")
# For each period that is over: its first year, and the first sitting of each later year.
_NEW_YEARS = {"19": (2017, [6, 73, 139, 203]), "20": (2021, [10, 78, 146, 209])}


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    for root in elements(file, *first_tags(file)[:1] or ROOTS):
        for page_number in root.iterfind(".//a[@typ]"):
            page_number.tag = "fussnote"
        etree.strip_elements(root, "fussnote", with_tail=False)
        days = [root.get("sitzung-datum"), *(day.get("date") for day in root.iter("datum"))]
        title = first_text(root, "plenarprotokoll-nummer")
        sitting = Document(file.stem, file.year, title)
        for part in root.iter("sitzungsbeginn", "tagesordnungspunkt", "rede"):
            yield from speeches(_turns(part, sitting, next(filter(None, days), "")))


def _turns(part: Element, sitting: Document, date: str) -> list[Turn]:
    """The turns of all but the chair, who has the floor until a speaker is named."""
    doc_id = part.get("id") or f"{sitting.doc_id}:{part.sourceline}"
    if (number := _ID.fullmatch(doc_id)) and number[1] in _NEW_YEARS:
        first_year, new_years = _NEW_YEARS[number[1]]
        sitting = replace(sitting, year=first_year + bisect_right(new_years, int(number[2])))
    turns: list[Turn] = []
    said: list[Paragraph | None] = []
    for child in part:
        text = text_of(child) if child.tag in ("p", "zitat") else ""
        is_label = child.get("klasse") in ("redner", "N")
        if child.tag in ("name", "rede") or (is_label and CHAIR_LABEL.fullmatch(text)):
            said = []
        elif child.get("klasse") == "redner":
            said = []
            if person := _speaker(child):
                own_id = f"{doc_id}:{len(turns) + 1}" if turns else doc_id
                turns.append(Turn(speech(sitting, own_id, *person, date), said))
        # The classes AL_ and T_ are for lists of votes and for the agenda.
        elif not child.get("klasse", "").startswith(("AL_", "T_")):
            said.append(Paragraph(sitting, text) if text else None)
    return turns


def _speaker(label: Element) -> tuple[str, str] | None:
    """The name and party of the one who takes the floor, unless that is the chair."""
    person = label.find("redner")
    printed = composed((label.text if person is None else person.tail) or "")
    if CHAIR_LABEL.fullmatch(printed) or is_chair(first_text(person, "rolle_kurz")):
        return None
    parts = (first_text(person, part) for part in ("vorname", "namenszusatz", "nachname"))
    # "Graf" may stand both among the forenames and before the surname.
    name, party = " ".join(dict.fromkeys(" ".join(parts).split())), first_text(person, "fraktion")
    printed_name, printed_party = name_and_party(printed)
    # A few records run two members together ("SPDCDU/CSU"). The printed label is right.
    if not name or (printed_party and printed_party != party and printed_party in party):
        return printed_name, printed_party
    return name, party
