"""The sentence files of the Leipzig Corpora Collection: unrelated sentences, each a document."""

import re
from collections.abc import Iterator
from itertools import islice

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_in_name
from genuslab.corpus.paragraph import Document, Paragraph, of_sentences
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files.tables import unquote
from genuslab.files.text import lines

_NUMBERED = re.compile(r"\s*(\d+) *\t")
# What a spreadsheet makes of such a line. It is recognised only to be refused.
_SAVED_AGAIN = re.compile(r'\s*"?\d[\d.E+]*"? *[\t;,]')


def recognises(file: OpenFile) -> bool:
    """Whether most lines are numbered. As plain text, the sentences would silently be joined."""
    first = list(islice(filter(str.strip, lines(file.start)), 200))
    start = _SAVED_AGAIN if file.stem.endswith("-sentences") else _NUMBERED
    return sum(bool(start.match(line)) for line in first) > len(first) / 2


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    year, stem = year_in_name(file.stem), file.stem
    for number, line in enumerate(lines(file.text), start=1):
        if key := _NUMBERED.match(line):
            document = Document(f"{stem}:{key[1]}", year, kind="a sentence")
            yield of_sentences(document, [unquote(line[key.end() :].strip())])
        elif line.strip():
            raise UserError(
                f"{file}, line {number}: this is not a number, a tab and a sentence, as Leipzig's "
                "lines are. Remove the line, take the original file, or set format."
            )
