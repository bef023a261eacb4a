"""The running text of a TEI or I5 `<text>`."""

import re
from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.hyphenation import LINE_BREAK
from genuslab.corpus.paragraph import Document, Paragraph, clean, composed, of_sentences
from genuslab.corpus.readers.fields import given, missing_layer
from genuslab.corpus.readers.spacing import join_tokens
from genuslab.corpus.readers.xml_files import Element, name, text_of, too_deep
from genuslab.files import limits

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
        self.layer = reading.layer
        self.pieces: list[str] = []
        self.has_layer = self._has_words = False

    def paragraphs(self, text: Element, document: Document) -> Iterator[Paragraph]:
        """Yield the paragraphs of a whole `<text>`."""
        self.inside(text)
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
        if self.layer != "form" and self._has_words and not self.has_layer:
            raise missing_layer(self._place, self._reading)

    def _blocks(self) -> list[str]:
        collected, self.pieces = "".join(self.pieces), []
        self._has_words |= bool(re.search(r"\w", collected))
        if (
            f"-{_BLOCK}" in collected
            or f"¬{_BLOCK}" in collected
            or f"-{LINE_BREAK}{_BLOCK}" in collected
        ):
            collected = _PAGE_IN_PARAGRAPH.sub(LINE_BREAK, collected)
        return collected.split(_BLOCK)

    def inside(self, element: Element) -> None:
        self.pieces.append(element.text or "")
        for child in element:
            self._add(child, name(element))
            self.pieces.append(child.tail or "")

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
                self.pieces.append(" ")
            return
        if tag in ("lb", "pb", "cb"):
            mark = LINE_BREAK if tag == "lb" else _PAGE
            self.pieces.append(_NO_BREAK if element.get("break") == "no" else mark)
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
            self.pieces.append(edge)
            self.inside(element)
            self.pieces.append(edge)

    def _token(self, token: Element) -> None:
        values = (given(token.get(key)) for key in _ATTRIBUTES[self.layer])
        value = next(filter(None, values), "")
        continues = token.get("prev") or token.get("part") in ("M", "F")
        if value:
            self.has_layer = True
            # Each piece of a divided word has the annotation of the whole.
            self.pieces += [] if continues else [_TOKEN, value, _TOKEN]
            return
        start = len(self.pieces)
        self.inside(token)
        form = re.sub(r"(?<!\s)\s*\n\s*", "", "".join(self.pieces[start:]))
        form = clean(form).replace(" ", "") if LINE_BREAK in form else form
        self.pieces[start:] = [_NO_BREAK if continues else _TOKEN, form, _TOKEN]

    def _alternative(self, element: Element, tag: str) -> None:
        """One reading of several: what was meant rather than a slip or an abbreviation."""
        if tag == "subst":
            for child in element:
                self._add(child, tag)
            return
        spelling = "reg" if self.layer == "normalised" else "orig"
        # An editor who cannot expand an abbreviation leaves <expan/> empty.
        readings = [each for each in element if name(each) not in ("expan", "reg") or text_of(each)]
        preferred = [each for each in readings if name(each) in (spelling, "corr", "expan", "lem")]
        for chosen in [*preferred, *readings][:1]:
            self.has_layer |= self.layer == "normalised" and name(chosen) == "reg"
            self._add(chosen, tag)


def _is_editorial(element: Element, tag: str) -> bool:
    if tag == "head" and len(element) == 1 and name(element[0]) == "supplied":
        return not f"{element.text or ''}{element[0].tail or ''}".strip()
    return tag == "div" and element.get("type") in _LEFT_OUT_DIVISIONS
