"""Cutting text into sentences and excerpts.

Sentences are found by rule, since the parser would take forty times as long as the tokeniser.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import groupby

from genuslab.config.section import Language
from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.corpus.paragraph import Paragraph

# Text without punctuation is cut, so that gensim (10,000 tokens) and the parser see all of it.
LONGEST_SENTENCE = 3000
LONGEST_REJOINED_PARAGRAPH = 20_000

_CLOSERS = "\"'“”‘’«»‹›)\\]"
_DOUBLE_QUOTES = '"„“”«»'
_END = re.compile(rf"[.!?…](?: ?[{_CLOSERS}])*$")
# A full stop, perhaps quotation marks with spaces around them, and the next sentence's first word.
_BOUNDARY = re.compile(
    rf"[.!?…][{_CLOSERS}]* (?=((?:[{_CLOSERS}] ){{0,2}})(?:[–—-] )?"
    r"(?:(?:[\"'„“‚«»‹›(\[]|,,|``) ?){0,5}([A-ZÄÖÜ\d]\w*))"
)
# The end of a sentence, where a space is missing beside a quotation mark or after a date.
_UNSPACED = re.compile(
    r"[.!?](?:(?<=[a-zäöüß\d]{2}.)(?:[“”\"«»](?=„?[A-ZÄÖÜ][a-zäöü])|(?=„[A-ZÄÖÜ]))"
    r"|(?<=[ .](?:1\d|20)\d\d\.)(?=[A-ZÄÖÜ][a-zäöü]))"
)
# An initial, an ordinal, or a dotted abbreviation such as z.B. or 3.5.
_DOTTED = re.compile(r"(?:[^\W\d_]|\d{1,3}|[IVX]+|(?:\w{1,2}\.)+\w{1,2}|\d+\.?[-–/]\d{1,2})\.")
# With its year, a date ends in no full stop of its own.
_DATE = (
    r"(?<![\d.])(?:[0-3]?\d\. ?(?:[01]?\d\. ?|[IVX]+\. ?|(?:[JFMASOND][a-zä]+(?:ar|ärz|il|ai|[nl]i"
    r"|ust|ber)|Mai|März) )(?:\d\d){1,2}|(?:1[1-9]|20)\d\d(?:[-–/]\d\d){0,2})"
)
_ENDS_IN_DATE = re.compile(rf"{_DATE}\.$")
DATE_AND_FULL_STOP = re.compile(rf"(?=.*\d\.)(.*{_DATE})\.([{_CLOSERS}]*)")
"""Matches a string without spaces in which a full stop follows a date with its year."""

_TITLES = """Ao ao apl Ass Assoc Bakk DDr dent Dipl Dkfm Doz Dr em habil Hon Ing jur Jun Kffr Kfm
    Mag med MMag mult oec phil Prim Priv Prof rer theol Univ vet""".split()
# Not a whole word at the end of a sentence, as in "Er ist Dipl.-Lehrer."
_SHORTENED = r"[^\W\d]{2,9}(?<!e[rn]|in|ur|ik|ng|rt|at|zt|[a-z]e)\."
_TITLE = re.compile(
    rf"(?:\S*[.‑–-])?(?:{'|'.join(_TITLES)})\.(?:in\.)?"
    rf"|(?:(?:[A-ZÄÖÜ][a-zäöü]+\.[-‑–])+|Dipl\.|Dr\.){_SHORTENED}"
)
_SUBJECT = re.compile(rf"\brer\. ?\w{{3,6}}\.$|\bDipl\. ?-? ?{_SHORTENED}$")
_MORE_ABBREVIATIONS = {
    "de": "Abg. Anm. Art. Aufl. Bde. Hl. hl. Kap. Mill. Mrs. Sr. Ziff.",
    "en": "Capt. Col. Lt. No. Sgt. Sr. Vol. ca. cf. pp. vol.",
}


def is_title(form: str) -> bool:
    """Whether this is an abbreviated academic title, such as *Univ.-Prof.*"""
    return bool(_TITLE.fullmatch(form))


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
        if end < start or _is_abbreviation(text[max(end - 60, 0) : end], boundary[2], language):
            continue
        for mark in boundary[1].split():
            if not _closes(mark, text[max(end - LONGEST_SENTENCE, 0) : end]):
                break
            end += 2
        sentences += _cut(text[start:end])
        start = end + 1
    return sentences + _cut(text[start:])


def _closes(mark: str, before: str) -> bool:
    """Whether a mark with spaces on both sides belongs to the text before it."""
    return mark not in _DOUBLE_QUOTES or sum(map(before.count, _DOUBLE_QUOTES)) % 2 == 1


def _is_abbreviation(before: str, following: str, language: Language) -> bool:
    """Whether the full stop at the end of `before` leaves the sentence open."""
    word = before.rpartition(" ")[2].lstrip("\"'„“‚»«›‹([")
    if word in _abbreviations(language) or _DOTTED.fullmatch(word):
        if word[0].isdigit() and _ENDS_IN_DATE.search(before):
            return False
    elif not (is_title(word) or ("." in before[-12:-1] and _SUBJECT.search(before))):
        return False
    if language == "en" and word[0].isdigit():  # English writes no dot after an ordinal
        return False
    # "Ludwig XIV. Er ...": a capital on a function word shows a new sentence all the same.
    return len(following) == 1 or following.lower() not in function_words(language)


@cache
def function_words(language: Language) -> frozenset[str]:
    """The function words of a language, in lower case. The English ones are spaCy's stop words."""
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


def segment(
    paragraphs: Iterable[Paragraph], language: Language = "de"
) -> Iterator[tuple[Paragraph, list[str]]]:
    """Each paragraph with its sentences. Hits and sampled sentences are never joined."""
    for may_run_on, run in groupby(paragraphs, lambda paragraph: paragraph.may_run_on):
        for paragraph in rejoin(run) if may_run_on else run:
            sentences = _marked(paragraph, language) or split_sentences(
                _UNSPACED.sub(r"\g<0> ", paragraph.text), language
            )
            yield paragraph, sentences


def _marked(paragraph: Paragraph, language: Language) -> list[str]:
    return [
        piece
        for sentence in paragraph.sentences
        for piece in (
            split_sentences(sentence, language) if len(sentence) > LONGEST_SENTENCE else [sentence]
        )
    ]


def excerpt(text: str, start: int, end: int, width: int) -> tuple[str, str]:
    """Up to `width` characters before and after the span, in whole words. … marks a cut."""
    left, right = text[:start], text[end:]
    if len(left) > width:
        left = "… " + left[-width:].partition(" ")[2]
    if len(right) > width:
        right = right[:width].rpartition(" ")[0] + " …"
    return left.strip(), right.strip()
