"""The demo's synthetic corpora, with known answers planted in them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SyntheticDocument:
    """Both synthetic corpora consist of such documents."""

    doc_id: str
    year: int
    title: str
    paragraphs: list[str]
