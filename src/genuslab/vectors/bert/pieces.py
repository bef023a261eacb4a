"""From texts and character spans to the word pieces that an encoder reads."""

import operator
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from genuslab.errors import UserError
from genuslab.progress import say

Span = tuple[int, int]
EXAMPLES_IN_WARNING = 5


@dataclass(frozen=True)
class Target:
    """A mention in its context."""

    form: str
    context: tuple[int, ...]
    """Piece ids, with the tokenizer's opening and closing tokens."""
    positions: slice
    """Where the mention's pieces are in `context`."""
    cut: bool


def find_targets(
    tokenizer: Any, texts: Iterable[str], spans: Iterable[Span], limit: int
) -> list[Target]:
    """A target for each text and span, with a context of at most `limit` pieces."""
    options = {"return_offsets_mapping": True, "return_special_tokens_mask": True}
    # Mentions that share a text come close together.
    pieces_of = lru_cache(maxsize=64)(partial(tokenizer, verbose=False, **options))
    targets = []
    for row, (text, span) in enumerate(paired(texts, spans)):
        try:
            targets.append(_target(pieces_of(text), text, span, limit))
        except UserError as error:
            raise _at(row, span, error) from None
    return targets


def paired(texts: Iterable[str], spans: Iterable[Span]) -> list[tuple[str, Span]]:
    """Each text with its span, checked and in NFC."""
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
    """The text in NFC with its span: u and a combining diaeresis get other pieces than ü."""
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
