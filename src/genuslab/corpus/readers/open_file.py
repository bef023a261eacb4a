"""What a reader is given: one file, from the disk or from an archive."""

import io
import re
from functools import cached_property
from pathlib import Path
from typing import IO

from genuslab.errors import UserError
from genuslab.tables import find_header
from genuslab.text_files import decode_sheets, decompressed, without_compression

HEAD_BYTES = 65_536


class NotCorpusText(UserError):
    """The file holds something other than text of a corpus. Among others, it is skipped."""

    def __init__(self, place: object, reason: str) -> None:
        super().__init__(f"{place} is {reason}.")
        self.reason = reason


class OpenFile:
    """Read once and forwards only, as a member of a tar archive must be: as `stream` or `text`."""

    def __init__(self, stream: IO[bytes], path: Path, place: str) -> None:
        self.path, self.place = path, place
        self.stream = io.BufferedReader(decompressed(stream, path), HEAD_BYTES)  # type: ignore[type-var]
        self.head = self.stream.peek()
        plain = without_compression(path)
        self.suffix = plain.suffix.lower()
        self.stem = re.sub(r"(?i)(?:\.(?:tei(?:-p5)?|ling|i5|tcf|cora))+$", "", plain.stem)

    def __str__(self) -> str:
        return self.place

    @cached_property
    def sheets(self) -> dict[str, str]:
        return decode_sheets(self.stream.read(), self.suffix, self)

    @property
    def text(self) -> str:
        return next(iter(self.sheets.values()))

    def has_columns(self, *names: str) -> bool:
        return any(find_header(text, names) for text in self.sheets.values())
