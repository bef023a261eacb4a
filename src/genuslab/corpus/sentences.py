"""Sentences by rule: the parser would take forty times as long as the tokeniser."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module

from genuslab.config.context import Language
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
_MORE_ABBREVIATIONS = {
    "de": "Abg. Anm. Art. Aufl. Bde. Hl. hl. Kap. Mag. Mill. Mrs. med. Sr. Ziff.",
    "en": "Capt. Col. Lt. No. Sgt. Sr. Vol. ca. cf. pp. vol.",
}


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


def split_sentences(text: str, language: Language = "de") -> list[str]:
    """Sentences that give the clean text again when joined by spaces."""
    sentences, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        end = boundary.end() - 1
        word = text[text.rfind(" ", 0, end) + 1 : end].lstrip('"„»«([')
        if not _is_abbreviation(word, boundary[1], language):
            sentences += _cut(text[start:end])
            start = end + 1
    return sentences + _cut(text[start:])


def _is_abbreviation(word: str, following: str, language: Language) -> bool:
    if word not in _abbreviations(language) and not _DOTTED.fullmatch(word):
        return False
    if language == "en" and word[0].isdigit():  # English writes no dot after an ordinal
        return False
    # "Ludwig XIV. Er ...": a capital on a function word shows a new sentence all the same.
    return len(following) == 1 or following.lower() not in function_words(language)


@cache
def function_words(language: Language) -> frozenset[str]:
    """In lower case. The English ones are spaCy's stop words."""
    from spacy.lang.en.stop_words import STOP_WORDS

    return frozenset(FUNCTION_WORDS if language == "de" else STOP_WORDS)


@cache
def _abbreviations(language: Language) -> frozenset[str]:
    exceptions = import_module(f"spacy.lang.{language}.tokenizer_exceptions").TOKENIZER_EXCEPTIONS
    return frozenset([*exceptions, *_MORE_ABBREVIATIONS[language].split()])


def _cut(sentence: str) -> list[str]:
    parts, start = [], 0
    while (end := sentence.find(" ", start + LONGEST_SENTENCE)) != -1:
        parts.append(sentence[start:end])
        start = end + 1
    return [*parts, sentence[start:]]
