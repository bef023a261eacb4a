"""What a reader gets from some files, to show to the user."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from genuslab.corpus.readers import read_paragraphs
from genuslab.corpus.sentences import rejoin, split_sentences
from genuslab.corpus.tokens import Tokeniser
from genuslab.errors import UserError


def list_paragraphs(files: list[Path], tokens: bool) -> Iterator[dict[str, Any]]:
    """With `tokens`, the paragraphs as they are stored: rejoined, and split into sentences."""
    tokeniser, empty = Tokeniser() if tokens else None, True
    for path in files:
        for paragraph in rejoin(read_paragraphs(path)) if tokens else read_paragraphs(path):
            document, text, empty = paragraph.document, paragraph.text, False
            row: dict[str, Any] = {"doc_id": document.doc_id, "year": document.year}
            row |= {"title": document.title, **document.metadata, "text": text}
            if tokeniser is not None:
                row["sentences"] = [tokeniser.forms(each) for each in split_sentences(text)]
            yield row
    if empty:
        raise UserError(f"There is no text in {', '.join(map(str, files[:3]))}.")
