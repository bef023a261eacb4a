"""From a file's bytes to its text."""

import bz2
import codecs
import gzip
import io
import lzma
import math
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import IO, Any, TypeAlias

import charset_normalizer

from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files import workbooks as spreadsheets

CHUNK = 2**18

# In the order of preference. Text in Windows-1252 is hardly ever valid UTF-8 by chance.
_ENCODINGS = {"utf_16": "UTF-16", "utf_8": "UTF-8", "cp1252": "Windows-1252"}
# charset-normalizer's own bound for text that looks garbled.
_GARBLED = 0.2
_UMLAUT_IN_UTF_8 = re.compile("Ã[¤¶¼Ÿ]")
# No accent attaches to what stands before an ASCII character.
_UP_TO_SAFE_CUT = re.compile(r".+(?=[\x00-\x7f])(?!(?<=\r)\n)", re.DOTALL)


class LongText:
    """A file's text in NFC. It can be read any number of times, and is never in memory whole."""

    def __init__(self, read: Callable[[int, int], bytes], name: object) -> None:
        """`read` gives so many bytes from an offset, and fewer only at the end."""
        self._read, self._name = read, name
        self._encoding: str | None = None

    @cached_property
    def start(self) -> str:
        """Enough to tell the format by. It may end within a line."""
        return next(self.chunks(), "")

    def lines(self) -> Iterator[str]:
        """With their ends."""
        held: list[str] = []
        length = count = 0
        for chunk in self.chunks():
            # Unlike str.splitlines, this takes no U+2028 or form feed for an end.
            found = io.StringIO(chunk, newline="").readlines()
            length += len(found[0])
            limits.check_line(f"{self._name}, line {count + 1}", "it has {} characters", length)
            unfinished = [] if chunk[-1] in "\r\n" else [found.pop()]
            if found:
                found[0] = "".join([*held, found[0]])
                held, length = [], sum(map(len, unfinished))
            held += unfinished
            count += len(found)
            yield from found
        if held:
            yield "".join(held)

    def chunks(self) -> Iterator[str]:
        """None is empty, and no cut parts a letter from its accent, or CR from LF."""
        held = ""
        for text, last in self._decoded():
            text = held + text
            before = None if last else _UP_TO_SAFE_CUT.match(text)
            cut = before.end() if before else len(text)
            text, held = text[:cut], text[cut:]
            if text:
                yield unicodedata.normalize("NFC", text)

    def _decoded(self) -> Iterator[tuple[str, bool]]:
        """The text of each chunk of bytes, and whether it is the last."""
        decoder, offset, line, last = None, 0, 1, False
        while not last:
            content = self._read(offset, CHUNK)
            last = len(content) < CHUNK
            # ASCII reads alike in both encodings that need no mark, so the choice can wait.
            if decoder is None and not content.isascii():
                self._encoding = self._encoding or self._detect(offset)
                decoder = codecs.getincrementaldecoder(self._encoding)()
            try:
                text = decoder.decode(content, last) if decoder else content.decode()
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                raise self._mixed(line, f"the byte {error.object[error.start]:#04x}") from None
            if "\0" in text:
                raise self._not_text()
            if self._encoding == "cp1252" and (umlaut := _UMLAUT_IN_UTF_8.search(text)):
                line += text.count("\n", 0, umlaut.start())
                raise self._mixed(line, "an umlaut in UTF-8")
            yield text if offset else text.removeprefix("\ufeff"), last
            offset += CHUNK
            line += content.count(b"\n")

    def _detect(self, offset: int) -> str:
        sample = self._read(offset, 2 * CHUNK)
        if len(sample) == 2 * CHUNK:
            # Half a character at its end would rule out the right encoding.
            pairs = range(len(sample), 0, -2)
            sample = sample[: next((end for end in pairs if sample[end - 2 : end].isascii()), 0)]
        # Left to rank them, it takes the long s and raised e of old prints for Windows-1252.
        matches = charset_normalizer.from_bytes(
            sample, cp_isolation=list(_ENCODINGS), threshold=math.inf
        )
        fitting = {m.encoding for m in matches if m.encoding != "cp1252" or m.chaos < _GARBLED}
        if not fitting:
            raise self._not_text()
        return next(encoding for encoding in _ENCODINGS if encoding in fitting)

    def _not_text(self) -> UserError:
        return UserError(
            f"{self._name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )

    def _mixed(self, line: int, what: str) -> UserError:
        return UserError(
            f"{self._name}, line {line} has {what}, but other lines are in "
            f"{_ENCODINGS[self._encoding or 'utf_8']}. The file is damaged, or was joined from "
            "files in different encodings. Save all of it as UTF-8."
        )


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


def readable_name(name: str) -> str:
    """A file's name as text in NFC, whichever locale Python has decoded it in."""
    text = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", text)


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
