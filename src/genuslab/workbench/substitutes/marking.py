"""Finding the word that a user marked in a sentence."""

import re
from collections.abc import Sequence

from genuslab.corpus.paragraph import composed
from genuslab.errors import UserError
from genuslab.workbench.substitutes.uses import WORD_CLASSES, Use

# A mark opens before a word and closes after one, so the star of Lehrer*innen is neither.
_STARS = re.compile(r"(?<![\w*])\*+(\w[^\s*]*(?:\*\w[^\s*]*)*?)\*+(?![\w*])")
_BRACKETS = re.compile(r"(?<!\w)\[([^\W\d][^\s\[\]]*)\](?!\w)")


def marked_use(sentence: str, candidates: Sequence[str] = (), part_of_speech: str = "") -> Use:
    """Stars come first, so that a sentence with [sic] in it can be marked."""
    if part_of_speech and part_of_speech not in WORD_CLASSES:
        raise UserError(
            f'The part of speech is "{part_of_speech}". Choose one of {", ".join(WORD_CLASSES)}.'
        )
    text = composed(sentence)
    marks = list(_STARS.finditer(text)) or list(_BRACKETS.finditer(text))
    if len(marks) != 1:
        found = " and ".join(mark[0] for mark in marks[:2]) or "no single word"
        raise UserError(
            f"The sentence marks {found}. Mark one word with stars or square brackets, and put "
            'the sentence in quotation marks: "Sie saß auf der *Bank* im Park."'
        )
    before, word, after = text[: marks[0].start()], marks[0][1], text[marks[0].end() :]
    span = len(before), len(before) + len(word)
    return Use(before + word + after, span, candidates, part_of_speech=part_of_speech)
