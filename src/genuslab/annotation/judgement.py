"""One person's label of one mention."""

from typing import NamedTuple

NO_PERSON = "no_person"
"""A thing, an institution, or another word of the same spelling."""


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
