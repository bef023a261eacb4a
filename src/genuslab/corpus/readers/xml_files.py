"""Parsing XML piece by piece, without DTDs, their entities or the network."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from genuslab.corpus.paragraph import composed
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files import limits

Element: TypeAlias = etree._Element

_ENTITY = re.compile(
    rb"<!--.*?-->|<!\[CDATA\[.*?]]>|&(?P<name>[A-Za-z][\w.-]*;)|(?P<unclosed><!--|<!\[CDATA\[).*",
    re.DOTALL,
)


def first_tags(file: OpenFile) -> list[str]:
    """The names of the elements that the file starts with. There are none unless it is XML."""
    if not file.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return []
    parser = etree.XMLPullParser(["start"], recover=True, resolve_entities=False, no_network=True)
    try:
        parser.feed(file.head.lstrip())
    except etree.XMLSyntaxError:
        return []
    return [name(element) for _, element in parser.read_events()]  # type: ignore[arg-type]


def elements(file: OpenFile, *names: str) -> Iterator[Element]:
    """Each element of these names once it is complete. It is emptied after use."""
    source = _Source(file)
    events = etree.iterparse(
        source,
        tag=[f"{{*}}{each}" for each in names],
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    try:
        for _, element in events:
            for entity in element.iter(etree.Entity):
                raise _unknown_entity(file, entity.sourceline, entity.text)
            yield element
            source.held = 0
            element.clear()
            for done in (element, *element.iterancestors()):
                before = done.getprevious()
                if before is not None and before.tag == done.tag:
                    done.getparent().remove(before)
    except etree.XMLSyntaxError as error:
        if "entity amplification" in error.msg:
            raise _unknown_entity(file, error.lineno, "an entity made of others") from None
        if "Excessive depth" in error.msg:
            raise too_deep(f"{file}, line {error.lineno}") from None
        raise UserError(
            f"{file}, line {error.lineno}: this is not well-formed XML ({error.msg}). "
            "Mend the place in an editor, or get the file again."
        ) from None


def too_deep(place: str) -> UserError:
    what, remedy = "elements are nested {} deep", "Look for tags that are closed too late."
    return limits.past_limit(place, what, limits.XML_DEPTH + 1, limits.XML_DEPTH, remedy)


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def find_all(element: Element | None, path: str) -> list[Element]:
    """The descendants along a path such as `sourceDesc//date`, in any namespace."""
    steps = re.sub(r"(^|/)(?=\w)", r"\1{*}", path)
    return [] if element is None else element.findall(f".//{steps}")


def text_of(element: Element) -> str:
    return composed("".join(map(str, element.itertext())))


def first_text(element: Element | None, *paths: str) -> str:
    """The first text with a letter or digit in it: editors write "-" for none."""
    texts = (text_of(found) for path in paths for found in find_all(element, path))
    return next((text for text in texts if any(map(str.isalnum, text))), "")


def person_name(author: Element) -> str:
    """A name as "Surname, Forenames", or as it is written if its parts are not marked."""
    person = [*find_all(author, "persName"), author][0]
    if surname := first_text(person, "surname"):
        forenames = " ".join(map(text_of, find_all(person, "forename")))
        return f"{surname}, {forenames}".removesuffix(", ")
    return first_text(author, "persName", "name") or text_of(author).strip("-")


def _unknown_entity(file: OpenFile, line: object, entity: str) -> UserError:
    return UserError(
        f"{file}, line {line}: {limits.shown(entity)} is no entity of HTML, and DTDs are not read. "
        "Replace it by its character, for example with xmllint --noent --loaddtd."
    )


class _Source:
    """The file's bytes with &auml; as &#228;, which the parser would drop without the DTD."""

    def __init__(self, file: OpenFile) -> None:
        self._file, self._line = file, 1
        self._pieces = filter(None, map(self._mended, _pieces(file)))
        self._unclosed = b""
        """The opening of a comment or CDATA section that goes on in the next piece."""
        self._since_tag = 0
        self.held = 0
        """Bytes since the last element that was used and emptied."""

    def read(self, _: int) -> bytes:
        return next(self._pieces, b"")

    def _mended(self, piece: bytes) -> bytes:
        self._check_size(piece)
        opening, self._unclosed = self._unclosed, b""
        if opening or b"&" in piece or b"<!" in piece:
            piece = _ENTITY.sub(self._by_number, opening + piece)[len(opening) :]
        self._line += piece.count(b"\n")
        # The parser refuses a whole file for an xml:id that repeats or starts with a digit.
        return piece.replace(b"xml:id=", b"xml_id=")

    def _check_size(self, piece: bytes) -> None:
        self.held += len(piece)
        self._since_tag = 0 if b"<" in piece else self._since_tag + len(piece)
        place = f"{self._file}, line {self._line}"
        limits.check_line(place, "text runs for {} bytes without a tag", self._since_tag)
        limits.check_held(place, "one document has {} bytes", self.held)

    def _by_number(self, match: re.Match[bytes]) -> bytes:
        self._unclosed = match["unclosed"] or b""
        if not match["name"]:
            return match[0]
        if (entity := match["name"].decode()) not in html5:
            line = self._line + match.string.count(b"\n", 0, match.start())
            raise _unknown_entity(self._file, line, f"&{entity}")
        return b"".join(b"&#%d;" % ord(letter) for letter in html5[entity])


def _pieces(file: OpenFile) -> Iterator[bytes]:
    """The file's bytes in pieces that end after a space or a tag, never within an entity."""
    rest = b""
    for number, chunk in enumerate(file.chunks()):
        chunk = rest + chunk if number else chunk.lstrip()
        cut = max(map(chunk.rfind, b"> \n")) + 1 or len(chunk)
        rest = chunk[cut:]
        yield chunk[:cut]
    yield rest
