"""The one exception for mistakes that the user can fix."""

from collections.abc import Iterable
from difflib import get_close_matches

ERROR_PREFIX = "genuslab: error: "


class UserError(ValueError):
    """Its message names the file, the place and the remedy. Commands show it and exit with 2."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the known word nearest to a misspelt one, or nothing."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1)
    return f' Did you mean "{by_lower_case[nearest[0]]}"?' if nearest else ""
