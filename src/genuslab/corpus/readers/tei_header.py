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
_OF_A_COPY = re.compile(
    r"(?i)digit|\baccess|download|retriev|electronic|elektronisch|originalSource|\bscan|gescannt"
    r"|\bocr|upload|crawl|online|abgerufen|aufgerufen|abruf|zugriff|heruntergeladen|e-?book"
)
_NOT_OF_WORK = {"author", "editor", "person", "note", "title", "ref", "additional", "acquisition"}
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


def day_of_sitting(header: Element | None) -> str:
    """The date of a parliament's record, as written. GermaParl gives it as that of publication."""
    dates = [*find_all(header, "settingDesc//date"), *_dates_of_source(header, "sourceDesc//date")]
    if find_all(header, "legislativePeriod"):
        dates = find_all(header, "publicationStmt/date")
    days = (date.get("when") or date.get("from") or text_of(date) for date in dates)
    return re.sub(r"(?<=\d)T.*", "", next(filter(None, days), ""))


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
        if year := _earliest(_dates_of_source(header, path)):
            return year
    # Any other date in the description of a manuscript is that of an edition.
    if find_all(header, "origDate"):
        return None
    printed = _dates_of_source(header, "sourceDesc//date")
    return _earliest(printed) or _earliest(find_all(work, "front//docDate"))


def _dates_of_source(header: Element | None, path: str) -> list[Element]:
    return [date for date in find_all(header, path) if _is_of_source(date)]


def _is_of_source(date: Element) -> bool:
    """Whether it dates the text: not its scan or download, a life, or the edition behind DraCor."""
    around = [date, *date.iterancestors()]
    if date.get("type") in ("firstPublication", "creation") or name(date) == "origDate":
        return True
    if any(name(each) in _NOT_OF_WORK for each in around):
        return False
    source = next((each for each in around if name(each).startswith("bibl")), date)
    if source.get("type") == "firstEdition":
        return True
    # A date that stands beside an address, and in no reference, is that of the download.
    beside = {name(each) for each in around[1]}
    if source is date and beside & {"url", "filetype", "ptr", "ref"}:
        return False
    before = date.getprevious()
    words = ((around[1].text if before is None else before.tail) or "")[-40:]
    labels = [date.get(key, "") for key in ("type", "subtype", "ana")]
    labels += [source.get("type", ""), first_text(source, "edition"), words, text_of(date)]
    return not _OF_A_COPY.search(" ".join(labels))


def _earliest(dates: list[Element]) -> int | None:
    return min(filter(None, map(_dated, dates)), default=None)


def _dated(date: Element) -> int | None:
    keys = ("when", "when-iso", "notBefore", "notAfter", "from", "to")
    years = [year for key in keys for year in years_in(date.get(key, ""))]
    return middle(years or years_in(text_of(date)) or half_centuries(text_of(date)))


def _authors(header: Element | None) -> str:
    statements = find_all(header, "titleStmt")
    authors = find_all(statements[0], "author") if statements else []
    return "; ".join(filter(None, map(person_name, authors)))


def person_name(author: Element) -> str:
    """A name as "Surname, Forenames", or as it is written if its parts are not marked."""
    person = [*find_all(author, "persName"), author][0]
    if surname := first_text(person, "surname"):
        forenames = " ".join(map(text_of, find_all(person, "forename")))
        return f"{surname}, {forenames}".removesuffix(", ")
    return first_text(author, "persName", "name") or text_of(author).strip("-")


def _genre(header: Element | None) -> str:
    codes = find_all(header, "classCode")
    main = [code for code in codes if code.get("scheme", "").endswith(("dwds1main", "dtamain"))]
    return text_of(main[0]) if main else first_text(header, *_GENRES)
