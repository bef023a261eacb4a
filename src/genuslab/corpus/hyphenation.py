"""Mending words that a line break divides."""

import re

# A control character that neither XML nor clean text can hold.
LINE_BREAK = "\x01"

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_BREAK = rf"\s*{LINE_BREAK}[\s{LINE_BREAK}]*"
# "Lehre-" before "rin" is a broken word; "Lehrer-" before "und" is a shortened compound.
_CONJUNCTION = rf"(?:[uv]nn?d|oder|bzw|[sſ]owie|bi[sß]|u(?=\.))(?!{_LETTER})"
_HYPHEN = re.compile(rf"([-‐¬⸗=\xad]){_BREAK}(?=({_CONJUNCTION})|(\w))")
_AFTER_WORD = re.compile(rf"{_LETTER}|\d")


def join_lines(text: str) -> str:
    return _HYPHEN.sub(_mend, text).replace(LINE_BREAK, " ")


def _mend(match: re.Match[str]) -> str:
    hyphen, conjunction, following = match.groups()
    before = match.string[max(match.start() - 1, 0) : match.start()]
    if not _AFTER_WORD.match(before):
        return match[0]
    if hyphen == "\xad":
        return ""
    if conjunction:
        return "- "
    # "SPD-" before "Zimmer" and "20-" before "jährig" keep their hyphen.
    return "" if hyphen == "¬" or (following.islower() and not before.isdigit()) else "-"
