"""One person's label of one mention, and the id by which a sheet names that mention.

Users keep their sheets, so the id's recipe must never change. It depends on the text alone.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

NO_PERSON = "no_person"
"""People choose this for a thing, an institution, or another word of the same spelling."""

ID = re.compile(r"(m[0-9a-f]{14})-([0-9a-f]{6})")


class Judgement(NamedTuple):
    file: str
    line: int
    annotator: str
    class_: str
    number: str = ""
    referent: str = ""
    form: str = ""
    id: str = ""
    doc_id: str = ""
    """Without an `id`, the mention is the `nth` of so many `tokens` of `form` in this document."""
    nth: int = 0
    tokens: int = 0
    problem: str = ""
    """It says why the label cannot be used."""
    left: str = ""
    right: str = ""
    """These are the text on each side, which finds the mention when its sentence has changed."""
    signed: bool = False
    """The sheet names the annotator. Otherwise the file's name stands in."""


def text_id(sentence: str, start: int, end: int) -> str:
    """Hash the letters and digits before the mention, in it and after it."""
    parts = sentence[:start], sentence[start:end], sentence[end:]
    return "m" + _digest("|".join("".join(filter(str.isalnum, part)) for part in parts), 7)


def document_id(doc_id: str) -> str:
    return _digest(doc_id, 3)


def among(document_ids: Iterable[str]) -> Callable[[str], bool]:
    """Return a test of whether a document's `doc_id` has one of these ids."""
    known = set(document_ids)
    return lambda doc_id: document_id(doc_id) in known


def mention_id(doc_id: str, sentence: str, start: int, end: int) -> str:
    return f"{text_id(sentence, start, end)}-{document_id(doc_id)}"


def mention_ids(mentions: Any) -> list[str]:
    """Return each row's id. Sentences of one document that differ only in punctuation share one."""
    return list(map(mention_id, *(mentions[c] for c in ("doc_id", "sentence", "start", "end"))))


def _digest(text: str, size: int) -> str:
    return hashlib.blake2b(
        unicodedata.normalize("NFC", text).encode(), digest_size=size
    ).hexdigest()
