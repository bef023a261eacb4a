"""Character references in formats that are not XML."""

import html
import re
from html.entities import html5

_REFERENCE = re.compile(r"&(#?\w{1,32};)")


def unescape(text: str) -> str:
    """Only whole references: `html.unescape` alone reads "&reg" in "&region=1" as one."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(match: re.Match[str]) -> str:
    return html.unescape(match[0]) if match[1][0] == "#" else html5.get(match[1], match[0])
