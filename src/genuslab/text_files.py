"""From a file's bytes to its text."""

import bz2
import gzip
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import charset_normalizer

from genuslab.errors import UserError

_DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESS else path


def read_text(path: Path) -> str:
    """The text of a plain or compressed file in UTF-8, UTF-16 or Windows-1252, in NFC."""
    try:
        content = _DECOMPRESS.get(path.suffix.lower(), bytes)(path.read_bytes())
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise UserError(f"{path} cannot be read: {reason}.") from None
    decoded = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise UserError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return unicodedata.normalize("NFC", str(decoded))


def lines(text: str) -> Iterator[str]:
    """Lines with their ends. Unlike str.splitlines, U+2028 and the like do not end one."""
    return (match[0] for match in _LINE.finditer(text))
