"""From a file's bytes to its text, a piece at a time."""

import bz2
import codecs
import gzip
import io
import lzma
import math
import os
import re
import sys
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

import charset_normalizer

from genuslab.errors import UserError
from genuslab.files import limits, workbooks

CHUNK = 2**18
READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)

_DECOMPRESS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(?:1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ|\]\0\0": lzma.open,
}
_ENCODINGS = {
    "utf_16": "UTF-16",
    "utf_8": "UTF-8",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
}
# charset-normalizer's own bound for text that looks garbled.
_GARBLED = 0.2
_GERMAN_SIGN = re.compile(
    r"(?<=[A-Za-zäöü])[äöüßé’…]|[äöü](?=[a-zß])|\b[ÄÖÜ](?=[a-z])|[ÄÖÜ](?=[A-Z])"
    r"|[„»«…]|(?<![A-Za-z])[“–]|[“”–]\B"
)
# How the letters and marks of German look when their UTF-8 is read in another encoding. ftfy
# is asked only about these, as it is slower than all the rest of reading.
_ENCODED_TWICE = re.compile(
    "[ÃÂÅ][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|Ä[\x80-\x9f‡ŸŒ]|â[€\x80‚]|Í¤|ï»¿|ï¬|ðŸ"
    "|√[§∂ºüÑñú©®†´™¢ß¥°≠≥]|‚Ä[ûúùôòöìî¶]|≈ø|Õ§|¬[´ª†∞≠]|(?<![a-zäöü])¬ß"
)
# Looking for these first is many times quicker than the pattern.
_MARKS_OF_DAMAGE = "Ã Â Å¿ â€ â\x80 â‚ Í¤ ï» ï¬ ðŸ √ ‚Ä ≈ø Õ§ ¬".split(" ")
_NOT_ASCII = re.compile("[^\x00-\x7f]+")
# No accent attaches to what stands before an ASCII character.
_UP_TO_SAFE_CUT = re.compile(r".+(?=[\x00-\x7f])(?!(?<=\r)\n)", re.DOTALL)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class LongText:
    """A file's text in NFC. It can be read any number of times, and is never in memory whole."""

    def __init__(
        self,
        read: Callable[[int, int], bytes],
        name: object,
        encoding: str | None = None,
        errors: str = "strict",
    ) -> None:
        """`read` gives so many bytes from an offset, and fewer only at the end."""
        self._read, self._name, self._errors = read, name, errors
        self._named = self._encoding = encoding

    @cached_property
    def start(self) -> str:
        """Enough to tell the format by. It may end within a line."""
        return next(self.chunks(), "")

    def lines(self) -> Iterator[str]:
        """The lines, with their ends."""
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
        """The text in pieces that are not empty, cut between words wherever there are any."""
        held = ""
        for text, last in self._decoded():
            text = held + text
            cut = len(text) if last else _safe_cut(text)
            text, held = text[:cut], text[cut:]
            if text:
                yield repaired(text)

    def _decoded(self) -> Iterator[tuple[str, bool]]:
        """The text of each chunk of bytes, and whether it is the last."""
        decoder, offset, line, last = None, 0, 1, False
        while not last:
            content = self._read(offset, CHUNK)
            last = len(content) < CHUNK
            # ASCII reads alike in all encodings that are found without a mark, so they can wait.
            if decoder is None and (self._named or not content.isascii()):
                self._encoding = self._encoding or self._detect(offset)
                decoder = codecs.getincrementaldecoder(self._encoding)(self._errors)
            try:
                text = decoder.decode(content, last) if decoder else content.decode()
            except UnicodeDecodeError as error:
                raise self._undecodable(line, error) from None
            except UnicodeError:  # UTF-16 without its mark
                raise self._not_text() from None
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise self._not_text(f": line {line} has a null character")
            yield text if offset else text.removeprefix("\ufeff"), last
            offset += CHUNK
            line += content.count(b"\n") or content.count(b"\r")

    def _detect(self, offset: int) -> str:
        sample = self._read(offset, 2 * CHUNK)
        if len(sample) == 2 * CHUNK:
            # Half a character at its end would rule out the right encoding.
            pairs = range(len(sample), 0, -2)
            sample = sample[: next((end for end in pairs if sample[end - 2 : end].isascii()), 0)]
        # A stray byte in UTF-8 is to be named, and must not pass for another encoding.
        if b"\0" not in sample and any(sign.encode() in sample for sign in "äöüß„’ſÃ\ufeff"):
            return "utf_8"
        matches = charset_normalizer.from_bytes(
            sample, cp_isolation=list(_ENCODINGS), threshold=math.inf
        )
        best = max(matches, key=_fit, default=None)
        if best is None or _fit(best)[0] < 0:
            raise self._not_text()
        return best.encoding

    def _not_text(self, cause: str = "") -> UserError:
        tried = self._named or "UTF-8, UTF-16, Windows-1252 or Mac Roman"
        return UserError(
            f"{self._name} is not text in {tried}{cause}. Save it as UTF-8, or name a corpus's "
            "encoding in the setting encoding."
        )

    def _undecodable(self, line: int, error: UnicodeDecodeError) -> UserError:
        before, encoding = error.object[: error.start], self._encoding or "utf_8"
        line += before.count(b"\n") or before.count(b"\r")
        return UserError(
            f"{self._name}, line {line} has the byte {error.object[error.start]:#04x}, but other "
            f"lines are in {_ENCODINGS.get(encoding, encoding)}. The file is damaged, or was "
            "joined from files in different encodings. Save all of it as UTF-8."
        )


