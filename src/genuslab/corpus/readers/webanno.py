"""WebAnno TSV 3, as WebAnno and INCEpTION export it. A file is a document."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from ftfy.fixes import decode_escapes, fix_surrogates

from genuslab.config.corpus import Reading
from genuslab.corpus.joining import join_tokens
from genuslab.corpus.paragraph import PART_LENGTH, Document, Paragraph, of_sentences, portions
from genuslab.corpus.readers.fields import column_number, given, missing_layer
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.files import limits
from genuslab.files.text import lines

_LAYER = re.compile(r"^#T_(?:SP|CH|RL)=([^\t\r\n]*)", re.MULTILINE)
# Not "3-2.1", which is part of a token.
_TOKEN = re.compile(r"\d+-\d+\t")
_FIRST_VALUE = re.compile(r"(?:\\.|[^|\[\\])*")
# WebAnno writes the escapes of Java, and a backslash before its own signs.
_OWN_ESCAPE = re.compile(r"(\\[\\tnrf]|\\u[0-9a-fA-F]{4})|\\(.)")


def recognises(file: OpenFile) -> bool:
    return file.start[:100].lstrip().startswith("#FORMAT=WebAnno TSV 3")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    kind = f"a file, in blocks of {PART_LENGTH} sentences"
    document = Document(file.stem, file.year, kind=kind)
    column = None if reading.layer == "form" else column_number(file, reading, _columns(file))
    if reading.layer != "form":
        rows = (row for _, tokens in _sentences(file) for row in tokens)
        if column is None or not any(_value(row, column) for row in rows):
            raise missing_layer(file, reading)
    for number, (text, tokens) in enumerate(_sentences(file)):
        if column is not None or not text:
            text = join_tokens(_value(row, column) or _unescape(row[2]) for row in tokens)
        yield of_sentences(document.part_with(number), [text])


def _columns(file: OpenFile) -> list[str]:
    """The columns' names: a layer's name, such as Lemma, for its first, then its features."""
    columns = ["id", "offsets", "form"]
    for declaration in _LAYER.findall(file.start):
        layer, *features = declaration.split("|")
        columns += [layer.rpartition(".")[2], *features[1:]]
    return columns


def _sentences(file: OpenFile) -> Iterator[tuple[str, list[list[str]]]]:
    for filled, group in groupby(map(str.strip, lines(file.text)), bool):
        block, *more = islice(portions(group), 2) if filled else [[]]
        if more:
            raise limits.long_sentence(file, sum(map(len, block)) + len(block))
        texts = [line.removeprefix("#Text=") for line in block if line.startswith("#Text=")]
        rows = [line.split("\t") for line in block if _TOKEN.match(line)]
        if tokens := [row for row in rows if len(row) > 2]:
            yield _unescape("\n".join(texts)), tokens


def _value(row: list[str], column: int | None) -> str:
    first = _FIRST_VALUE.match(row[column]) if column is not None and column < len(row) else None
    return _unescape(given(first[0])) if first else ""


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return fix_surrogates(decode_escapes(_OWN_ESCAPE.sub(r"\1\2", text)))
