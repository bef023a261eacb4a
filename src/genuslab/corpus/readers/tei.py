"""TEI, as in the DTA, DraCor, ELTeC and ReM. Each `<TEI>` is a document.

In GermaParl and ParlaMint each speech is one. I5 and TCF use the parts of this that they share.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import half_centuries, is_bound, middle, year_of, years_in
from genuslab.corpus.joining import LINE_BREAK, join_tokens
from genuslab.corpus.paragraph import Document, Paragraph, clean, composed, of_sentences
from genuslab.corpus.readers.fields import given, missing_layer
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.parlamint import Speakers, speakers_beside
from genuslab.corpus.readers.speeches import (
    CHAIR_LABEL,
    Turn,
    is_chair,
    name_and_party,
    speech,
    speeches,
)
from genuslab.corpus.readers.xml_files import (
    Element,
    elements,
    find_all,
    first_text,
    name,
    person_name,
    text_of,
    too_deep,
)
from genuslab.files import limits

ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")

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

_LEFT_OUT = set(
    """front back fw note speaker castList figure figDesc formula index del desc interpGrp spanGrp
    fs linkGrp listBibl autoSignature signatureContent timestamp kinesic vocal incident""".split()
)
_LEFT_OUT_DIVISIONS = {"contents", "index", "imprint", "corrigenda", "editorial", "toc"}
_BLOCKS = set(
    """body div div1 div2 div3 div4 p ab head lg sp stage u list item table row cell opener closer
    salute signed dateline byline trailer argument epigraph postscript posting post poem caption
    floatingText""".split()
)
_SPACED = {"l", "space", "gap", "addrLine"}
_ATTRIBUTES = {"form": (), "lemma": ("lemma",), "normalised": ("norm", "reg")}

# Marks in the collected text. XML cannot hold these characters.
_NO_BREAK, _PAGE, _SENTENCE, _BLOCK, _TOKEN = "\x02", "\x03", "\x04", "\x05", "\x06"
_STAGE = "\x07"
_GAP = rf"[\s{LINE_BREAK}{_PAGE}{_TOKEN}]"
# Only from a gap's start, or a long one would take quadratic time.
_UNBROKEN = re.compile(
    rf"(?:(?<!{_GAP}){_GAP}++)?(?:[-‐¬⸗=]{_GAP}*+)?{_NO_BREAK}[\s\x01-\x03{_TOKEN}]*"
)
# A page may end a <p> in the middle of a word.
_PAGE_IN_PARAGRAPH = re.compile(
    rf"(?<=[a-zäöüßſ][-¬⸗=\xad])[\s{LINE_BREAK}{_BLOCK}]*+{_PAGE}[\s\x01\x03\x05]*+(?=[a-zäöüßſ])"
)
_PAGE_IN_WORD = re.compile(rf"(?<=\w){_PAGE}+(?=[a-zäöüßſ])")


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    names = set()
    for number, work in enumerate(elements(file, "TEI", "TEI.2"), start=1):
        doc_id = file.stem if work.getparent() is None else work.get("xml_id") or work.get("id")
        if not doc_id or doc_id in names:
            doc_id = f"{file.stem}:{number}"
        names.add(doc_id)
        header = work.find("{*}teiHeader")
        for text in work.iterfind("{*}text"):
            is_play = text.find("{*}body/{*}div/{*}sp") is not None or (
                text.find("{*}front//{*}castList") is not None
            )
            document = describe(doc_id, header, work, "a play" if is_play else "a work")
            running = RunningText(reading, f"{file}, {doc_id},")
            if _is_parliament(header, text):
                yield from _Sitting(file, work, document, running).paragraphs(text)
            else:
                yield from running.paragraphs(text, document)


def describe(doc_id: str, header: Element | None, work: Element | None, kind: str) -> Document:
    """The year, title, author and genre of a work.

    `work` holds the header, the text, and in DraCor the events between them.
    """
    title = first_text(header, "titleStmt/title[@type='main']", "titleStmt/title")
    metadata = {"author": _authors(header), "genre": _genre(header)}
    return Document(
        doc_id,
        _year_of_play(header, work) or _year(header, work),
        re.sub(r"(?i)\s*:\s*ELTeC[- ](?:ausgabe|edition)$", "", title),
        {key: value for key, value in metadata.items() if value},
        kind=kind,
    )


def _day_of_sitting(header: Element | None) -> str:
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
        if not _is_open(event)
        and (year := year_of(event.get("when") or event.get("notAfter") or "") or _dated(event))
    }
    public = min((years[each] for each in ("print", "premiere") if each in years), default=None)
    written = years.get("written")
    return written if written and (not public or public - written > YEARS_IN_DRAWER) else public


def _year(header: Element | None, work: Element | None) -> int | None:
    for path in _DATES_OF_WORK:
        dates = _dates_of_source(header, path)
        # After an open date of the work, that of a later edition must not step in.
        if (year := _earliest(dates)) or any(map(_is_open, dates)):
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
    labels = [date.get(key, "") for key in ("type", "subtype", "ana")]
    labels += [
        source.get("type", ""),
        first_text(source, "edition"),
        _words_before(date),
        text_of(date),
    ]
    return not _OF_A_COPY.search(" ".join(labels))


def _words_before(date: Element) -> str:
    before, parent = date.getprevious(), next(date.iterancestors())
    return ((parent.text if before is None else before.tail) or "")[-40:]


def _is_open(date: Element) -> bool:
    """Whether it has only one bound: in its attributes, in its text, or in the word before it."""
    word = "".join(filter(str.isalpha, _words_before(date).split()[-1:]))
    if name(date) != "event" and is_bound(f"{word} {text_of(date)}".strip()):
        return True
    bounds = [date.get("notBefore") or date.get("from"), date.get("notAfter") or date.get("to")]
    return any(bounds) and not (all(bounds) or date.get("when"))


def _earliest(dates: list[Element]) -> int | None:
    return min(filter(None, map(_dated, dates)), default=None)


def _dated(date: Element) -> int | None:
    if _is_open(date):
        return None
    keys = ("when", "when-iso", "notBefore", "notAfter", "from", "to")
    years = [year for key in keys for year in years_in(date.get(key, ""))]
    return middle(years or years_in(text_of(date)) or half_centuries(text_of(date)))


def _authors(header: Element | None) -> str:
    statements = find_all(header, "titleStmt")
    authors = find_all(statements[0], "author") if statements else []
    return "; ".join(filter(None, map(person_name, authors)))


def _genre(header: Element | None) -> str:
    codes = find_all(header, "classCode")
    main = [code for code in codes if code.get("scheme", "").endswith(("dwds1main", "dtamain"))]
    return text_of(main[0]) if main else first_text(header, *_GENRES)


def _paragraph(block: str, document: Document) -> Paragraph:
    if _SENTENCE in block:
        return of_sentences(document, map(_running_text, block.split(_SENTENCE)))
    return Paragraph(document, composed(_running_text(block)))


def _running_text(marked: str) -> str:
    text = _UNBROKEN.sub("", marked) if _NO_BREAK in marked else marked
    if _PAGE in text:
        text = _PAGE_IN_WORD.sub("", text).replace(_PAGE, LINE_BREAK)
    if _TOKEN not in marked:
        return text
    # Between tokens, a new line in the file is only its layout.
    return join_tokens(clean(text.replace("\n", " ").replace(_TOKEN, " ")).split())


class RunningText:
    """Collects the text of one work's elements, in the layer that is asked for."""

    def __init__(self, reading: Reading, place: str) -> None:
        self._reading, self._place, self._depth = reading, place, 0
        self._layer = reading.layer
        self._pieces: list[str] = []
        self._has_layer = self._has_words = False

    def paragraphs(self, text: Element, document: Document) -> Iterator[Paragraph]:
        """Yield the paragraphs of a whole `<text>`."""
        self._inside(text)
        blocks = self._blocks()
        self.check_layer()
        return (_paragraph(block, document) for block in blocks)

    def spoken(self, turn: Element, document: Document) -> Iterator[Paragraph | None]:
        """Yield the paragraphs of a turn in parliament, and None for each interjection."""
        for stage in turn.findall(".//{*}stage"):
            stage.tag = "note"
        has_paragraphs = any(name(child) in ("p", "seg") for child in turn)
        for child in turn if has_paragraphs else [turn]:
            # An interjection may also be the first or the last thing in a paragraph.
            if len(child) and name(child[0]) in _LEFT_OUT and not (child.text or "").strip():
                yield None
            self._add(child, name(turn))
            yield from (_paragraph(block, document) for block in self._blocks())
            last = child if name(child) in _LEFT_OUT or not len(child) else child[-1]
            if name(last) in _LEFT_OUT and not (last.tail or "").strip():
                yield None

    def check_layer(self) -> None:
        """Refuse a work that has words, but none of them in the layer."""
        if self._layer != "form" and self._has_words and not self._has_layer:
            raise missing_layer(self._place, self._reading)

    def _blocks(self) -> list[str]:
        collected, self._pieces = "".join(self._pieces), []
        self._has_words |= bool(re.search(r"\w", collected))
        if (
            f"-{_BLOCK}" in collected
            or f"¬{_BLOCK}" in collected
            or f"-{LINE_BREAK}{_BLOCK}" in collected
        ):
            collected = _PAGE_IN_PARAGRAPH.sub(LINE_BREAK, collected)
        return collected.split(_BLOCK)

    def _inside(self, element: Element) -> None:
        self._pieces.append(element.text or "")
        for child in element:
            self._add(child, name(element))
            self._pieces.append(child.tail or "")

    def _add(self, element: Element, parent: str) -> None:
        self._depth += 1
        if self._depth > limits.XML_DEPTH:
            raise too_deep(f"{self._place} line {element.sourceline}")
        self._collect(element, parent)
        self._depth -= 1

    def _collect(self, element: Element, parent: str) -> None:
        tag = name(element)
        if tag in _LEFT_OUT or _is_editorial(element, tag):
            # A note may be all that stands between two words. A deletion may be within one.
            if tag != "del" and (element.tail or "")[:1].isalnum():
                self._pieces.append(" ")
            return
        if tag in ("lb", "br", "pb", "cb"):
            mark = LINE_BREAK if tag in ("lb", "br") else _PAGE
            self._pieces.append(_NO_BREAK if _is_within_word(element) else mark)
        elif tag == "pc" and element.get("force") == "weak" and text_of(element) in "-¬⸗=":
            self._pieces.append(_NO_BREAK)
        elif tag in ("w", "pc") and parent != "w":
            self._token(element)
        elif tag in ("choice", "app", "subst"):
            self._alternative(element, tag)
        else:
            edge = " " if tag in _SPACED else _SENTENCE if tag == "s" else ""
            # A stage direction within a sentence does not end it.
            if tag in _BLOCKS and not (tag == "stage" and parent in ("p", "l", "s", "lg")):
                edge = _BLOCK
            elif tag == "stage":
                edge = f" {_STAGE} "
            self._pieces.append(edge)
            self._inside(element)
            self._pieces.append(edge)

    def _token(self, token: Element) -> None:
        values = (given(token.get(key)) for key in _ATTRIBUTES[self._layer])
        value = next(filter(None, values), "")
        continues = token.get("prev") or token.get("part") in ("M", "F")
        if value:
            self._has_layer = True
            # Each piece of a divided word has the annotation of the whole.
            self._pieces += [] if continues else [_TOKEN, value, _TOKEN]
            return
        start = len(self._pieces)
        self._inside(token)
        form = re.sub(r"(?<!\s)\s*\n\s*", "", "".join(self._pieces[start:]))
        form = clean(form).replace(" ", "") if LINE_BREAK in form else form
        self._pieces[start:] = [_NO_BREAK if continues else _TOKEN, form, _TOKEN]

    def _alternative(self, element: Element, tag: str) -> None:
        """Collect one reading of several: what was meant rather than a slip or an abbreviation."""
        if tag == "subst":
            for child in element:
                self._add(child, tag)
            return
        spelling = "reg" if self._layer == "normalised" else "orig"
        # An editor who cannot expand an abbreviation leaves <expan/> empty.
        readings = [each for each in element if name(each) not in ("expan", "reg") or text_of(each)]
        preferred = [each for each in readings if name(each) in (spelling, "corr", "expan", "lem")]
        for chosen in [*preferred, *readings][:1]:
            self._has_layer |= self._layer == "normalised" and name(chosen) == "reg"
            self._add(chosen, tag)


