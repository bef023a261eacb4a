"""Paragraphs and sentences as they are stored: the file's own where it marks them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from genuslab.config.context import Language
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.sentences import LONGEST_SENTENCE, rejoin, split_sentences


def segment(
    paragraphs: Iterable[Paragraph], language: Language = "de"
) -> Iterator[tuple[Paragraph, list[str]]]:
    """Each paragraph with its sentences. Hits and sampled sentences are never joined."""
    for may_run_on, run in groupby(paragraphs, lambda paragraph: paragraph.may_run_on):
        for paragraph in rejoin(run) if may_run_on else run:
            yield (
                paragraph,
                _marked(paragraph, language) or split_sentences(paragraph.text, language),
            )


def _marked(paragraph: Paragraph, language: Language) -> list[str]:
    return [
        piece
        for sentence in paragraph.sentences
        for piece in (
            split_sentences(sentence, language) if len(sentence) > LONGEST_SENTENCE else [sentence]
        )
    ]
