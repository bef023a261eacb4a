"""Text exports of COSMAS II. A hit with its context is a paragraph; its siglum is the document."""

import re
from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_of, years_in
from genuslab.corpus.paragraph import Document, Paragraph, composed
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.mending import is_rtf, unescape
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files.text import lines

_RULE = re.compile(r"_{20,}[ \t]*")
_SECTION = re.compile(r"^(?:Belege|Volltext)\b[^\n]{0,80}\n\s*Anz\. ", re.MULTILINE)
# A section's title, and lines of "key: value" down to its rule.
_HEADING = re.compile(r"^[^\n]{1,100}\n(?>\s*[^\n:<]{1,40}:[^\n<]*\n)*+\s*\Z", re.MULTILINE)
_SOURCE = r"([A-ZÄÖÜ][\w-]*/\w+\.\d+)\b[:,]?"
_SOURCE_BEFORE = re.compile(rf"^[ \t]*{_SOURCE}([^\n]*)", re.MULTILINE)
_SOURCE_AFTER = re.compile(rf"\({_SOURCE}([^\n]{{0,2000}}?)\)[ \t]*$", re.MULTILINE)
# In brackets or abbreviated, since a headline may have these words too: "Die Entstehung der DDR".
_ORIGIN = "(?:Geschr|Erstv|Erstdr|Entst)"
_WRITTEN = re.compile(rf"(?:[(\[]{_ORIGIN}|\b{_ORIGIN}\.)[^\d)\]]{{0,30}}([^)\],;]*)")
_DAY = re.compile(r"\b\d\d?\.\d\d?\.(\d{4})\b")
_PAGES = re.compile(r"\bS\. ?[\d-]+|https?://\S+")
_MARK = re.compile(r"<B>|</B?>")


def recognises(file: OpenFile) -> bool:
    start = file.start if is_rtf(file) else file.start[:2000]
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


def _sections(file: OpenFile) -> Iterator[str]:
    """The text under each heading "Belege". The lines under "KWIC" are the same hits, cut off."""
    if is_rtf(file):
        raise UserError(f"{file} is RTF. Export the hits from COSMAS II as plain text (ASCII).")
    wanted = found = False
    for number, (part, last) in enumerate(_parts(file)):
        if wanted or (last and not number):
            heading = None if last else _HEADING.search(part, max(len(part) - 2000, 0))
            found = True
            yield part[: heading.start()] if heading else part
        wanted = bool(_SECTION.search(part))
    if not found:
        raise UserError(
            f'{file} has no section "Belege", and KWIC lines are cut off. Export the hits from '
            "COSMAS II again, with their full text."
        )


def _parts(file: OpenFile) -> Iterator[tuple[str, bool]]:
    """What stands between the rules, and whether it is the last."""
    held: list[str] = []
    length = 0
    for line in lines(file.text):
        text = line.rstrip("\r\n")
        end = "\n" if text != line else ""
        if _RULE.fullmatch(text):
            yield "".join(held), False
            held, length, text = [], 0, ""
        held.append(text + end)
        length += len(line)
        limits.check_held(file, "one export has {} characters", length)
    yield "".join(held), True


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
    """The year of writing, else that of the newspaper's issue, else that of printing."""
    if (written := _WRITTEN.search(reference)) and (year := year_of(written[1])):
        return year
    if day := _DAY.search(reference):
        return int(day[1])
    for part in reference.split("; "):
        if years := years_in(_PAGES.sub("", part)):
            return years[-1]
    return None
