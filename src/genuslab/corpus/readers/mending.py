"""Getting at the words that the author wrote, in every format.

Markup (HTML, RTF, Markdown) is taken out, ligatures are spelled out, and broken words are joined.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html.entities import html5

from ftfy.fixes import fix_latin_ligatures, fix_surrogates
from lxml import etree
from striprtf.striprtf import rtf_to_text

from genuslab.corpus.joining import LAST_OF_BROKEN, seam
from genuslab.corpus.paragraph import Paragraph, composed, of_sentences
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.sentences import LONGEST_REJOINED_PARAGRAPH
from genuslab.errors import UserError
from genuslab.files.text import Text, whole

SUFFIXES = (".html", ".htm", ".xhtml", ".rtf")

_BLOCKS = """p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd table tr td th caption blockquote pre hr
    section article header main aside figure figcaption body html center address""".split()
_INLINE = "a b i u em strong span font br wbr sup sub small mark img script style".split()
_APART = "s l label option".split()
_NOTE_MARK = re.compile(r"[\d\[]|$")
_NOT_TEXT = "head script style nav footer noscript template svg button select iframe".split()

_ATTRIBUTES = r"(?:\s+[\w:-]+=[^<>]*)?\s*/?>"
_TAG = rf"/?[A-Za-z][\w:-]*{_ATTRIBUTES}|!--|\?xml|(?i:!doctype)"
_NO_TAG = re.compile(rf"<(?!{_TAG})")
# A lone <b> with spaces around it is no proof of markup: linguists write letters so.
_MARKUP = re.compile(
    rf"""(?i)</[a-z][\w:-]*>|<[a-z][\w:-]*(?:\s+[\w:-]+=[^<>]*|\s*/)>|<[bh]r>"""
    rf"|<!--.{{0,500}}-->|<(?:{'|'.join(_BLOCKS + _INLINE)})>(?:[\w<„]|$)"
)
_PAGE_START = re.compile(
    rf"(?is)(?>\s*(?:<\?xml.*?>|<!--.*?-->))*+\s*"
    rf"(?:<!doctype\s+html|<(?:html|head|meta|title|script|style|{'|'.join(_BLOCKS)}){_ATTRIBUTES})"
)
# A crawler may have put the page's address or the server's answer above it.
_PAGE_BELOW = re.compile(r"(?i)\n<html\b[^<>]*>\s*<(?:head|body)\b")
# Conversions from TEI leave its line and page breaks in the text.
_TEI_BREAK = re.compile(r"([-¬⸗=]? ?)<[lpc]b\b([^<>]*)/> ?")
_REFERENCE = re.compile(r"&(#?\w{1,32};)")
_RTF_CELL = re.compile(r"\\(?:nest)?cell\b")
_RTF_LINK = re.compile(r'\("(?:https?|mailto):[^"]*"\)')

_LINK = re.compile(
    r'(!?)\[([^\[\]]*)\](?:\((?=[a-z]|[^() ]*[/.#:])(?:[^() ]|\([^() ]*\))*+(?: "[^"]*")?\)'
    r"|(?<=[a-zäöüß]{3}\])\[\w{0,20}\])"
)
# A Markdown library would read two inclusive forms as emphasis: Lehrer*innen und Schüler*innen.
_EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,3}|~~)(?![iI]n(?:nen|\b))(?=[^\W\d_]|[„\"»])"
    r"(.{1,500}?)(?<![\s\\])\1(?![\w*])"
)
_ESCAPED_OR_HEADING = re.compile(r"\\(?=[*_:/\[\]()#.!+-])|^#{1,6} ")
# Where line ends have become spaces, only a part that is no word shows a break: "Lehre- rin".
_BEFORE_ENDING = re.compile(
    r"- (?<=[a-zäöüß]- )(?=(?:(?!hier)(?:[a-zäöü]*er|[dgrt])in(?:nen)?|innen|[lnrt]er)\b)"
)


def is_marked_up(file: OpenFile) -> bool:
    """Whether the file is HTML or RTF, by its start or else by its name."""
    if is_rtf(file) or file.suffix in SUFFIXES[:3]:
        return True
    return bool(_PAGE_START.match(file.start) or _PAGE_BELOW.search(file.start, 0, 2000))


def is_rtf(file: OpenFile) -> bool:
    return (
        file.head[:100]
        .replace(b"\0", b"")
        .lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
        .startswith(b"{\\rtf")
    )


def plain_text(file: OpenFile) -> Text:
    """The file's text. That of HTML or RTF has an empty line after each paragraph."""
    if not is_marked_up(file):
        return file.text
    source = whole(file.text, file)
    blocks = _rtf_paragraphs(source, file) if is_rtf(file) else _html_paragraphs(source)
    return "\n\n".join(map(composed, blocks))


