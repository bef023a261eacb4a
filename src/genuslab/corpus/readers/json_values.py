"""JSON values from a file, with the place of any mistake."""

import json
import re
from collections.abc import Iterator
from typing import Any

from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files.text import chunks_of

# A longer integer is kept as text: Python refuses to convert some.
_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 20 else digits)
_SPACE = re.compile(r"[ \t\r\n]*")
# A mistake this near the end of what was read may only be a cut: "\\ud83d\\ude0", "-Infinit".
_LONGEST_TOKEN = 20


def whole(file: OpenFile) -> Any:
    chunks, length = [], 0
    for chunk in chunks_of(file.text):
        chunks.append(chunk)
        length += len(chunk)
        limits.check_held(file, "it is one JSON object of {} characters", length)
    return parsed("".join(chunks), file, 1)


def parsed(text: str, file: OpenFile, line: int) -> Any:
    """`line` is where the text starts."""
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        within = text.count("\n", 0, min(error.pos, len(text.rstrip())))
        raise _not_json(file, line + within, error.msg) from None
    except RecursionError:
        raise _too_deep(file) from None
    return _shallow(value, file)


def list_entries(file: OpenFile) -> Iterator[Any]:
    """Of a file that is one list, on however many lines."""
    window = _Window(file)
    window.mark("[")
    ended = window.next_character() == "]" and window.mark("]") == "]"
    while not ended:
        yield _shallow(window.value(), file)
        ended = window.mark(",", "]") == "]"
    if window.next_character():
        raise window.mistake("Extra data")


class _Window:
    """The part of a file's text that is being parsed."""

    def __init__(self, file: OpenFile) -> None:
        self._file, self._chunks = file, chunks_of(file.text)
        self._text, self._at, self._line = "", 0, 1

    def next_character(self) -> str:
        """After any white space. Empty at the file's end."""
        while True:
            self._at += len(_SPACE.match(self._text, self._at)[0])  # type: ignore[index]
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def mark(self, *marks: str) -> str:
        if (found := self.next_character()) not in marks:
            raise self.mistake(f"Expecting {' or '.join(marks)}")
        self._at += 1
        return found

    def value(self) -> Any:
        self.next_character()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut = error.pos > len(self._text) - _LONGEST_TOKEN or "Unterminated" in error.msg
                if not (cut and self._read_on()):
                    self._at = error.pos
                    raise self.mistake(error.msg) from None
            except RecursionError:
                raise _too_deep(self._file) from None
            else:
                return value

    def mistake(self, message: str) -> UserError:
        return _not_json(self._file, self._line + self._text.count("\n", 0, self._at), message)

    def _read_on(self) -> bool:
        """At least doubles what is left, so that a long entry is not parsed too often."""
        line, rest = self._line + self._text.count("\n", 0, self._at), self._text[self._at :]
        limits.check_line(f"{self._file}, line {line}", "an entry has {} characters", len(rest))
        more, length = [], 0
        for chunk in self._chunks:
            more.append(chunk)
            length += len(chunk)
            if length > min(len(rest), limits.LINE_CHARACTERS - len(rest)):
                break
        if more:
            self._text, self._at, self._line = "".join([rest, *more]), 0, line
        return bool(more)


def storable(text: str) -> str:
    """A text cut in the middle of an emoji has half of one, which cannot be stored."""
    return text.encode(errors="replace").decode()


def _shallow(value: Any, file: OpenFile) -> Any:
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return value
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep(file)


def _too_deep(file: OpenFile) -> UserError:
    what, remedy = "JSON is nested {} levels deep", "Keep only the keys that you need."
    return limits.past_limit(file, what, limits.JSON_DEPTH + 1, limits.JSON_DEPTH, remedy)


def _not_json(file: OpenFile, line: int, message: str) -> UserError:
    return UserError(
        f"{file}, line {line}: this is not JSON ({message}). Export it again, or write one object "
        "a line."
    )
