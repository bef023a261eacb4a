"""Character references in formats that are not XML."""

import html
import re

_REFERENCE = re.compile(r"&#?\w{1,32};")


def unescape(text: str) -> str:
    """Only whole references: `html.unescape` alone reads "&reg" in "&region=1" as one."""
    return _REFERENCE.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text
