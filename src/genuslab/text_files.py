"""From a file's bytes to its text."""

import bz2
import gzip
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

import charset_normalizer

from genuslab import spreadsheets
from genuslab.errors import UserError

READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)

_DECOMPRESS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESS else path


def decompressed(stream: IO[bytes], path: Path) -> IO[bytes]:
    decompress = _DECOMPRESS.get(path.suffix.lower())
    return decompress(stream) if decompress else stream


def unreadable(name: object, error: Exception) -> UserError:
    return UserError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.")


def read_text(path: Path) -> str:
    """The text of a plain or compressed file, or of a workbook's first sheet."""
    return next(iter(read_sheets(path).values()))


def read_sheets(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            content = decompressed(file, path).read()
    except READ_ERRORS as error:
        raise unreadable(path, error) from None
    return decode_sheets(content, without_compression(path).suffix, path)


def decode_sheets(content: bytes, suffix: str, name: object) -> dict[str, str]:
    """A workbook's sheets by title, in NFC. A text file is one sheet without a title."""
    if suffix.lower() in spreadsheets.SUFFIXES:
        return spreadsheets.sheets(content, name) or {"": ""}
    decoded = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise UserError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return {"": unicodedata.normalize("NFC", str(decoded))}


def lines(text: str) -> Iterator[str]:
    """Lines with their ends. Unlike str.splitlines, U+2028 and the like do not end one."""
    return (match[0] for match in _LINE.finditer(text))
