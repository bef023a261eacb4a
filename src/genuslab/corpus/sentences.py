"""Sentences by rule: the parser would take forty times as long as the tokeniser."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.corpus.paragraph import Paragraph

# Text without punctuation is cut, so that gensim (10,000 tokens) and the parser see all of it.
LONGEST_SENTENCE = 3000
LONGEST_REJOINED_PARAGRAPH = 20_000

_CLOSERS = "\"'“”‘’«»‹›)\\]"
_END = re.compile(rf"[.!?…][{_CLOSERS}]*$")
_BOUNDARY = re.compile(rf"[.!?…][{_CLOSERS}]* (?=(?:[–—-] )?[\"'„“‚«»‹›(\[]*([A-ZÄÖÜ\d]\w*))")
# An initial, an ordinal, or a dotted abbreviation such as z.B. or 3.5.
_DOTTED = re.compile(r"(?:[^\W\d_]|\d{1,3}|[IVX]+|(?:\w{1,2}\.)+\w{1,2}|\d+\.?[-–/]\d{1,2})\.")
_MORE_ABBREVIATIONS = "Abg. Anm. Art. Aufl. Bde. Hl. hl. Kap. Mag. Mill. Mrs. med. Sr. Ziff."


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-6:]))


def rejoin(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Join paragraphs that break in mid-sentence, as at applause in a transcript."""
    held = None
    for paragraph in paragraphs:
        if held and held.document == paragraph.document and _runs_on(held.text, paragraph.text):
            held = Paragraph(held.document, f"{held.text} {paragraph.text}")
            continue
        if held:
            yield held
        held = paragraph
    if held:
        yield held


def _runs_on(first: str, second: str) -> bool:
    if ends_sentence(first) or len(first) > LONGEST_REJOINED_PARAGRAPH:
        return False
    # A heading ends in a noun, and a capital follows it.
    last_word = first.rpartition(" ")[2]
    return (
        first[-1] in ",;–"
        or second[0] == "–"
        or second[0].islower()
        or (last_word.isalpha() and last_word.islower())
    )


def split_sentences(text: str) -> list[str]:
    """Sentences that give the clean text again when joined by spaces."""
    sentences, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        end = boundary.end() - 1
        word = text[text.rfind(" ", 0, end) + 1 : end].lstrip('"„»«([')
        if not _is_abbreviation(word, following=boundary[1]):
            sentences += _cut(text[start:end])
            start = end + 1
    return sentences + _cut(text[start:])


def _is_abbreviation(word: str, following: str) -> bool:
    if word not in _abbreviations() and not _DOTTED.fullmatch(word):
        return False
    # "Ludwig XIV. Er ...": a capital on a function word shows a new sentence all the same.
    return len(following) == 1 or following.lower() not in FUNCTION_WORDS


@cache
def _abbreviations() -> frozenset[str]:
    from spacy.lang.de.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

    return frozenset([*TOKENIZER_EXCEPTIONS, *_MORE_ABBREVIATIONS.split()])


def _cut(sentence: str) -> list[str]:
    parts, start = [], 0
    while (end := sentence.find(" ", start + LONGEST_SENTENCE)) != -1:
        parts.append(sentence[start:end])
        start = end + 1
    return [*parts, sentence[start:]]
