"""TEI. Each `<TEI>` is a document, or each speech in GermaParl and ParlaMint."""

from collections.abc import Iterator
from dataclasses import replace

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document, Paragraph
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.parlamint import Speakers, speakers_beside
from genuslab.corpus.readers.speeches import Turn, is_chair, name_and_party, speech, speeches
from genuslab.corpus.readers.tei_header import day_of_sitting, describe
from genuslab.corpus.readers.tei_text import RunningText
from genuslab.corpus.readers.xml_files import Element, elements, find_all, first_text, name, text_of

ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    names = set()
    for number, work in enumerate(elements(file, "TEI", "TEI.2"), start=1):
        doc_id = file.stem if work.getparent() is None else work.get("xml_id") or work.get("id")
        if not doc_id or doc_id in names:
            doc_id = f"{file.stem}:{number}"
        names.add(doc_id)
        header = work.find("{*}teiHeader")
        for text in work.iterfind("{*}text"):
            is_play = text.find("{*}body/{*}div/{*}sp") is not None or (
                text.find("{*}front//{*}castList") is not None
            )
            document = describe(doc_id, header, work, "a play" if is_play else "a work")
            running = RunningText(reading, f"{file}, {doc_id},")
            if _is_parliament(header, text):
                yield from _Sitting(file, work, document, running).paragraphs(text)
            else:
                yield from running.paragraphs(text, document)


def _is_parliament(header: Element | None, text: Element) -> bool:
    if (turn := next(text.iter("{*}sp", "{*}u"), None)) is None:
        return False
    return bool(
        {"party", "parliamentary_group"} & set(turn.keys())
        or {"#chair", "#regular", "#guest"} & set(turn.get("ana", "").split())
        or find_all(header, "legislativePeriod")
        or any("parla" in each.get("ana", "") for each in find_all(header, "meeting"))
    )


class _Sitting:
    """Reads the speeches of one sitting: GermaParl's `<sp>` and ParlaMint's `<u>`."""

    def __init__(
        self, file: OpenFile, work: Element, document: Document, running: RunningText
    ) -> None:
        self._file, self._running = file, running
        self._date = day_of_sitting(work.find("{*}teiHeader"))
        self._document = replace(document, year=document.year or file.year)
        self._own, self._count = Speakers(), 0
        for each in [work, *work.iterancestors()]:
            for header in each.iterfind("{*}teiHeader"):
                self._own.add(header)

    def paragraphs(self, text: Element) -> Iterator[Paragraph]:
        beside = speakers_beside(self._file) if text.find(".//{*}u") is not None else Speakers()
        for debate in text.iter("{*}body", "{*}div"):
            yield from speeches(self._turns(debate, beside))
        self._running.check_layer()

    def _turns(self, debate: Element, beside: Speakers) -> Iterator[Turn]:
        label = ""
        for child in debate:
            if name(child) == "note" and child.get("type") == "speaker":
                label = text_of(child)
            elif name(child) in ("sp", "u"):
                roles = [child.get("role", ""), *child.get("ana", "").split()]
                if not any(map(is_chair, roles)):
                    document = self._speech(child, first_text(child, "speaker") or label, beside)
                    yield Turn(document, list(self._running.spoken(child, document)))
                label = ""

    def _speech(self, turn: Element, label: str, beside: Speakers) -> Document:
        self._count += 1
        doc_id = turn.get("xml_id") or f"{self._document.doc_id}:{self._count}"
        who = turn.get("who", "").lstrip("#")
        speaker, party = (
            self._own.name_and_party(who, self._date)
            or beside.name_and_party(who, self._date)
            or name_and_party(label)
        )
        speaker = turn.get("name") or speaker or who
        party = turn.get("party") or turn.get("parliamentary_group") or party
        described = speech(self._document, doc_id, speaker, party, self._date)
        return beside.utterances.get(doc_id) or described
