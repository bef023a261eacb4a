"""Spaces between tokens, for formats that have lost them."""

import re
from collections.abc import Iterable

_CLOSING = re.compile(r"[.,;:!?…)\]]+")
_OPENING = {"(", "["}
# Each opening quotation mark, and those that close it.
_QUOTES = {"„": '“”"', "‚": "‘’", "»": "«", "«": "»", "›": "‹", "‹": "›", '"': '"', "“": "”"}
# Tokenisers split "Lehrer*innen", which would leave a false masculine.
_SPLIT_INCLUSIVE = re.compile(r"(?<=[a-zß]) ?([*:_/]) ?(-?) ?(?=[iI]nnen\b)")
_INCLUSIVE_ENDING = re.compile(r"(?:[*:_/(]-?|-)[iI]n(?:nen)?\b")
_ENDS_OPEN = re.compile(r"(?:^|\s)[\"'„‚»«›‹]*[(\[]+$|(?:^|\s)[(\[]*[\"'„‚»«›‹]+$")
_STARTS_CLOSED = re.compile(r"[.,;:!?…)\]]|-\w|[\"'“”‘’«»‹›]+(?![\w(])")


def join_tokens(tokens: Iterable[str]) -> str:
    """Running text, with punctuation beside its word."""
    pieces: list[str] = []
    closers: list[list[str]] = []
    attached = True
    for token in tokens:
        closes = bool(closers) and token in closers[-1]
        opens = not closes and token in _QUOTES
        if closes:
            closers.pop()
        elif opens:
            closers.append(list(_QUOTES[token]))
        if not (attached or closes or _CLOSING.fullmatch(token)):
            pieces.append(" ")
        pieces.append(token)
        attached = opens or token in _OPENING
    text = "".join(pieces)
    return _SPLIT_INCLUSIVE.sub(r"\1\2", text) if "nnen" in text else text


def join_hit(left: str, hit: str, right: str) -> str:
    """The three cells of a concordance line as running text."""
    before = "" if _ENDS_OPEN.search(left[-8:]) else " "
    after = "" if _STARTS_CLOSED.match(right) or _INCLUSIVE_ENDING.match(right) else " "
    return f"{left}{before}{hit}{after}{right}"
