"""ParlaMint's plain text, and the files beside its text and its TEI that say who speaks."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.corpus.readers.speeches import Turn, is_chair, speech, speeches
from genuslab.corpus.readers.xml_files import Element, elements, find_all, first_text, person_name
from genuslab.errors import UserError
from genuslab.files import archives
from genuslab.files.tables import sheet_rows, unquote
from genuslab.files.text import lines
from genuslab.progress import say

_UTTERANCE = re.compile(r'"?([^\s_"]+_(\d{4}-\d\d-\d\d)[^\s"]+)"? *\t')
# A file that was changed by hand or by a spreadsheet. It is recognised only to be refused.
_CHANGED = re.compile(r"(?m)^\W?ParlaMint-\S+_\d{4}-\d\d-\d\d\S+[\t;,].*\[\[")
_NOTE = re.compile(r" ?\[\[.*?(?:]]+|$)")
_LIST = re.compile(r".*(?:-meta\.tsv|-list(?:Person|Org)\.xml)(?<!-ana-meta\.tsv)")
_PARTY_ID = re.compile(r"(?:parliamentaryGroup|politicalParty|party)\.(.+)")


def recognises(file: OpenFile) -> bool:
    start = file.start[:5000].lstrip()
    is_text = file.suffix == ".txt" and (_UTTERANCE.match(start) or _CHANGED.search(start))
    return bool(is_text) or _is_metadata(file)


def _is_metadata(file: OpenFile) -> bool:
    return "-meta" in file.stem and file.has_columns("id", "speaker_role")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    if _is_metadata(file):
        raise NotCorpusText(file, "ParlaMint's table of speakers, which is read with its text")
    forms_only(file, reading)
    yield from speeches(_turns(file))


def _turns(file: OpenFile) -> Iterator[Turn]:
    sitting, known = Document(file.stem, file.year), speakers_beside(file).utterances
    for number, line in enumerate(lines(file.text), start=1):
        if not line.strip():
            continue
        if not (key := _UTTERANCE.match(line.lstrip())):
            raise UserError(
                f"{file}, line {number}: this is not an id, a tab and a speech, as ParlaMint's "
                "lines are. Take the original file, or set format."
            )
        if key[1] not in known:
            _say_unknown(Path(file.place).parent)
        if document := known.get(key[1], speech(sitting, key[1], "", "", key[2])):
            text = clean(_NOTE.sub(" ", unquote(line.strip()[key.end() :].strip())))
            yield Turn(document, [Paragraph(document, text)])


@cache
def _say_unknown(folder: Path) -> None:
    say(
        f"Speeches in {folder} have no speaker and no party, and the chair's words stay in. "
        "Put ParlaMint's -meta.tsv beside each text."
    )


def described_speech(row: Mapping[str, str]) -> Document | None:
    """The speech that a row of -meta.tsv or a `<speech>` tag describes. The chair's is None."""
    if is_chair(row.get("speaker_role", "")):
        return None
    keys = ("id", "speaker_name", "speaker_party", "date")
    cells = ("" if row.get(key) == "-" else row.get(key, "") for key in keys)
    return speech(Document("", title=row.get("title", "")), *cells)


@dataclass
class Speakers:
    """What a corpus's tables and lists say, each entry under its id."""

    utterances: dict[str, Document | None] = field(default_factory=dict)
    persons: dict[str, Element] = field(default_factory=dict)
    parties: dict[str, str] = field(default_factory=dict)

    def add(self, lists: Element) -> None:
        for person in lists.iter("{*}person"):
            self.persons[person.get("xml_id", "")] = deepcopy(person)
        for party in lists.iter("{*}org"):
            if party.get("role") in ("parliamentaryGroup", "politicalParty"):
                name = first_text(party, "orgName[@full='abb']", "orgName[@full='init']")
                self.parties[party.get("xml_id", "")] = name or first_text(party, "orgName")

    def name_and_party(self, who: str, date: str) -> tuple[str, str] | None:
        """A person's name and party on that day, where the group in parliament comes first."""
        if (person := self.persons.get(who)) is None:
            return None
        names = [each for each in find_all(person, "persName") if _holds(each, date)]
        memberships = [each for each in find_all(person, "affiliation") if _holds(each, date)]
        ids = [each.get("ref", "").lstrip("#") for each in memberships]
        ids.sort(key=lambda key: not key.startswith("parliamentaryGroup"))
        parties = (self.parties.get(key) or "".join(_PARTY_ID.findall(key)) for key in ids)
        return person_name([*names, person][0]), next(filter(None, parties), "")


def _holds(fact: Element, date: str) -> bool:
    return not date or fact.get("from", "")[:10] <= date <= f"{fact.get('to', '9999')}~"


def speakers_beside(file: OpenFile) -> Speakers:
    """Look in the file's archive, or else in its folder and the one above."""
    path = Path(file.place).absolute()
    found = [each for each in path.parents if each.is_file()]
    if not found:
        corpus, sitting = file.stem.partition("_")[0], file.stem.removesuffix(".ana")
        names = [f"{sitting}-meta.tsv", f"{corpus}-listPerson.xml", f"{corpus}-listOrg.xml"]
        places = [folder / name for folder in path.parents[:2] for name in names]
        # Before version 3, the lists are in the header of the corpus's root file.
        places += [folder / f"{corpus}.xml" for folder in path.parents[:2]]
        found = [each for each in places if each.is_file() and each != path]
    return _read_speakers(*((each, each.stat().st_mtime_ns) for each in found))


@lru_cache(1)
def _read_speakers(*versions: tuple[Path, int]) -> Speakers:
    speakers = Speakers()
    for path, _ in versions:
        for file in _lists_in(path):
            if file.suffix == ".tsv":
                rows = sheet_rows(file, file.sheets, ["id"])
                speakers.utterances |= {row["id"]: described_speech(row) for _, row in rows}
            else:
                for lists in elements(file, "listPerson", "listOrg"):
                    speakers.add(lists)
    return speakers


def _lists_in(path: Path) -> Iterator[OpenFile]:
    for member in archives.members(path):
        is_list = _LIST.fullmatch(member.name) and "/._" not in f"/{member.name}"
        if not member.name or (is_list and not member.is_link):
            with closing(OpenFile(member, f"{path}/{member.name}".rstrip("/"))) as file:
                yield file
