"""One module for each name in `config.corpus.Format`, and the choice between them.

A module has `read`. For its files to be told without the setting `format`, it may have `ROOTS`
(of XML), `SUFFIXES` (of file names) and `recognises` (by the content).
"""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import get_args

from genuslab.config.corpus import Format, Reading
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import cora, cosmas, leipzig, nexis, table, vertical
from genuslab.corpus.readers.mending import is_marked_up, is_rtf, mended
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.corpus.readers.xml_files import first_tags
from genuslab.errors import UserError

_MODULES = {format: import_module(f"{__name__}.{format}") for format in get_args(Format)}
_BY_ROOT: dict[str, Format] = {
    root: format for format, module in _MODULES.items() for root in getattr(module, "ROOTS", ())
}
_BY_SUFFIX: dict[str, Format] = {
    suffix: format
    for format, module in _MODULES.items()
    for suffix in getattr(module, "SUFFIXES", ())
}
# These are asked before the file's name. The four exceptions have their own turn in `format_of`.
_BY_CONTENT: dict[Format, Callable[[OpenFile], bool]] = {
    format: module.recognises
    for format, module in _MODULES.items()
    if hasattr(module, "recognises") and module not in (vertical, cosmas, table, leipzig)
}
_XML_SUFFIXES = (".xml", ".tei", ".tcf", ".i5")
SUFFIXES = {*_XML_SUFFIXES, *_BY_SUFFIX}

# An editor may have saved it as config.txt.
_CONFIG = re.compile(r"(?m)^(?:modern|historical):(?s:.{0,1000}?)[ {]files:")

UNKNOWN = "not in a format that genuslab reads. Save it as plain text, or set format if it is"


def read(format: Format, file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    """The paragraphs of a file in this format, without markup and with their words whole."""
    return mended(_MODULES[format].read(file, reading))


def format_of(file: OpenFile, reading: Reading) -> Format:
    """The format that is set, or else the one that the file's content and name show."""
    if reading.format:
        return reading.format
    tags = first_tags(file)
    if found := _xml_format(file, tags):
        return found
    if tags[:1] == ["html"] or is_rtf(file):
        return _marked_up_format(file)
    if vertical.recognises(file):
        return "vertical"
    if file.suffix in _XML_SUFFIXES:
        if not tags:
            raise UserError(f"{file} does not start like XML. Get the file again, or set format.")
        raise NotCorpusText(file, f"XML with the root <{tags[0]}>, which genuslab does not read")
    if file.suffix not in SUFFIXES and (b"\0\0" in file.head or file.head.startswith(b"%PDF")):
        raise NotCorpusText(file, UNKNOWN)
    return _marked_up_format(file) if is_marked_up(file) else _text_format(file, reading)


def _marked_up_format(file: OpenFile) -> Format:
    return "cosmas" if cosmas.recognises(file) else "nexis" if nexis.recognises(file) else "text"


def _xml_format(file: OpenFile, tags: list[str]) -> Format | None:
    root = tags[0] if tags else ""
    if root == "text" and tags[1:] and tags[1] in cora.PARTS:
        return "cora"
    if root in ("corpus", "subcorpus") and {"terminals", "annotation"} & set(tags):
        raise NotCorpusText(file, "TigerXML, which is not read. In ReF it repeats other texts")
    return _BY_ROOT.get(root)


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
    if _CONFIG.search(file.start, 0, 20_000):
        raise NotCorpusText(file, "a config")
    if by_suffix is None:
        raise NotCorpusText(file, UNKNOWN)
    return by_suffix
