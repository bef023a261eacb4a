"""A synthetic document of either corpus."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    doc_id: str
    year: int
    title: str
    paragraphs: list[str]
