"""I5, the TEI dialect of DeReKo. Each `<idsText>` is a document."""

from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_of
from genuslab.corpus.paragraph import Document, Paragraph
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.tei import RunningText
from genuslab.corpus.readers.xml_files import Element, elements, first_text

ROOTS = ("idsCorpus", "idsDoc", "idsText")

# The pubDate outside sourceDesc is that of the corpus's release.
_DATES = ("creatDate", "sourceDesc//pubDate[@type='year']", "sourceDesc//pubDate")
_TITLES = ("analytic/h.title[@type='main']", "analytic/h.title", "monogr/h.title", "t.title")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    for number, element in enumerate(elements(file, "idsText"), start=1):
        document = _document(element, f"{file.stem}:{number}")
        for text in element.iterfind("{*}text"):
            yield from RunningText(reading, f"{file}, {document.doc_id},").paragraphs(
                text, document
            )


def _document(element: Element, fallback: str) -> Document:
    # The texts of a book leave its description to the header of their <idsDoc>.
    headers = [each.find("{*}idsHeader") for each in [element, *element.iterancestors("{*}idsDoc")]]

    def field(*paths: str) -> str:
        return next(filter(None, (first_text(header, *paths) for header in headers)), "")

    years = (year_of(first_text(header, path)) for header in headers for path in _DATES)
    metadata = {"author": field("h.author"), "genre": field("textType", "textTypeArt")}
    return Document(
        field("textSigle") or element.get("id") or fallback,
        next(filter(None, years), None),
        field(*_TITLES),
        {key: value for key, value in metadata.items() if value},
        kind="a text with its own siglum",
    )
