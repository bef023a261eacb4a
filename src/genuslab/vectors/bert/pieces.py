"""From texts and character spans to the word pieces that an encoder reads."""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from anyascii import anyascii

from genuslab.errors import UserError
from genuslab.progress import say

Span = tuple[int, int]
Changes = list[tuple[int, int, str]]
"""The start and end of each sign that is to be replaced, in order, with its replacement."""

EXAMPLES_IN_WARNING = 5

_MARKS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f"
# A character with the marks on it, unless it is plain ASCII.
_RARE_SIGN = re.compile(f"\\S[{_MARKS}]+|[^\\s\0-\x7f]")
_RAISED_E = re.compile("(?<=[aouAOU])\u0364")


@dataclass(frozen=True)
class Target:
    """A target places a mention among the word pieces of its context."""

    form: str
    context: tuple[int, ...]
    """Piece ids, with the tokenizer's opening and closing tokens."""
    positions: slice
    """Where the mention's pieces are in `context`."""
    cut: bool


def find_targets(
    tokenizer: Any, texts: Iterable[str], spans: Iterable[Span], limit: int
) -> list[Target]:
    """Make a target of each text and span, with a context of at most `limit` pieces."""

    # Mentions that share a text come close together.
    @lru_cache(maxsize=64)
    def read(text: str) -> tuple[str, Changes, Any]:
        changes = _changes(tokenizer, text, encoded := _encoded(tokenizer, text))
        known = _changed(text, changes)
        return known, changes, _encoded(tokenizer, known) if changes else encoded

    targets = []
    for row, (text, span) in enumerate(paired(texts, spans)):
        known, changes, encoded = read(text)
        try:
            targets.append(_target(encoded, known, _moved(span, changes), limit))
        except UserError as error:
            raise _at(row, span, error) from None
    return targets


def in_known_signs(tokenizer: Any, text: str) -> str:
    """Replace each sign that the tokenizer lacks by the nearest one that it has."""
    return _changed(text, _changes(tokenizer, text, _encoded(tokenizer, text)))


def _encoded(tokenizer: Any, text: str) -> Any:
    options = {"return_offsets_mapping": True, "return_special_tokens_mask": True}
    return tokenizer(text, verbose=False, **options)


def _changes(tokenizer: Any, text: str, encoded: Any) -> Changes:
    """Look only within unknown pieces. With WordPiece, one rare sign makes a whole word unknown."""
    unknown_id, pieces = tokenizer.unk_token_id, encoded["input_ids"]
    unknown = [at for n, at in enumerate(encoded["offset_mapping"]) if pieces[n] == unknown_id]
    return [
        (
            *sign.span(),
            _nearest(tokenizer, sign[0], text[sign.start() - 1 : sign.start()].isalpha()),
        )
        for sign in (_RARE_SIGN.finditer(text) if unknown else [])
        if any(start < sign.end() and end > sign.start() for start, end in unknown)
    ]


@lru_cache(maxsize=4096)
def _nearest(tokenizer: Any, sign: str, within_word: bool) -> str:
    """Try the sign, its modern form, that with ever fewer accents, and at last plain ASCII."""
    modern = unicodedata.normalize("NFD", sign)
    name, kind = unicodedata.name(modern[0], ""), unicodedata.category(modern[0])
    # The compatibility form of a lone accent, which people type for an apostrophe, is a space.
    modern = _RAISED_E.sub(
        "\u0308", modern if kind == "Sk" else unicodedata.normalize("NFKD", sign)
    )
    tries = [sign, unicodedata.normalize("NFC", modern)]
    while len(modern) > 1 and unicodedata.category(modern[-1]).startswith("M"):
        modern = modern[:-1]
        tries.append(unicodedata.normalize("NFC", modern))
    if "QUOTATION MARK" in name:
        tries.append("'" if "SINGLE" in name else '"')
    # Words of other scripts, and pictures, are not spelt out: that would invent words.
    if name.startswith(("LATIN", "MODIFIER")) or (kind[0] in "PSM" and kind != "So"):
        tries.append("-" if kind == "Pd" else anyascii(sign))
    for each in tries:
        if tokenizer.unk_token_id not in tokenizer.encode("a" * within_word + each):
            return each
    # Spaces save the word that an unknown symbol is attached to.
    return sign if kind[0] in "LM" else f" {sign} "


def _changed(text: str, changes: Changes) -> str:
    parts, done = [], 0
    for start, end, new in changes:
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]


