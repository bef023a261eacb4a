"""The one exception for mistakes that the user can fix."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches

ERROR_PREFIX = "genuslab: error: "
FAILURE_PREFIX = "genuslab: failed: "


class UserError(ValueError):
    """This is a mistake that the user can mend. Its message names the place and the remedy."""


def no_room(reason: str) -> str:
    return f"{reason}. Make room, and run the same command again. Finished steps are kept."


def users_mistake(error: Exception) -> str | None:
    """Return an error's message if the user can do something about it, and else None."""
    match error:
        case OSError(errno=int(errno.ENOSPC | errno.EDQUOT | errno.EFBIG) as code):
            return no_room(os.strerror(code))
        case OSError(errno=errno.EACCES | errno.EROFS):
            return f"{error.filename}: {error.strerror}. Work in a folder of your own."
    return str(error) if isinstance(error, UserError) else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the known word nearest to a misspelt one, or nothing."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1)
    return f' Did you mean "{by_lower_case[nearest[0]]}"?' if nearest else ""
