"""What a reader is given: one file, from the disk or from an archive."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from genuslab.corpus.dates import year_in_name
from genuslab.errors import UserError
from genuslab.files import workbooks as spreadsheets
from genuslab.files.archives import Member
from genuslab.files.tables import find_header
from genuslab.files.text import (
    LongText,
    Text,
    decompressed,
    joined,
    naming,
    start_of,
    suffix_of,
    without_compression,
    workbook_sheets,
)

HEAD_BYTES = 65_536
SPOOLED_IN_MEMORY = 16_000_000


class NotCorpusText(UserError):
    """The file holds something other than text of a corpus. Among others, it is skipped."""

    def __init__(self, place: object, reason: str) -> None:
        super().__init__(f"{place} is {reason}.")
        self.reason = reason


def stem_of(name: str) -> str:
    """A file's name without its endings, which is the doc_id where the file gives none."""
    stem = without_compression(Path(name)).stem
    return re.sub(r"(?i)(?:\.(?:tei(?:-p5)?|ling|i5|tcf|cora))+$", "", stem)


class OpenFile:
    """To be read either once as bytes, or as `text` any number of times.

    A compressed file or a member of an archive is quick to read only forwards. So its text is
    copied to a temporary file, as far as a reader has come.
    """

    def __init__(
        self,
        member: Member,
        place: str,
        encoding: str | None = None,
        is_numbered: Callable[[], bool] = lambda: False,
    ) -> None:
        """`is_numbered` says whether the name is one of a series with serial numbers."""
        self.place, self.suffix, self.stem = place, suffix_of(Path(place)), stem_of(place)
        self._encoding, self._is_numbered = encoding, is_numbered
        with naming(place):
            self._packed = stream = member.open()
            self._stream = decompressed(stream, place)
        in_place = not member.name and self._stream is stream
        self._copy = stream if in_place else tempfile.SpooledTemporaryFile(SPOOLED_IN_MEMORY)  # noqa: SIM115
        self._copied = 0

    def __str__(self) -> str:
        return self.place

    @property
    def year(self) -> int | None:
        """The year in the file's name, unless that is a serial number."""
        year = year_in_name(self.stem)
        return None if year and self._is_numbered() else year

    def close(self) -> None:
        self._packed.close()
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
            return workbook_sheets(joined(self.chunks(), self), self)
        return {"": LongText(self._read, self, self._encoding)}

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
