"""How large an input may be. docs/limits.md gives the reasons."""

import os

from genuslab.errors import UserError

LINE_CHARACTERS = 50_000_000
"""The longest line, cell, entry of a JSON list, or text between two XML tags."""
PARAGRAPH_CHARACTERS = 10_000_000
"""The longest paragraph or sentence that is made of many lines."""
HELD_CHARACTERS = 500_000_000
"""The size of what cannot be read piece by piece: an XML document, a workbook, a word list."""

XML_DEPTH = 200
JSON_DEPTH = 100
JSON_KEYS = 10_000
SHEET_CELLS = 30_000_000

EXPANSION = 300
"""A compressed file may unpack to so many times its size, once it is past EXPANSION_FROM bytes."""
EXPANSION_FROM = 10_000_000
ARCHIVE_MEMBERS = 1_000_000

CONFIG_CHARACTERS = 2_000_000
CONFIG_DEPTH = 30
CONFIG_VALUES = 100_000

_SHOWN_CHARACTERS = 80


def machine_memory() -> int:
    """The computer's memory in bytes."""
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def past_limit(place: object, what: str, value: int, limit: int, remedy: str) -> UserError:
    """The message for a passed limit. `what` has {} for the value at which counting stopped."""
    found = what.format(f"{value:,} or more")
    return UserError(f"{place}: {found}, but the limit is {limit:,}. {remedy}")


def check_line(place: object, what: str, length: int) -> None:
    if length > LINE_CHARACTERS:
        raise past_limit(place, what, length, LINE_CHARACTERS, "Break it into paragraphs.")


def long_sentence(place: object, length: int) -> UserError:
    what, remedy = "one sentence's lines have {} characters", "End each with an empty line."
    return past_limit(place, what, length, PARAGRAPH_CHARACTERS, remedy)


def check_held(place: object, what: str, length: int) -> None:
    if length > HELD_CHARACTERS:
        raise past_limit(place, what, length, HELD_CHARACTERS, "Split it into several.")


def check_expansion(place: object, packed: int, unpacked: int) -> None:
    if unpacked > max(EXPANSION_FROM, EXPANSION * packed):
        raise UserError(
            f"{place}: {packed:,} bytes unpack to {unpacked:,}, but the limit is {EXPANSION} times "
            "as many. Ordinary text does not pack so well. If you trust the file, unpack it first."
        )


def check_members(place: object, count: int) -> None:
    if count > ARCHIVE_MEMBERS:
        raise past_limit(place, "it has {} members", count, ARCHIVE_MEMBERS, "Split it.")


def shown(value: str) -> str:
    """The value cut short for a message, since a cell may hold a whole book."""
    return value if len(value) <= _SHOWN_CHARACTERS else f"{value[:_SHOWN_CHARACTERS]}…"