def _rtf_paragraphs(source: str, file: OpenFile) -> list[str]:
    encoding = "mac_roman" if re.search(r"\\mac\b", source[:30]) else "cp1252"
    try:
        text = rtf_to_text(_RTF_CELL.sub(r"\\par", source.lstrip()), encoding, "strict")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise UserError(
            f"{file} is RTF that cannot be read. Open it in a word processor, and save it as "
            "plain text."
        ) from None
    return _RTF_LINK.sub("", fix_surrogates(text)).split("\n")


def _html_paragraphs(source: str) -> list[str]:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    page = etree.fromstring(f"{source}<p>".encode(), parser)
    if page is None:
        return []
    etree.strip_elements(page, *_NOT_TEXT, with_tail=False)
    pieces: list[str] = []
    for event, element in etree.iterwalk(page, ("start", "end")):
        edge = "\n\n" if element.tag in _BLOCKS else "\f" if element.tag == "br" else ""
        if element.tag in _APART or (element.tag == "sup" and _NOTE_MARK.match(element.text or "")):
            edge = " "
        pieces += edge, (element.text if event == "start" else element.tail) or ""
    # Two line breaks in a row end a paragraph too. Each has two edges.
    return re.split(r"\n[ \t\r]*\n|\f\f\s*\f\f", "".join(pieces))


def _without_markup(text: str) -> str:
    """A paragraph's text without the HTML and Markdown that was left in it."""
    if "<" in text:
        text = _TEI_BREAK.sub(_line_break, text)
    if "<" in text and _MARKUP.search(text):
        text = "\n".join(_html_paragraphs(_NO_TAG.sub("&lt;", text)))
    elif "&" in text:
        text = unescape(text)
    if "]" in text:
        text = _LINK.sub(lambda link: "" if link[1] else link[2], text)
    if "*" in text or "_" in text or "~" in text:
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return _ESCAPED_OR_HEADING.sub("", text) if "\\" in text or text[:1] == "#" else text


def _line_break(tag: re.Match[str]) -> str:
    return "" if re.search("break=.no", tag[2]) else f"{tag[1]}\n"


def unescape(text: str) -> str:
    """Replace whole character references. `html.unescape` also reads "&reg" in "&region=1"."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(match: re.Match[str]) -> str:
    return html.unescape(match[0]) if match[1][0] == "#" else html5.get(match[1], match[0])


def mended(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Mend each paragraph, and join two where a word runs from one into the next."""
    held: Paragraph | None = None
    for paragraph in paragraphs:
        if (text := _plain(paragraph.text)) != paragraph.text:
            paragraph = (
                of_sentences(paragraph.document, map(_plain, paragraph.sentences))
                if paragraph.sentences
                else replace(paragraph, text=composed(text))
            )
        if not paragraph.text:
            continue
        if held and (parts := _seam(held, paragraph)):
            paragraph = replace(held, text="".join(parts))
        elif held:
            yield _ended(held)
        if paragraph.may_run_on and paragraph.text[-1] in LAST_OF_BROKEN:
            held = paragraph
        else:
            held = None
            yield _ended(paragraph) if paragraph.text[-1] == "\xad" else paragraph
    if held:
        yield _ended(held)


def _plain(text: str) -> str:
    text = _without_markup(text)
    if "-" in text and "- " in text:  # a search for one character is much the quicker
        text = _BEFORE_ENDING.sub("", text)
    # All ligatures have this byte, and a search for it is much quicker than their translation.
    return fix_latin_ligatures(text) if 0xFB in text.encode("utf-16", "replace") else text


def _seam(first: Paragraph, second: Paragraph) -> list[str] | None:
    is_same = replace(first.document, part=second.document.part) == second.document
    if not is_same or len(first.text) > 50 * LONGEST_REJOINED_PARAGRAPH:
        return None
    return seam(first.text, second.text, apart=True)


def _ended(paragraph: Paragraph) -> Paragraph:
    """Drop the soft hyphen that `clean` has kept at the end, since no word goes on."""
    if paragraph.text[-1] != "\xad":
        return paragraph
    return replace(paragraph, text=paragraph.text[:-1])
