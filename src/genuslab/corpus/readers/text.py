"""Plain text, HTML and RTF. A file is a document, dated by the year in its name if there is one."""

from collections.abc import Iterator
from itertools import groupby

from genuslab.config.corpus import Reading
from genuslab.corpus.joining import join_lines, without_running_heads
from genuslab.corpus.paragraph import PART_LENGTH, Document, Paragraph, clean, portions
from genuslab.corpus.readers import mending
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.sentences import ends_sentence
from genuslab.files.text import Text, lines

SUFFIXES = (".txt", *mending.SUFFIXES)

LONGEST_WRAPPED_LINE = 200
# A line is not wrapped while it has room for so many more characters.
ROOM_FOR_A_WORD = 25


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    kind = f"a text file, in blocks of {PART_LENGTH} paragraphs"
    document = Document(file.stem, file.year, kind=kind)
    for number, text in enumerate(paragraphs(mending.plain_text(file))):
        document = document.part_with(number)
        yield Paragraph(document, text, may_run_on=True)


def paragraphs(text: Text) -> Iterator[str]:
    for block, alone in _blocks(map(clean, without_running_heads(lines(text)))):
        if _starts_with_heading(block):
            yield block.pop(0)
        if _is_one_paragraph(block, alone):
            joined = join_lines(block)
            yield clean(joined) if "\xad" in joined else joined
        else:
            yield from block


def _blocks(cleaned: Iterator[str]) -> Iterator[tuple[list[str], bool]]:
    """The runs of filled lines, and whether each fills its file or is cut for its length."""
    held, alone = None, True
    for filled, run in groupby(cleaned, key=bool):
        for number, block in enumerate(portions(run) if filled else ()):
            if held:
                yield held[0], held[1] or number > 0
                alone = False
            held = block, number > 0
    if held:
        yield held[0], held[1] or alone


def _starts_with_heading(block: list[str]) -> bool:
    """Whether the first line is a heading: too short to have been wrapped, and no sentence."""
    if len(block) < 2 or not (block[0][-1].isalnum() and block[1][0].isupper()):
        return False
    return len(block[0]) + ROOM_FOR_A_WORD < max(map(len, block))


def _is_one_paragraph(block: list[str], alone: bool) -> bool:
    """Whether these lines are wrapped text, and not a paragraph each."""
    if max(map(len, block)) > LONGEST_WRAPPED_LINE:
        return False
    return not alone or sum(map(ends_sentence, block[:-1])) < (len(block) - 1) / 2