def _is_within_word(line_break: Element) -> bool:
    how = f"{line_break.get('type')} {line_break.get('rend')}".lower()
    return line_break.get("break") == "no" or bool(re.search(r"\bhyphen|inword|worddiv", how))


def _is_editorial(element: Element, tag: str) -> bool:
    if tag == "head" and len(element) == 1 and name(element[0]) == "supplied":
        return not f"{element.text or ''}{element[0].tail or ''}".strip()
    return tag == "div" and element.get("type") in _LEFT_OUT_DIVISIONS


def _is_parliament(header: Element | None, text: Element) -> bool:
    if (turn := next(text.iter("{*}sp", "{*}u"), None)) is None:
        return False
    return bool(
        {"party", "parliamentary_group"} & set(turn.keys())
        or {"#chair", "#regular", "#guest"} & set(turn.get("ana", "").split())
        or find_all(header, "legislativePeriod")
        or any("parla" in each.get("ana", "") for each in find_all(header, "meeting"))
    )


class _Sitting:
    """Reads the speeches of one sitting: GermaParl's `<sp>` and ParlaMint's `<u>`."""

    def __init__(
        self, file: OpenFile, work: Element, document: Document, running: RunningText
    ) -> None:
        self._file, self._running = file, running
        self._date = _day_of_sitting(work.find("{*}teiHeader"))
        self._document = replace(document, year=document.year or file.year)
        self._own, self._count = Speakers(), 0
        for each in [work, *work.iterancestors()]:
            for header in each.iterfind("{*}teiHeader"):
                self._own.add(header)

    def paragraphs(self, text: Element) -> Iterator[Paragraph]:
        beside = speakers_beside(self._file) if text.find(".//{*}u") is not None else Speakers()
        for debate in text.iter("{*}body", "{*}div"):
            yield from speeches(self._turns(debate, beside))
        self._running.check_layer()

    def _turns(self, debate: Element, beside: Speakers) -> Iterator[Turn]:
        label = ""
        for child in debate:
            if name(child) == "note" and child.get("type") == "speaker":
                label = text_of(child)
            elif name(child) in ("sp", "u"):
                roles = [child.get("role", ""), *child.get("ana", "").split()]
                label = first_text(child, "speaker") or label
                if not (any(map(is_chair, roles)) if any(roles) else CHAIR_LABEL.fullmatch(label)):
                    document = self._speech(child, label, beside)
                    yield Turn(document, list(self._running.spoken(child, document)))
                label = ""

    def _speech(self, turn: Element, label: str, beside: Speakers) -> Document:
        self._count += 1
        doc_id = turn.get("xml_id") or f"{self._document.doc_id}:{self._count}"
        who = turn.get("who", "").lstrip("#")
        speaker, party = (
            self._own.name_and_party(who, self._date)
            or beside.name_and_party(who, self._date)
            or name_and_party(label)
        )
        speaker = turn.get("name") or speaker or who
        party = turn.get("party") or turn.get("parliamentary_group") or party
        if name(turn) == "sp" and party.upper() in ("GRÜNE", "GRUENE"):
            # GermaParl has these beside the full name. In ParlaMint they are Austria's party.
            party = "BÜNDNIS 90/DIE GRÜNEN"
        described = speech(self._document, doc_id, speaker, party, self._date)
        return beside.utterances.get(doc_id) or described
