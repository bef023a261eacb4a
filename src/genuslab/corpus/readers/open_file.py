"""What a reader is given: one file, from the disk or from an archive."""

import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from genuslab.errors import UserError
from genuslab.files import workbooks as spreadsheets
from genuslab.files.tables import find_header
from genuslab.files.text import LongText, Text, decompressed, joined, start_of, without_compression

HEAD_BYTES = 65_536
SPOOLED_IN_MEMORY = 16_000_000


class NotCorpusText(UserError):
    """The file holds something other than text of a corpus. Among others, it is skipped."""

    def __init__(self, place: object, reason: str) -> None:
        super().__init__(f"{place} is {reason}.")
        self.reason = reason


class OpenFile:
    """To be read either once as bytes, or as `text` any number of times.

    A compressed file or a member of an archive is quick to read only forwards. So its text is
    copied to a temporary file, as far as a reader has come.
    """

    def __init__(self, stream: IO[bytes], name: str, place: str, on_disk: bool) -> None:
        self.place = place
        plain = without_compression(Path(name))
        self.suffix = plain.suffix.lower()
        self.stem = re.sub(r"(?i)(?:\.(?:tei(?:-p5)?|ling|i5|tcf|cora))+$", "", plain.stem)
        self._stream = decompressed(stream, Path(name), place)
        in_place = on_disk and self._stream is stream
        self._copy = stream if in_place else tempfile.SpooledTemporaryFile(SPOOLED_IN_MEMORY)  # noqa: SIM115
        self._copied = 0

    def __str__(self) -> str:
        return self.place

    def close(self) -> None:
        # On a full disk it would try again to write what nobody needs any more.
        with suppress(OSError):
            self._copy.close()

    @cached_property
    def head(self) -> bytes:
        return self._read(0, HEAD_BYTES)

    def chunks(self) -> Iterator[bytes]:
        yield self.head
        yield from iter(lambda: self._stream.read(HEAD_BYTES), b"")

    @cached_property
    def sheets(self) -> Mapping[str, Text]:
        if self.suffix in spreadsheets.SUFFIXES:
            return spreadsheets.sheets(joined(self.chunks(), self), self)
        return {"": LongText(self._read, self)}

    @property
    def text(self) -> Text:
        return next(iter(self.sheets.values()))

    @property
    def start(self) -> str:
        """All that telling the format may look at: a JSON file can be one line of any length."""
        return start_of(self.text)

    def has_columns(self, *names: str) -> bool:
        return any(find_header(text, names) for text in self.sheets.values())

    def _read(self, start: int, size: int) -> bytes:
        if self._copy is not self._stream and start + size > self._copied:
            self._spool(self._stream.read(start + size - self._copied))
        self._copy.seek(start)
        return self._copy.read(size)

    def _spool(self, content: bytes) -> None:
        try:
            self._copy.seek(self._copied)
            self._copied += self._copy.write(content)
            self._copy.flush()
        except OSError as error:
            raise UserError(
                f"{self} cannot be unpacked into {tempfile.gettempdir()}: {error.strerror}. Set "
                "TMPDIR to a folder with more room, or unpack the file first."
            ) from None
