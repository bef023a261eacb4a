"""Old letter shapes as modern ones."""

import re

_LETTERS = str.maketrans({"ſ": "s", "ꝛ": "r"})
_SUPERSCRIPT_E = re.compile("([aou])\u0364")
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü"}


def normal_spelling(form: str) -> str:
    """Lower case, with long s and round r as s and r, and a superscript e as an umlaut."""
    form = form.lower().translate(_LETTERS)
    return _SUPERSCRIPT_E.sub(lambda vowel: _UMLAUTS[vowel[1]], form) if "\u0364" in form else form
