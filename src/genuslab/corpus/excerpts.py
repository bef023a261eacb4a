"""The text on each side of a word, cut short for people to read."""


def excerpt(text: str, start: int, end: int, width: int) -> tuple[str, str]:
    """Up to `width` characters before and after the span, in whole words. … marks a cut."""
    left, right = text[:start], text[end:]
    if len(left) > width:
        left = "… " + left[-width:].partition(" ")[2]
    if len(right) > width:
        right = right[:width].rpartition(" ")[0] + " …"
    return left.strip(), right.strip()
