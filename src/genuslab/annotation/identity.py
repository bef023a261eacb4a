"""A mention's id in a sheet. Users keep their sheets, so the recipe must never change.

It depends on the text alone, not on seeds, files or tokens.
"""

import hashlib
import re
import unicodedata

ID = re.compile(r"(m[0-9a-f]{14})-([0-9a-f]{6})")


def text_id(sentence: str, start: int, end: int) -> str:
    """Of the letters and digits before the mention, in it and after it."""
    parts = sentence[:start], sentence[start:end], sentence[end:]
    return "m" + _digest("|".join("".join(filter(str.isalnum, part)) for part in parts), 7)


def document_id(doc_id: str) -> str:
    return _digest(doc_id, 3)


def mention_id(doc_id: str, sentence: str, start: int, end: int) -> str:
    return f"{text_id(sentence, start, end)}-{document_id(doc_id)}"


def _digest(text: str, size: int) -> str:
    return hashlib.blake2b(
        unicodedata.normalize("NFC", text).encode(), digest_size=size
    ).hexdigest()