def _fit(match: charset_normalizer.CharsetMatch) -> tuple[float, bool]:
    """Ranks the encodings that can decode a sample. Below 0, the text makes no sense.

    The library's own ranking knows no German: it takes half of all short word lists in
    Windows-1252 for Mac Roman, and the long s of old prints in UTF-8 for Windows-1252.
    """
    if match.encoding.startswith("utf"):
        return math.inf, True
    text, is_windows = str(match), match.encoding == "cp1252"
    signs = len(_GERMAN_SIGN.findall(text))
    # Mac Roman decodes any bytes, so most of its signs must be where German has them.
    foreign = len(text) - len(text.encode("ascii", "ignore"))
    makes_sense = 2 * signs > foreign or (is_windows and match.chaos < _GARBLED)
    return signs if makes_sense else -1, is_windows


def repaired(text: str) -> str:
    """The text in NFC, and with "MÃ¤gde", which is UTF-8 that was encoded twice, as "Mägde"."""
    for mark in _MARKS_OF_DAMAGE:
        if mark[0] in text and mark in text and _ENCODED_TWICE.search(text):
            text = _NOT_ASCII.sub(lambda signs: _decoded_again(signs[0]), text)
            break
    return unicodedata.normalize("NFC", text)


@lru_cache(10_000)
def _decoded_again(signs: str) -> str:
    import ftfy

    if not (found := _ENCODED_TWICE.search(signs)):
        return signs
    # ftfy leaves a few signs alone unless it sees more of the damage, so it is shown some.
    witness = "„".encode().decode("mac_roman" if found[0][0] in "√‚≈Õ¬" else "cp1252")
    fixed = ftfy.fix_encoding(signs + witness)
    return fixed[:-1] if fixed.endswith("„") else signs


def _safe_cut(text: str) -> int:
    """Where to end a chunk: never between a letter and its accent, or between CR and LF."""
    for mark in "\n, ":
        if cut := text.rfind(mark, len(text) // 2) + 1:
            return cut
    before = _UP_TO_SAFE_CUT.match(text)
    return before.end() if before else len(text)


Text: TypeAlias = str | LongText


def without_compression(path: Path) -> Path:
    """The path without an ending such as .gz."""
    return path.with_suffix("") if path.suffix.lower() in (".gz", ".bz2", ".xz") else path


def suffix_of(path: Path) -> str:
    """The ending that tells a file's kind, in lower case: ".tsv" for a.TSV.gz."""
    return without_compression(path).suffix.lower()


def decompressed(stream: Any, name: object) -> IO[bytes]:
    """A buffered stream's content, unpacked if it starts as gzip, bzip2 or xz does."""
    for mark, decompress in _DECOMPRESS.items():
        if re.match(mark, stream.peek(10)):
            return io.BufferedReader(_Expanding(stream, decompress(stream), name))
    return cast(IO[bytes], stream)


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
    text = name.encode(errors="surrogateescape").decode(errors="surrogateescape")
    # What is not UTF-8 comes from an old system, whose umlauts are those of Latin-1.
    return repaired(re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) % 256), text))


def restart_for_umlauts() -> None:
    """Start the program anew in UTF-8 if Python takes the names of files for ASCII."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(
            sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"}
        )


def unreadable(name: object, error: Exception) -> UserError:
    """The message for an error of the system or of a decompressor."""
    return UserError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.")


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Turn a failure to read into a message that names the file."""
    try:
        yield
    except READ_ERRORS as error:
        raise unreadable(name, error) from None


def read_text(path: Path, errors: str = "strict") -> str:
    """The text of a plain or compressed file, or of a workbook's first sheet.

    With `errors="replace"`, a byte that does not fit the file's encoding becomes U+FFFD.
    """
    return next(iter(read_sheets(path, errors).values()))


def read_sheets(path: Path, errors: str = "strict") -> dict[str, str]:
    """A workbook's sheets by title, in NFC. A text file is one sheet without a title."""
    with naming(path), path.open("rb") as file:
        stream = decompressed(file, path)
        content = joined(iter(lambda: stream.read(CHUNK), b""), path)
    if suffix_of(path) in workbooks.SUFFIXES:
        return workbook_sheets(content, path)
    text = LongText(lambda start, size: content[start : start + size], path, errors=errors)
    return {"": "".join(text.chunks())}


def workbook_sheets(content: bytes, name: object) -> dict[str, str]:
    """A workbook's sheets by title, as tab-separated text in NFC."""
    return {title: repaired(text) for title, text in workbooks.sheets(content, name).items()}


def joined(chunks: Iterable[bytes], name: object) -> bytes:
    """All the bytes of a file that must be held whole, within the limit for that."""
    content = io.BytesIO()
    for chunk in chunks:
        content.write(chunk)
        limits.check_held(name, "it has {} bytes", content.tell())
    return content.getvalue()


def whole(text: Text, name: object) -> str:
    """All of a text that cannot be read piece by piece, within the limit for that."""
    return joined(map(str.encode, chunks_of(text)), name).decode()


def start_of(text: Text) -> str:
    """Enough of the text to find a header in."""
    return text[:CHUNK] if isinstance(text, str) else text.start


def chunks_of(text: Text) -> Iterator[str]:
    """The text in pieces, which may end within a line."""
    return iter([text]) if isinstance(text, str) else text.chunks()


def lines(text: Text) -> Iterator[str]:
    """The lines of a text, with their ends. Unlike in str.splitlines, U+2028 does not end one."""
    return (match[0] for match in _LINE.finditer(text)) if isinstance(text, str) else text.lines()
