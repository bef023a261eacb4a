"""Parsing XML piece by piece, without DTDs, their entities or the network."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from genuslab.corpus.paragraph import composed
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError

Element: TypeAlias = etree._Element

_ENTITY = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?]]>|&([A-Za-z][\w.-]*;)", re.DOTALL)
_NAMED_ENTITY = re.compile(rb"&[A-Za-z]")


def first_tags(file: OpenFile) -> list[str]:
    """The names of the elements that the file starts with. None, if it is not XML."""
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
    events = etree.iterparse(
        _WithoutEntities(file),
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
            element.clear()
            before = element.getprevious()
            if before is not None and before.tag == element.tag:
                element.getparent().remove(before)
    except etree.XMLSyntaxError as error:
        raise UserError(
            f"{file}, line {error.lineno}: this is not well-formed XML ({error.msg}). "
            "Mend the place in an editor, or get the file again."
        ) from None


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


def _unknown_entity(file: OpenFile, line: object, entity: str) -> UserError:
    return UserError(
        f"{file}, line {line}: {entity} is no entity of HTML, and DTDs are not read. Replace it "
        "by its character, for example with xmllint --noent --loaddtd."
    )


class _WithoutEntities:
    """The file's bytes with &auml; as &#228;, which the parser would drop without the DTD."""

    def __init__(self, file: OpenFile) -> None:
        self._file, self._line = file, 1

    def read(self, size: int) -> bytes:
        chunk = self._file.stream.read(size) + self._file.stream.readline()
        if self._line == 1:
            chunk = chunk.lstrip()
        if _NAMED_ENTITY.search(chunk):
            chunk = _ENTITY.sub(self._by_number, chunk)
        self._line += chunk.count(b"\n")
        # The parser refuses a whole file for an xml:id that repeats or starts with a digit.
        return chunk.replace(b"xml:id=", b"xml_id=")

    def _by_number(self, match: re.Match[bytes]) -> bytes:
        if not match[1]:
            return match[0]
        if match[1].decode() not in html5:
            line = self._line + match.string.count(b"\n", 0, match.start())
            raise _unknown_entity(self._file, line, match[0].decode())
        return b"".join(b"&#%d;" % ord(letter) for letter in html5[match[1].decode()])
