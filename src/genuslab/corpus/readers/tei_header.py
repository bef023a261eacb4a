"""The year, title, author and genre of the work that a TEI header describes."""

import re

from genuslab.corpus.paragraph import Document
from genuslab.corpus.readers.dates import half_centuries, middle, year_of, years_in
from genuslab.corpus.readers.xml_files import Element, find_all, first_text, name, text_of

# DraCor dates a play by its writing where that is so much earlier than print and premiere.
YEARS_IN_DRAWER = 10

_DATES_OF_WORK = (
    "sourceDesc//bibl[@type='firstEdition']//date",
    "sourceDesc//date[@type='firstPublication']",
    "sourceDesc//date[@type='creation']",
    "creation//date",
    "correspAction[@type='sent']/date",
    "origDate",
)
_NOT_OF_SOURCE = re.compile("digit|access|download|retriev|electronic|originalSource", re.I)
_GENRES = ("term[@type='genreTitle']", "term[@type='text-type']", "term[@type='genre']")


def describe(doc_id: str, header: Element | None, work: Element | None, kind: str) -> Document:
    """`work` holds the header, the text, and in DraCor the events between them."""
    title = first_text(header, "titleStmt/title[@type='main']", "titleStmt/title")
    metadata = {"author": _authors(header), "genre": _genre(header)}
    return Document(
        doc_id,
        _year_of_play(header, work) or _year(header, work),
        re.sub(r"(?i)\s*:\s*ELTeC[- ](?:ausgabe|edition)$", "", title),
        {key: value for key, value in metadata.items() if value},
        kind=kind,
    )


def _year_of_play(header: Element | None, work: Element | None) -> int | None:
    parts = [header, *([] if work is None else work.findall("{*}standOff"))]
    events = [each for part in parts for each in find_all(part, "event")]
    years = {
        event.get("type"): year
        for event in [*find_all(header, "sourceDesc//date"), *events]
        if (year := year_of(event.get("when") or event.get("notAfter") or "") or _dated(event))
    }
    public = min((years[each] for each in ("print", "premiere") if each in years), default=None)
    written = years.get("written")
    return written if written and (not public or public - written > YEARS_IN_DRAWER) else public


def _year(header: Element | None, work: Element | None) -> int | None:
    for path in _DATES_OF_WORK:
        if year := _earliest(find_all(header, path)):
            return year
    # Any other date in the description of a manuscript is that of an edition.
    if find_all(header, "origDate"):
        return None
    printed = [date for date in find_all(header, "sourceDesc//date") if _is_of_source(date)]
    return _earliest(printed) or _earliest(find_all(work, "front//docDate"))


def _is_of_source(date: Element) -> bool:
    """Whether it dates the book: not its scan, a person's life, or the edition behind DraCor."""
    around = [date, *date.iterancestors()]
    if any(name(each) in ("author", "editor", "person", "note", "title") for each in around):
        return False
    source = next((each for each in around if name(each).startswith("bibl")), date)
    return not _NOT_OF_SOURCE.search(f"{date.get('type')} {source.get('type')}")


def _earliest(dates: list[Element]) -> int | None:
    return min(filter(None, map(_dated, dates)), default=None)


def _dated(date: Element) -> int | None:
    keys = ("when", "when-iso", "notBefore", "notAfter", "from", "to")
    years = [year for key in keys for year in years_in(date.get(key, ""))]
    return middle(years or years_in(text_of(date)) or half_centuries(text_of(date)))


def _authors(header: Element | None) -> str:
    statements = find_all(header, "titleStmt")
    authors = find_all(statements[0], "author") if statements else []
    return "; ".join(filter(None, map(_person, authors)))


def _person(author: Element) -> str:
    person = [*find_all(author, "persName"), author][0]
    if surname := first_text(person, "surname"):
        forenames = " ".join(map(text_of, find_all(person, "forename")))
        return f"{surname}, {forenames}".removesuffix(", ")
    return first_text(author, "persName", "name") or text_of(author).strip("-")


def _genre(header: Element | None) -> str:
    codes = find_all(header, "classCode")
    main = [code for code in codes if code.get("scheme", "").endswith(("dwds1main", "dtamain"))]
    return text_of(main[0]) if main else first_text(header, *_GENRES)
