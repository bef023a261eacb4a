"""Plain text. A file is a document, dated by the year in its name if there is one."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.corpus.readers import table
from genuslab.corpus.sentences import ends_sentence
from genuslab.tables import find_header
from genuslab.text_files import lines, read_text, without_compression

LONGEST_WRAPPED_LINE = 200
LONGEST_WORD = 25
PARAGRAPHS_IN_PART = 50

_TABLE_HEADER = re.compile(r"(?:\w+\t)+text\s|text\t", re.IGNORECASE)
_NUMBERED = re.compile(r"\d+\t")
_YEAR = re.compile(r"(?<!\d)(?:1\d{3}|20\d\d)(?!\d)")
# "Lehre-" before "rin" is a broken word; "Lehrer-" before "und" is a shortened compound.
_BROKEN_WORD = re.compile(r"(?<=[^\W\d_])[-¬⸗]\n(?=[a-zäöüßſ])(?!(?:und|oder|bzw|sowie|bis)\b)")
_BROKEN_COMPOUND = re.compile(r"(?<=\w-)\n(?=[A-ZÄÖÜ])")


def read(path: Path) -> Iterator[Paragraph]:
    text = read_text(path)
    # Excel saves a tab-separated table as .txt.
    if _TABLE_HEADER.match(text) or any(find_header(text, ["text", c]) for c in ("doc_id", "year")):
        yield from table.read(path)
        return
    stem = without_compression(path).stem
    years = _YEAR.findall(stem)
    year = int(years[0]) if len(years) == 1 else None
    # A list of numbered sentences, as Leipzig's: they have nothing to do with each other.
    if all(_NUMBERED.match(line) or line.isspace() for line in lines(text)):
        for key, _, sentence in (line.partition("\t") for line in lines(text)):
            yield Paragraph(Document(f"{stem}:{key}", year), clean(sentence))
        return
    for number, paragraph in enumerate(_paragraphs(text)):
        yield Paragraph(Document(stem, year, part=number // PARAGRAPHS_IN_PART), paragraph)


def _paragraphs(text: str) -> Iterator[str]:
    cleaned = (clean(re.sub("\xad(?=[\r\n])", "-", line)) for line in lines(text))
    blocks = [list(block) for filled, block in groupby(cleaned, key=bool) if filled]
    for block in blocks:
        if _starts_with_heading(block):
            yield block.pop(0)
        if _is_one_paragraph(block, alone=len(blocks) == 1):
            joined = _BROKEN_COMPOUND.sub("", _BROKEN_WORD.sub("", "\n".join(block)))
            yield joined.replace("\n", " ")
        else:
            yield from block


def _starts_with_heading(block: list[str]) -> bool:
    """A wrapped line would have been filled."""
    if len(block) < 2 or not (block[0][-1].isalnum() and block[1][0].isupper()):
        return False
    return len(block[0]) + LONGEST_WORD < max(map(len, block))


def _is_one_paragraph(block: list[str], alone: bool) -> bool:
    """Whether these lines are wrapped text, and not a paragraph each."""
    if max(map(len, block)) > LONGEST_WRAPPED_LINE:
        return False
    return not alone or sum(map(ends_sentence, block[:-1])) < (len(block) - 1) / 2
