"""TEI, as in the DTA, DraCor, ELTeC and ReM. Each `<TEI>` is a document."""

from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import tei_text
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.tei_header import describe
from genuslab.corpus.readers.xml_files import elements

ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    names = set()
    for number, work in enumerate(elements(file, "TEI", "TEI.2"), start=1):
        doc_id = file.stem if work.getparent() is None else work.get("xml_id") or work.get("id")
        if not doc_id or doc_id in names:
            doc_id = f"{file.stem}:{number}"
        names.add(doc_id)
        for text in work.iterfind("{*}text"):
            is_play = text.find("{*}body/{*}div/{*}sp") is not None or (
                text.find("{*}front//{*}castList") is not None
            )
            kind = "a play" if is_play else "a work"
            document = describe(doc_id, work.find("{*}teiHeader"), work, kind)
            yield from tei_text.paragraphs(text, document, reading, f"{file}, {doc_id},")
