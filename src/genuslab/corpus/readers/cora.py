"""CorA-XML, the format of ReF and ReM. A file is a document."""

import re
from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import half_centuries, is_bound, middle, years_in
from genuslab.corpus.paragraph import Document, Paragraph, composed, of_sentences
from genuslab.corpus.readers.fields import given, missing_layer
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.xml_files import Element, elements, name, text_of

PARTS = ("cora-header", "header", "layoutinfo", "token")
# The format has no paragraphs. One ends with the sentence that brings it to so many tokens.
PARAGRAPH_TOKENS = 100
# By so many years a date may miss the half-century that the editors give for the text.
TOLERANCE = 10

_LAYERS = {"lemma": "lemma", "normalised": "norm"}
_ABBREVIATION_CODE = re.compile(r"\{\d+\}")
_SENTENCE_END = re.compile(r"[.?!]|^[DIEQ]E$")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    header: dict[str, str] = {}
    sentences: list[list[str]] = [[]]
    has_layer, ended = reading.layer == "form", False
    for element in elements(file, "cora-header", "header", "token"):
        if name(element) != "token":
            header |= _fields(element)
            continue
        # <tok_dipl> follows the scribe's spaces, <tok_anno> the words.
        for word in element.iterchildren("tok_anno", "mod"):
            form = _ABBREVIATION_CODE.sub("", word.get("ascii") or word.get("utf") or "")
            value = "" if reading.layer == "form" else given(_tag(word, _LAYERS[reading.layer]))
            has_layer |= bool(value)
            if ended and any(map(str.isalnum, form)):
                sentences.append([])
                ended = False
            sentences[-1].append(value or form)
            for mark in word.iterchildren("boundary", "punc"):
                ended |= bool(_SENTENCE_END.search(mark.get("tag", "")))
    if not has_layer:
        raise missing_layer(file, reading)
    yield from _paragraphs(_document(header, file.stem), sentences)


def _tag(word: Element, annotation: str) -> str | None:
    return next((each.get("tag") for each in word.iterchildren(annotation)), None)


def _fields(header: Element) -> dict[str, str]:
    """The header's fields. ReF writes lines of `key: value`, and ReM an element for each."""
    pairs = [line.partition(":")[::2] for line in (header.text or "").splitlines()]
    pairs += [(name(field), text_of(field)) for field in header]
    pairs += [(key, header.get(key, "")) for key in ("sigle", "name")]
    return {key.strip(): composed(value) for key, value in pairs if given(value)}


def _document(header: dict[str, str], stem: str) -> Document:
    metadata = {"author": header.get("text-author"), "genre": header.get("genre")}
    return Document(
        header.get("sigle", stem),
        _year(header.get("date", ""), header.get("time", "")),
        header.get("name") or header.get("text", ""),
        {key: value for key, value in metadata.items() if value},
        kind="a text",
    )


def _year(date: str, time: str) -> int | None:
    """The text's year. `date` is prose, and may also name the years of a model or a later copy."""
    years, bounds = years_in(date), half_centuries(time)
    if is_bound(date):
        return None
    if not bounds:
        return middle(years)
    fitting = [year for year in years if bounds[0] - TOLERANCE <= year <= bounds[1] + TOLERANCE]
    return middle(fitting) or sum(bounds) // 2


def _paragraphs(document: Document, sentences: list[list[str]]) -> Iterator[Paragraph]:
    held: list[list[str]] = []
    for sentence in sentences:
        held.append(sentence)
        if sum(map(len, held)) >= PARAGRAPH_TOKENS:
            yield of_sentences(document, map(" ".join, held))
            held = []
    yield of_sentences(document, map(" ".join, held))
