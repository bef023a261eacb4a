"""Exports of Nexis and Nexis Uni as text, RTF or HTML. Each article is a document."""

import re
from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_of
from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.mending import plain_text
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.files import limits
from genuslab.files.text import lines, start_of

_FIRST = r"(?:FOCUS - )?\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+|\d+ von \d+ DOKUMENTEN?"
_LAST = "End of Document|Ende des Dokuments"
_BORDER = re.compile(rf"(?m)^[^\S\n]*+(?:({_FIRST})|{_LAST})[^\S\n]*$")
_LENGTH = re.compile(r"(?im)^(?:length|länge|load-date):\s")
_BODY = ("Body", "Textkörper")
_FIELDS = {
    "author": "author", "autor": "author", "byline": "author",
    "section": "section", "rubrik": "section", "abschnitt": "section",
    "length": "", "länge": "", "dateline": "", "ortsmarke": "",
}  # fmt: skip
_LEAD = re.compile(r"(?i)^highlight: ")
# What follows an article's text.
_AFTER = re.compile(
    r"(?:LOAD-DATE|Load-Date|UPDATE|LANGUAGE|SPRACHE|GRAPHICS?|GRAPHIK|GRAFIK|BIBLIOGRAPHIE"
    r"|PUB-TYPE|PUBLICATION-TYPE|PUBLIKATIONSTYP|DOCUMENT-TYPE|JOURNAL-CODE|ZEITUNGS-CODE|SUBJECT|URL):"
    r"|Copyright (?:© )?\d{4}|(?:Classification|Klassifi\w+|Graphic|Grafik)$"
)
_MONTHS = "jan|jän|jaen feb mär|mar|maer apr mai|may jun jul aug sep okt|oct nov dez|dec".split()
_MONTH = "(?:{})[a-z]*".format("|".join(f"({month})" for month in _MONTHS))
_DATE = re.compile(rf"(?i)(?:\w+,? )?(?:\d\d?\.? )?{_MONTH},? (?:\d\d?, )?\d{{4}}\b.{{0,60}}")


def recognises(file: OpenFile) -> bool:
    start = start_of(plain_text(file))
    return bool(_BORDER.search(start) and _LENGTH.search(start))


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    for number, (blocks, is_numbered) in enumerate(_articles(file), start=1):
        start = _start_of_text(blocks)
        head = blocks[:start]
        document = _document(f"{file.stem}:{number}", head, is_numbered)
        for block in [*filter(_LEAD.match, head), *blocks[start:]]:
            if _AFTER.match(block):
                break
            if block.partition(":")[0].lower() not in _FIELDS:
                yield Paragraph(document, _LEAD.sub("", block, 1), may_run_on=True)


def _articles(file: OpenFile) -> Iterator[tuple[list[str], bool]]:
    """The paragraphs of each article, and whether a number precedes it, as before Nexis Uni."""
    held: list[str] = []
    is_numbered, length = False, 0
    for line in lines(plain_text(file)):
        if border := _BORDER.match(line):
            # What precedes the first number is a cover sheet.
            if is_numbered or not border[1]:
                yield _blocks(held, is_numbered), is_numbered
            held, is_numbered, length = [], bool(border[1]), 0
        else:
            held.append(line.strip())
            length += len(line)
            limits.check_held(file, "one article has {} characters", length)
    if is_numbered or any(map(_LENGTH.match, held)):
        yield _blocks(held, is_numbered), is_numbered


def _blocks(held: list[str], is_wrapped: bool) -> list[str]:
    blocks = "\n".join(held).split("\n\n") if is_wrapped else held
    return list(filter(None, map(clean, blocks)))


def _start_of_text(blocks: list[str]) -> int:
    """The text follows "Body", else the length, else the headline, which follows the date."""
    for is_last, more in ((_BODY.__contains__, 1), (_LENGTH.match, 1), (_DATE.fullmatch, 2)):
        for number, block in enumerate(blocks):
            if _AFTER.match(block) and not block.startswith("Copyright"):
                break
            if is_last(block):
                return number + more
    return 0


def _document(doc_id: str, head: list[str], is_numbered: bool) -> Document:
    metadata, rest = {}, []
    for block in head:
        key, _, value = block.partition(":")
        if key.lower() in _FIELDS:
            metadata[_FIELDS[key.lower()]] = value.strip()
        elif block not in _BODY and not _LEAD.match(block):
            rest.append(block)
    metadata.pop("", None)
    # Nexis gives the newspaper, the date and the headline. Nexis Uni starts with the headline.
    dates = [(n, date) for n, block in enumerate(rest) if n and (date := _DATE.fullmatch(block))]
    if not dates:
        return Document(doc_id, None, "", metadata, kind="an article")
    at, date = dates[0 if is_numbered else -1]
    titles = rest[at + 1 :] if is_numbered else rest[: at - 1][-1:]
    year = year_of(date[0])
    day = re.search(r"(?<![\d:])\d\d?\b", date[0].partition(str(year))[0])
    iso = f"{year}-{date.lastindex:02}" + (f"-{int(day[0]):02}" if day else "")
    metadata = {"newspaper": rest[at - 1], "date": iso} | metadata
    return Document(doc_id, year, next(iter(titles), ""), metadata, kind="an article")
