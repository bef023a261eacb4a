"""One module a format, and the choice between them."""

from collections.abc import Callable, Iterator

from genuslab import spreadsheets
from genuslab.config.corpus import Format, Reading
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import (
    conllu,
    cora,
    cosmas,
    dwds,
    i5,
    json_lines,
    korap,
    leipzig,
    plain_text,
    table,
    tcf,
    tei,
    vertical,
    webanno,
)
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.corpus.readers.xml_files import first_tags
from genuslab.errors import UserError

READERS: dict[Format, Callable[[OpenFile, Reading], Iterator[Paragraph]]] = {
    "tei": tei.read,
    "i5": i5.read,
    "tcf": tcf.read,
    "cora": cora.read,
    "leipzig": leipzig.read,
    "conllu": conllu.read,
    "vertical": vertical.read,
    "cosmas": cosmas.read,
    "dwds": dwds.read,
    "korap": korap.read,
    "webanno": webanno.read,
    "table": table.read,
    "jsonl": json_lines.read,
    "text": plain_text.read,
}

_XML_ROOTS: dict[Format, tuple[str, ...]] = {"tei": tei.ROOTS, "i5": i5.ROOTS, "tcf": tcf.ROOTS}
_XML_SUFFIXES = (".xml", ".tei", ".tcf", ".i5")
# In this order, before the file's name is asked.
_BY_CONTENT: dict[Format, Callable[[OpenFile], bool]] = {
    "webanno": webanno.recognises,
    "conllu": conllu.recognises,
    "korap": korap.recognises,
    "jsonl": json_lines.recognises,
    "dwds": dwds.recognises,
}
_BY_SUFFIX: dict[str, Format] = {
    **dict.fromkeys((".conllu", ".conllup", ".conll"), "conllu"),
    **dict.fromkeys((".vrt", ".vert", ".vertical"), "vertical"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".tsv", ".csv", ".tab", *spreadsheets.SUFFIXES), "table"),
    ".txt": "text",
}
SUFFIXES = {*_XML_SUFFIXES, *_BY_SUFFIX}

UNKNOWN = "not in a format that genuslab reads. If it is, set format"


def format_of(file: OpenFile, reading: Reading) -> Format:
    if reading.format:
        return reading.format
    tags = first_tags(file)
    if found := _xml_format(file, tags):
        return found
    if vertical.recognises(file):
        return "vertical"
    if file.suffix in _XML_SUFFIXES:
        if not tags:
            raise UserError(f"{file} does not start like XML. Get the file again, or set format.")
        raise NotCorpusText(file, f"XML with the root <{tags[0]}>, not TEI, I5, TCF or CorA-XML")
    if file.suffix not in SUFFIXES and (b"\0\0" in file.head or file.head.startswith(b"%PDF")):
        raise NotCorpusText(file, UNKNOWN)
    return _text_format(file, reading)


def _xml_format(file: OpenFile, tags: list[str]) -> Format | None:
    root = tags[0] if tags else ""
    if root == "text" and tags[1:] and tags[1] in cora.PARTS:
        return "cora"
    if root in ("corpus", "subcorpus") and {"terminals", "annotation"} & set(tags):
        raise NotCorpusText(file, "TigerXML, which is not read. In ReF it repeats other texts")
    return next((format for format, roots in _XML_ROOTS.items() if root in roots), None)


def _text_format(file: OpenFile, reading: Reading) -> Format:
    by_suffix = _BY_SUFFIX.get(file.suffix)
    # A concordance to which the user has added a column of text is the user's table.
    if by_suffix == "table" and file.has_columns(table.text_columns(reading)[0]):
        return by_suffix
    for format, recognises in _BY_CONTENT.items():
        if recognises(file):
            return format
    if by_suffix == "table" and file.stem.endswith("-sentences") and leipzig.recognises(file):
        return "leipzig"
    if by_suffix and by_suffix != "text":
        return by_suffix
    if cosmas.recognises(file):
        return "cosmas"
    if table.recognises(file, reading):
        return "table"
    if leipzig.recognises(file):
        return "leipzig"
    if by_suffix is None:
        raise NotCorpusText(file, UNKNOWN)
    return by_suffix