def _moved(span: Span, changes: Changes) -> Span:
    """Find the span in the changed text. It takes in the whole of a sign that it touches."""
    before = within = 0
    first, last = span
    for start, end, new in changes:
        if end <= span[0]:
            before += len(new) - (end - start)
        elif start < span[1]:
            first, last = min(first, start), max(last, end)
            within += len(new) - (end - start)
    return first + before, last + before + within


def paired(texts: Iterable[str], spans: Iterable[Span]) -> list[tuple[str, Span]]:
    """Check each text with its span, and bring both into NFC."""
    if isinstance(texts, str):
        raise UserError("texts is one string. Give a list with a text for each span.")
    texts, spans = list(texts), list(spans)
    if len(texts) != len(spans):
        raise UserError(
            f"There are {len(texts)} texts and {len(spans)} spans. "
            "Give one span a text, and repeat a text that has several."
        )
    pairs = []
    for row, (text, span) in enumerate(zip(texts, spans, strict=True)):
        try:
            pairs.append(_composed(text, _checked(text, span)))
        except UserError as error:
            raise _at(row, span, error) from None
    return pairs


def _at(row: int, span: Span, error: UserError) -> UserError:
    return UserError(f"texts[{row}] with the span {span!r}: {error}")


def _checked(text: object, span: Span) -> Span:
    if not isinstance(text, str):
        raise UserError(f"the text is {text!r:.60}. Give it as one string.")
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise UserError("give the span as two whole numbers, (start, end).") from None
    if not 0 <= start < end <= len(text):
        raise UserError(
            f"a span needs 0 <= start < end <= {len(text)}, the length of the text. "
            "Count characters from 0, so that text[start:end] is the mention."
        )
    return start, end


def _composed(text: str, span: Span) -> tuple[str, Span]:
    """Bring the text into NFC, as u and a combining diaeresis get other pieces than ü."""
    start, end = (len(unicodedata.normalize("NFC", text[:offset])) for offset in span)
    return unicodedata.normalize("NFC", text), (start, end)


def _target(encoded: Any, text: str, span: Span, limit: int) -> Target:
    start, end = span
    ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
    # This mask marks only what the tokenizer adds, so a mask token in the text can be a mention.
    body = [at for at, added in enumerate(encoded["special_tokens_mask"]) if not added]
    mention = [at for at in body if offsets[at][0] < end and offsets[at][1] > start]
    if start == end or not mention:
        raise UserError(
            f"the tokenizer makes no piece of {text[start:end]!r}. Let the span cover a word."
        )
    first, last = mention[0], mention[-1] + 1
    body_start, body_end = body[0], body[-1] + 1

    kept = min(len(body), limit - (len(ids) - len(body)))
    if last - first > kept:
        raise UserError(
            f"the mention has {last - first} pieces, but only {kept} fit into the encoder. "
            "Shorten the span."
        )
    # Centred on the mention. What one side cannot use goes to the other.
    left = max(body_start, min((first + last - kept) // 2, body_end - kept))
    dropped = left - body_start
    return Target(
        form=text[start:end].strip(),
        context=(*ids[:body_start], *ids[left : left + kept], *ids[body_end:]),
        positions=slice(first - dropped, last - dropped),
        cut=kept < len(body),
    )


def warn_of_lost_forms(targets: list[Target], unknown_id: int | None) -> None:
    """Name the mentions that have no pieces, and those that differ but get the same ones."""
    forms: dict[tuple[int, ...], set[str]] = defaultdict(set)
    for target in targets:
        forms[target.context[target.positions]].add(target.form)
    unknown: list[str] = []
    merged: list[str] = []
    for pieces, alike in forms.items():
        if set(pieces) == {unknown_id}:
            unknown.extend(alike)
        elif len(alike) > 1:
            merged.append(" = ".join(sorted(alike)))
    if merged:
        say(
            f"Warning: the encoder's tokenizer cannot tell these apart: {_examples(merged)}. "
            "Choose a model that keeps case and accents."
        )
    if unknown:
        say(
            f"Warning: the encoder's tokenizer has no pieces for {_examples(unknown)}. "
            "Their vectors reflect only the context."
        )


def _examples(items: list[str]) -> str:
    more = len(items) - EXAMPLES_IN_WARNING
    return ", ".join(sorted(items)[:EXAMPLES_IN_WARNING]) + (f" and {more} more" * (more > 0))
