"""From a file's bytes to its text."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, TypeAlias

from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files import workbooks as spreadsheets
from genuslab.files.decoding import CHUNK, LongText

Text: TypeAlias = str | LongText

READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)

_DECOMPRESS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESS else path


def decompressed(stream: IO[bytes], path: Path, name: object = None) -> IO[bytes]:
    """`path` tells the compression. `name` is for messages, where it is not the path."""
    decompress = _DECOMPRESS.get(path.suffix.lower())
    if not decompress:
        return stream
    return io.BufferedReader(_Expanding(stream, decompress(stream), name or path))


class _Expanding(io.RawIOBase):
    """Refuses a file as soon as what was read of it has unpacked to too much."""

    def __init__(self, packed: IO[bytes], unpacked: IO[bytes], name: object) -> None:
        self._packed, self._unpacked, self._name = packed, unpacked, name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self._unpacked.read(min(len(buffer), CHUNK))
        limits.check_expansion(self._name, self._packed.tell(), self._unpacked.tell())
        buffer[: len(content)] = content
        return len(content)


def unreadable(name: object, error: Exception) -> UserError:
    return UserError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.")


def read_text(path: Path) -> str:
    """The text of a plain or compressed file, or of a workbook's first sheet."""
    return next(iter(read_sheets(path).values()))


def read_sheets(path: Path) -> dict[str, str]:
    """A workbook's sheets by title, in NFC. A text file is one sheet without a title."""
    try:
        with path.open("rb") as file:
            stream = decompressed(file, path)
            content = joined(iter(lambda: stream.read(CHUNK), b""), path)
    except READ_ERRORS as error:
        raise unreadable(path, error) from None
    if without_compression(path).suffix.lower() in spreadsheets.SUFFIXES:
        return spreadsheets.sheets(content, path)
    return {"": "".join(LongText(lambda start, size: content[start : start + size], path).chunks())}


def joined(chunks: Iterable[bytes], name: object) -> bytes:
    content = io.BytesIO()
    for chunk in chunks:
        content.write(chunk)
        limits.check_held(name, "it has {} bytes", content.tell())
    return content.getvalue()


def start_of(text: Text) -> str:
    """Enough to find a header in."""
    return text[:CHUNK] if isinstance(text, str) else text.start


def chunks_of(text: Text) -> Iterator[str]:
    return iter([text]) if isinstance(text, str) else text.chunks()


def lines(text: Text) -> Iterator[str]:
    """Lines with their ends. Unlike str.splitlines, U+2028 and the like do not end one."""
    return (match[0] for match in _LINE.finditer(text)) if isinstance(text, str) else text.lines()
