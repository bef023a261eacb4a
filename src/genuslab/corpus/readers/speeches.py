"""What the records of all parliaments share: turns at speaking, and the speeches made of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from genuslab.corpus.dates import year_of
from genuslab.corpus.paragraph import Document, Paragraph, composed, of_sentences
from genuslab.corpus.sentences import ends_sentence

_CHAIR = re.compile(
    r"(?i)chair(?:person)?|presidency|vorsitzende\S*|(?:vize|alters)?präsident(?:in)?"
)
CHAIR_LABEL = re.compile(r"(?:Vizep|Altersp|P)räsident(?:in)? (?!de[rs] )[^:]*:?")
_LABEL = re.compile(r"(?:Abgeordneter? )?([^(,:]*).*?(?:\(([^()]*)\))? ?:?")
# The parties that the records spell in several ways, by their letters and digits.
_PARTIES = {
    "bündnis90diegrünen": "BÜNDNIS 90/DIE GRÜNEN",
    "cducsu": "CDU/CSU",
    "dielinke": "DIE LINKE",
    "linke": "DIE LINKE",
    "fdp": "FDP",
    "fraktionslos": "fraktionslos",
    "grüne": "Grüne",
    "na": "",
    "": "",
}


class Turn(NamedTuple):
    """What one person says before the next has the floor."""

    document: Document
    paragraphs: list[Paragraph | None]
    """None stands for an interjection."""


def is_chair(role: str) -> bool:
    return bool(_CHAIR.fullmatch(role.strip("#")))


def name_and_party(label: str) -> tuple[str, str]:
    """The two parts of a speaker's label, such as "Anna Berg (Kiel) (SPD):"."""
    found = _LABEL.fullmatch(composed(label)[:300])
    return (found[1].strip(), found[2] or "") if found else ("", "")


def speech(sitting: Document, doc_id: str, speaker: str, party: str, date: str) -> Document:
    """The document of one speech. Its speaker is also its author, and so its source."""
    speaker, party = composed(speaker), composed(party).strip(";")
    party = _PARTIES.get(re.sub(r"\W", "", party.lower()), party)
    date = re.sub(r"^(\d\d)\.(\d\d)\.(\d{4})$", r"\3-\2-\1", date.strip())
    metadata = {"speaker": speaker, "party": party, "date": date, "author": speaker}
    return Document(doc_id, year_of(date) or sitting.year, sitting.title, metadata, kind="a speech")


def speeches(turns: Iterable[Turn]) -> Iterator[Paragraph]:
    """Yield each speech whole, from the turns of a debate without those of the chair.

    A speech goes on when its speaker has the floor again after the chair or one other member.
    """
    held: list[Turn] = []
    last_two: list[Turn] = []
    for turn in turns:
        speaker = turn.document.metadata["speaker"]
        same = (each for each in last_two if each.document.metadata == turn.document.metadata)
        if speaker and (resumed := next(same, None)):
            resumed.paragraphs.extend([None, *turn.paragraphs])
            turn = resumed
        else:
            held.append(turn)
        last_two = [*(each for each in last_two if each is not turn), turn][-2:]
        while not any(held[0] is each for each in last_two):
            yield from _uninterrupted(held.pop(0))
    for turn in held:
        yield from _uninterrupted(turn)


def _uninterrupted(turn: Turn) -> list[Paragraph]:
    """The paragraphs of a speech, with each sentence that an interjection cuts joined again."""
    whole: list[Paragraph] = []
    interrupted = False
    for paragraph in turn.paragraphs:
        if paragraph is None:
            interrupted = True
        elif paragraph.text:
            if interrupted and whole and not ends_sentence(whole[-1].text):
                paragraph = _joined(whole.pop(), paragraph)
            whole.append(
                replace(paragraph, document=turn.document, may_run_on=not paragraph.sentences)
            )
            interrupted = False
    return whole


def _joined(first: Paragraph, second: Paragraph) -> Paragraph:
    if not (first.sentences and second.sentences):
        return Paragraph(first.document, f"{first.text} {second.text}")
    cut = f"{first.sentences[-1]} {second.sentences[0]}"
    return of_sentences(first.document, [*first.sentences[:-1], cut, *second.sentences[1:]])
