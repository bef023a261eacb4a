"""Paragraphs and their documents, which every reader yields, and the cleaning of their text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from genuslab.corpus.joining import join_lines, split_lines
from genuslab.files import limits
from genuslab.files.text import repaired

PART_LENGTH = 50

# Soft hyphens, zero-width marks and control characters would hide a word from its paradigm.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Document:
    doc_id: str
    year: int | None = None
    title: str = ""
    metadata: dict[str, str] = field(default_factory=dict)
    part: int = 0
    """Where a file marks no documents, its parts stand in for them."""
    kind: str = ""
    """What a document is in this file, in words for the user: "a play"."""

    def part_with(self, number: int) -> "Document":
        """The same document, as the part that holds the paragraph of this number."""
        part = number // PART_LENGTH
        return self if part == self.part else replace(self, part=part)


@dataclass(frozen=True, slots=True)
class Paragraph:
    document: Document
    text: str
    """The text is one line, as `clean` returns it."""
    sentences: tuple[str, ...] = ()
    """The sentences, if the file marks them. Joined by spaces they are the text."""
    may_run_on: bool = False
    """The file does not say where its paragraphs end, so the next one may continue this one."""


def of_sentences(document: Document, sentences: Iterable[str]) -> Paragraph:
    """A paragraph of the sentences that a file marks, cleaned and without the empty ones."""
    kept = tuple(filter(None, (composed(each).rstrip("\xad") for each in sentences)))
    return Paragraph(document, " ".join(kept), kept)


def portions(texts: Iterable[str]) -> Iterator[list[str]]:
    """Group the lines or sentences of one paragraph, in several lists if it is too long for one."""
    held, length = [], 0
    for text in texts:
        held.append(text)
        length += len(text) + 1
        if length > limits.PARAGRAPH_CHARACTERS:
            yield held
            held, length = [], 0
    if held:
        yield held


def composed(text: str) -> str:
    """Clean and in NFC, for text that was not decoded whole or that had escapes in it."""
    return unicodedata.normalize("NFC", clean(repaired(text)))


def clean(text: str) -> str:
    """One line with single spaces between whole words, and nothing invisible.

    A soft hyphen at the very end stays, since its word may go on in the next line or paragraph.
    """
    text = text.strip()
    if "¬" in text or not text.isprintable():
        text = join_lines(split_lines(text))
        if not text.isprintable():
            cleaned = " ".join(_INVISIBLE.sub("", text).split())
            return f"{cleaned}\xad" if cleaned and text[-1] == "\xad" else cleaned
    return " ".join(text.split()) if "  " in text else text
