"""What every reader yields."""

import re
from dataclasses import dataclass, field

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


@dataclass(frozen=True, slots=True)
class Paragraph:
    document: Document
    text: str
    """Clean text: see `clean`."""


def clean(text: str) -> str:
    """Single spaces between words, and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", text).split())
