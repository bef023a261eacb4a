"""The demo's synthetic corpora, with known answers planted in them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from genuslab.config.settings import Demo
from genuslab.demo.historical import historical_corpus
from genuslab.demo.lexicon import SyntheticDocument
from genuslab.demo.modern import PlantedMention, modern_corpus

GENRE = "synthetic"
CORPUS_COLUMNS = ("doc_id", "year", "genre", "title", "text")
PLANTED_COLUMNS = [field.rstrip("_") for field in PlantedMention._fields]


def write_corpora(historical: Path, modern: Path, planted: Path, settings: Demo, seed: int) -> None:
    """Write both corpora with a row for each paragraph, and `planted` with one for each mention."""
    # A stream of its own for each corpus, so that resizing one leaves the other as it was.
    _write_corpus(historical, historical_corpus(settings.period_words, Random(f"{seed} old")))
    documents, mentions = modern_corpus(
        settings.documents, settings.male_share, Random(f"{seed} modern")
    )
    _write_corpus(modern, documents)
    _write_table(planted, PLANTED_COLUMNS, mentions)


def _write_corpus(path: Path, documents: list[SyntheticDocument]) -> None:
    rows = (
        (document.doc_id, document.year, GENRE, document.title, paragraph)
        for document in documents
        for paragraph in document.paragraphs
    )
    _write_table(path, CORPUS_COLUMNS, rows)


def _write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for row in (columns, *rows):
            file.write("\t".join(map(str, row)) + "\n")
