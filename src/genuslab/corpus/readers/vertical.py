"""The vertical format of CWB and Sketch Engine: a token a line, between lines of tags."""

import re
from collections.abc import Iterator
from dataclasses import replace

from genuslab.config.corpus import Reading
from genuslab.corpus.joining import join_tokens
from genuslab.corpus.paragraph import PART_LENGTH, Document, Paragraph, composed, of_sentences
from genuslab.corpus.readers.fields import column_number, described, given, missing_layer, names_for
from genuslab.corpus.readers.mending import unescape
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.parlamint import described_speech
from genuslab.files import limits
from genuslab.files.text import lines

SUFFIXES = (".vrt", ".vert", ".vertical")

_DOCUMENTS = {"text", "doc", "article", "speech"}
_PARAGRAPHS = {"p", "paragraph", "head", "posting", "post", "lg", "sp", "u"}
_SENTENCES = {"s", "sentence"}

_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*|[?!])((?:(?<=[?!])|[ /])[^\t]*)?>")
_ATTRIBUTE = re.compile(r"""(?<![\w.:-])([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_DECLARED = re.compile(r"<!-- *#vrt positional-attributes:(.*?)-->")
_START = re.compile(
    rb"^<[^\n]*>\s*\n[^<\s][^\t\n]*\t\S|^<s\b[^>]*>\r?\n(?:[^<\s]+\r?\n){2}", re.MULTILINE
)


def recognises(file: OpenFile) -> bool:
    start = file.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<") and bool(_START.search(start))


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    column, text = _column(file, reading), _Text(file, reading)
    for number, line in enumerate(map(str.strip, lines(file.text)), start=1):
        if not line:
            yield from text.end_sentence()
        elif line[0] == "<" and (tag := _TAG.fullmatch(line)):
            yield from text.tag(tag[2].lower(), not tag[1], (tag[3] or "").strip(), number)
        else:
            cells = line.split("\t")
            value = given(unescape(cells[column])) if 0 < column < len(cells) else ""
            # Sketch Engine's lemmas end in their part of speech: Lehrer-n.
            if value[-2:-1] == "-" and value[-1].islower() and not cells[0].endswith(value[-2:]):
                value = value[:-2]
            text.add(value or unescape(cells[0]))
            if text.length > limits.PARAGRAPH_CHARACTERS:
                yield from text.end_paragraph()
    yield from text.end_paragraph()


def _column(file: OpenFile, reading: Reading) -> int:
    """The number of the layer's column. Columns differ among corpora, and few declare them."""
    tokens = (line for line in map(str.strip, lines(file.text)) if not _TAG.fullmatch(line))
    first = next(filter(None, tokens), "").split("\t")
    declared = _DECLARED.search(file.start, 0, 5000)
    number = column_number(file, reading, declared[1].split() if declared else [""] * len(first))
    if number is None and reading.layer != "form":
        raise missing_layer(
            f"{file}, as far as it says,",
            reading,
            f"Give their column's number, as in columns: {{{reading.layer}: 3}}. "
            f"The first token has: {limits.shown(', '.join(first))}",
        )
    return number or 0


class _Text:
    """Collects tokens. Outside a paragraph's tags sentences stay apart: they may be shuffled."""

    def __init__(self, file: OpenFile, reading: Reading) -> None:
        kind = f"a file, in blocks of {PART_LENGTH} paragraphs or sentences"
        self._whole = self._document = Document(file.stem, file.year, kind=kind)
        self._reading = reading
        self._open: list[str] = []
        self._tokens: list[str] = []
        self._sentences: list[str] = []
        self._count = self.length = 0
        self._in_paragraph = self._glued = self._has_sentences = self._is_chair = False

    def add(self, token: str) -> None:
        if self._glued and self._tokens:
            self._tokens[-1] += token
        else:
            self._tokens.append(token)
        self._glued = False
        self.length += len(token) + 1

    def tag(self, name: str, opens: bool, rest: str, line: int) -> Iterator[Paragraph]:
        self._glued |= name == "g"
        if name in ("lb", "br", "pb") and self._tokens:
            # It stays in the text, where `mended` joins a word that it divides.
            self._tokens[-1] += f"<lb {rest.rstrip('/')}/>"
        elif name in _SENTENCES:
            self._has_sentences = True
            yield from self.end_sentence()
        elif name in _PARAGRAPHS or name in _DOCUMENTS:
            yield from self.end_paragraph()
            self._in_paragraph = opens and name in _PARAGRAPHS and not rest.endswith("/")
        if name in _DOCUMENTS and opens:
            self._enter(name, rest, line)
        elif name in _DOCUMENTS:
            self._leave(name)
        elif opens and self._open and name.startswith(f"{self._open[-1]}_"):
            # cwb-decode gives each attribute a line: <text_year 1808>.
            self._describe({name.partition("_")[2]: rest})

    def _enter(self, name: str, rest: str, line: int) -> None:
        nested = bool(self._open) and name not in self._open
        self._open = [*self._open, name] if nested else [name]
        base = self._document if nested else self._whole
        doc_id = base.doc_id if nested else f"{base.doc_id}:{line}"
        self._document = replace(base, doc_id=doc_id, kind=f"a <{name}>")
        self._describe({key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(rest)})

    def _leave(self, name: str) -> None:
        self._open = [each for each in self._open if each != name]
        self._is_chair = False
        if not self._open:
            self._document = self._whole

    def _describe(self, attributes: dict[str, str]) -> None:
        attributes = {key: unescape(value) for key, value in attributes.items()}
        ids = map(attributes.get, [*names_for("doc_id", self._reading), "id", "xml:id"])
        document = replace(self._document, doc_id=next(filter(None, ids), self._document.doc_id))
        self._document = described(document, attributes, self._reading)
        if "speaker_role" in attributes:
            speech = described_speech({"id": document.doc_id} | attributes)
            self._document, self._is_chair = speech or document, speech is None

    def end_sentence(self) -> Iterator[Paragraph]:
        if not self._in_paragraph:
            yield from self.end_paragraph()
        elif self._tokens:
            self._sentences.append(join_tokens(self._tokens))
            self._tokens = []

    def end_paragraph(self) -> Iterator[Paragraph]:
        sentences = [*self._sentences, join_tokens(self._tokens)]
        self._sentences, self._tokens, self.length = [], [], 0
        if self._is_chair or not any(sentences):
            return
        document = self._document
        if not self._open:
            document = document.part_with(self._count)
            self._count += 1
        if self._has_sentences:
            yield of_sentences(document, sentences)
        else:
            yield Paragraph(document, composed(" ".join(sentences)))
