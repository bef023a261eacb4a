"""Noticing text in capitals or in lower case, whose nouns the paradigms cannot find."""

from collections import Counter
from collections.abc import Iterable

from genuslab.files.limits import shown

FEWEST_WORDS = 3


def letter_case_warning(texts: Iterable[tuple[str, str]]) -> str:
    """Return a warning if a document is mostly in one letter case, and else the empty string.

    `texts` are pairs of a `doc_id` and a sentence or paragraph of that document.
    """
    cases = LetterCases()
    for doc_id, text in texts:
        cases.add(doc_id, text)
    return cases.warning()


class LetterCases:
    """Counts how much of each document is in capitals only, or in lower case only."""

    def __init__(self) -> None:
        self._characters: Counter[str] = Counter()
        self._in_one_case: Counter[tuple[str, str]] = Counter()

    def add(self, doc_id: str, text: str) -> None:
        self._characters[doc_id] += len(text)
        if text.count(" ") + 1 >= FEWEST_WORDS:
            if text.islower():
                self._in_one_case[doc_id, "lower case"] += len(text)
            elif text.replace("ß", "").isupper():
                self._in_one_case[doc_id, "capitals"] += len(text)

    def warning(self) -> str:
        found = [key for key, n in self._in_one_case.items() if 2 * n > self._characters[key[0]]]
        if not found:
            return ""
        examples = {case: doc_id for doc_id, case in reversed(found)}
        cases = " or ".join(f'in {case} (such as "{shown(doc)}")' for case, doc in examples.items())
        return (
            f"Warning: {len(found):,} of {len(self._characters):,} documents are written {cases}. "
            "Role nouns are found only in normal German letter case (Lehrer, not LEHRER or "
            "lehrer), so theirs are missed. Use the text with its original capitalisation."
        )
