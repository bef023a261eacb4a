"""What a reader gets from some files, to show to the user."""

from collections.abc import Iterable, Iterator
from typing import Any

from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.segmenting import segment
from genuslab.corpus.tokens import Tokeniser


def list_paragraphs(paragraphs: Iterable[Paragraph], tokens: bool) -> Iterator[dict[str, Any]]:
    """With `tokens`, the paragraphs as they are stored: rejoined, and split into sentences."""
    if not tokens:
        yield from map(_row, paragraphs)
        return
    tokeniser = Tokeniser()
    for paragraph, sentences in segment(paragraphs):
        yield _row(paragraph) | {"sentences": [tokeniser.forms(each) for each in sentences]}


def _row(paragraph: Paragraph) -> dict[str, Any]:
    document = paragraph.document
    row = {"doc_id": document.doc_id, "year": document.year, "title": document.title}
    return row | document.metadata | {"text": paragraph.text}
