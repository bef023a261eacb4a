"""CoNLL-U and CoNLL-U Plus. Sentences share a paragraph only where `# newpar` says so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from genuslab.config.corpus import Reading
from genuslab.corpus.joining import join_tokens
from genuslab.corpus.paragraph import PART_LENGTH, Document, Paragraph, of_sentences, portions
from genuslab.corpus.readers.fields import column_number, described, given, missing_layer
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files.text import lines

SUFFIXES = (".conllu", ".conllup", ".conll")

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_DECLARED = re.compile(r"^# *global\.columns *= *([^\r\n]*)", re.MULTILINE)
_FIRST_TOKEN = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){9}")
_NORM_IN_MISC = re.compile(r"(?i)(?:^|\|)(?:norm\w*|CorrectForm)=([^|]+)")

Token = dict[str, str]


@dataclass
class _Sentence:
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)


def recognises(file: OpenFile) -> bool:
    first = next((line for line in lines(file.start) if line.strip() and line[0] != "#"), "")
    return bool(_FIRST_TOKEN.fullmatch(first.strip()) or _DECLARED.search(file.start, 0, 1000))


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    declared = _DECLARED.search(file.start, 0, 1000)
    columns = (declared[1].upper().split() if declared else []) or _COLUMNS.split()
    number = column_number(file, reading, columns)
    column = None if number is None else columns[number]
    if reading.layer != "form":
        tokens = (token for sentence in _sentences(file, columns) for token in sentence.tokens)
        if not any(_value(token, column, reading) for token in tokens):
            raise missing_layer(file, reading)
    for (document, _), group in groupby(_placed(file, reading, columns), lambda each: each[:2]):
        for sentences in portions(_text(each[2], column, reading) for each in group):
            yield of_sentences(document, sentences)


def _sentences(file: OpenFile, columns: list[str]) -> Iterator[_Sentence]:
    sentence, length = _Sentence(), 0
    for number, line in enumerate(map(str.strip, lines(file.text)), start=1):
        is_comment = line.startswith("#") and (columns[0] == "ID" or "\t" not in line)
        if sentence.tokens and (not line or is_comment):
            yield sentence
            sentence, length = _Sentence(), 0
        length += len(line)
        if length > limits.PARAGRAPH_CHARACTERS:
            raise limits.long_sentence(f"{file}, line {number}", length)
        if is_comment:
            key, _, value = line[1:].partition("=")
            sentence.comments[key.strip().lower()] = value.strip()
        elif line:
            cells = line.split("\t")
            if len(cells) != len(columns):
                raise UserError(
                    f"{file}, line {number}: {len(cells)} columns, but CoNLL-U has {len(columns)} "
                    'here. Separate them by tabs, and name others in "# global.columns = ...".'
                )
            sentence.tokens.append(dict(zip(columns, cells, strict=True)))
    if sentence.tokens:
        yield sentence


def _placed(
    file: OpenFile, reading: Reading, columns: list[str]
) -> Iterator[tuple[Document, int, _Sentence]]:
    """Each sentence with its document and the number of its paragraph."""
    kind = f"a file, in blocks of {PART_LENGTH} paragraphs or sentences"
    document = whole = Document(file.stem, file.year, kind=kind)
    paragraph, in_paragraph, marked = -1, False, False
    for number, sentence in enumerate(_sentences(file, columns), start=1):
        comments, before = sentence.comments, document
        if comments.keys() & {"newdoc", "newdoc id", "newdoc_id"}:
            doc_id = comments.get("newdoc id") or comments.get("newdoc_id")
            document = replace(whole, doc_id=doc_id or f"{file.stem}:{number}", kind="a # newdoc")
            marked = True
        fields = {re.sub("^(?:meta::|newdoc )", "", k): v for k, v in comments.items()}
        of_document = [name for name in fields if name not in comments]
        document = described(document, fields, reading, of_document)
        if document != before:
            paragraph, in_paragraph = -1, False
        starts = bool(comments.keys() & {"newpar", "newpar id", "newpar_id"})
        paragraph += starts or not in_paragraph
        in_paragraph |= starts
        yield document if marked else document.part_with(paragraph), paragraph, sentence


def _value(token: Token, column: str | None, reading: Reading) -> str:
    if column is not None:
        return given(token[column])
    found = _NORM_IN_MISC.search(token.get("MISC", "")) if reading.layer == "normalised" else None
    return found[1] if found else ""


def _text(sentence: _Sentence, column: str | None, reading: Reading) -> str:
    if reading.layer == "form" and "form" not in reading.columns and sentence.comments.get("text"):
        return sentence.comments["text"]
    words, covered = [], 0
    for token in sentence.tokens:
        first, _, last = token.get("ID", "").partition("-")
        # "zum" has a row, and so have "zu" and "dem". Only they have lemmas.
        if "." in first or (last and reading.layer == "lemma"):
            continue
        if _is_number(last):
            covered = int(last)
        elif _is_number(first) and int(first) <= covered:
            continue
        word = _value(token, column, reading) or token.get("FORM", "")
        words.append((word, "SpaceAfter=No" in token.get("MISC", "")))
    if any(attached for _, attached in words):
        return "".join(word if attached else f"{word} " for word, attached in words)
    return join_tokens(word for word, _ in words)


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10
