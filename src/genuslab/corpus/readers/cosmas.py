"""Text exports of COSMAS II. A hit with its context is a paragraph; its siglum is the document."""

import re
from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document, Paragraph, composed
from genuslab.corpus.readers.dates import year_of, years_in
from genuslab.corpus.readers.escapes import unescape
from genuslab.corpus.readers.layers import forms_only
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError

_RULE = re.compile(r"^_{20,}[ \t]*$", re.MULTILINE)
_SECTION = re.compile(r"^(?:Belege|Volltext)\b[^\n]{0,80}\n\s*Anz\. ", re.MULTILINE)
# A section's title, and lines of "key: value" down to its rule.
_HEADING = re.compile(r"^[^\n]{1,100}\n\s*(?:[^\n:<]{1,40}:[^\n<]*\n\s*)*\Z", re.MULTILINE)
_SOURCE = r"([A-ZÄÖÜ][\w-]*/\w+\.\d+)\b[:,]?([^\n]*?)"
_SOURCE_BEFORE = re.compile(rf"^[ \t]*{_SOURCE}$", re.MULTILINE)
_SOURCE_AFTER = re.compile(rf"\({_SOURCE}\)[ \t]*$", re.MULTILINE)
_WRITTEN = re.compile(r"(?:Geschr|Erstv|Erstdr|Entst)[^\d)\]]{0,30}([^)\],;]*)")
_DAY = re.compile(r"\b\d\d?\.\d\d?\.(\d{4})\b")
_PAGES = re.compile(r"\bS\. ?[\d-]+|https?://\S+")
_MARK = re.compile(r"<B>|</B?>")


def recognises(file: OpenFile) -> bool:
    start = file.text[:2000]
    return bool(re.search(r"COSMAS[ -]?II-Server|^Anz\. exportierte |<B>[^<]+</>", start, re.M))


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    number = 0
    for section in _sections(file):
        for document, hit in _hits(section):
            # Without sources, only an empty line parts one hit from the next.
            for block in filter(str.strip, re.split(r"\n\s*\n", hit)):
                number += 1
                yield Paragraph(
                    document or Document(f"{file.stem}:{number}", kind="a hit with its context"),
                    composed(unescape(_MARK.sub("", block))),
                )


def _sections(file: OpenFile) -> list[str]:
    """The text under each heading "Belege". The lines under "KWIC" are the same hits, cut off."""
    text = re.sub(r"\r\n?", "\n", file.text)
    if text.startswith("{\\rtf"):
        raise UserError(f"{file} is RTF. Export the hits from COSMAS II as plain text (ASCII).")
    parts = _RULE.split(text)
    if len(parts) == 1:
        return parts
    sections = []
    for number in range(1, len(parts)):
        if _SECTION.search(parts[number - 1]):
            body = parts[number]
            last = number == len(parts) - 1
            heading = None if last else _HEADING.search(body, max(len(body) - 2000, 0))
            sections.append(body[: heading.start()] if heading else body)
    if not sections:
        raise UserError(
            f'{file} has no section "Belege", and KWIC lines are cut off. Export the hits from '
            "COSMAS II again, with their full text."
        )
    return sections


def _hits(section: str) -> Iterator[tuple[Document | None, str]]:
    before, after = _SOURCE_BEFORE.split(section), _SOURCE_AFTER.split(section)
    if len(before) > len(after):
        yield None, before[0] if "<B>" in before[0] else ""
        yield from zip(map(_document, before[1::3], before[2::3]), before[3::3], strict=True)
    else:
        yield from zip(map(_document, after[1::3], after[2::3]), after[:-1:3], strict=True)
        yield None, after[-1] if len(after) == 1 or "<B>" in after[-1] else ""


def _document(siglum: str, reference: str) -> Document:
    reference = composed(unescape(reference))
    title = reference.partition("; ")[2] or reference
    return Document(siglum, _year(reference), title, kind="the hits from one text")


def _year(reference: str) -> int | None:
    """Of writing, else the newspaper's day, else the imprint's, which follows the title."""
    if (written := _WRITTEN.search(reference)) and (year := year_of(written[1])):
        return year
    if day := _DAY.search(reference):
        return int(day[1])
    for part in reference.split("; "):
        if years := years_in(_PAGES.sub("", part)):
            return years[-1]
    return None
