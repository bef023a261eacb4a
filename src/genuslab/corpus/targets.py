"""The table of target nouns and their spellings."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from pathlib import Path

from genuslab.corpus.inclusive import gender_sign
from genuslab.corpus.paragraph import clean
from genuslab.corpus.tokens import Tokeniser, is_word
from genuslab.errors import UserError, suggestion
from genuslab.files.limits import shown
from genuslab.files.tables import read_rows


@dataclass(frozen=True)
class Targets:
    words: dict[str, str]
    """This maps each target, as the user wrote it, to its word in the models."""
    spellings: dict[str, str]
    """This maps each normalised spelling to the word in the models that it counts as."""


def read_targets(path: Path) -> Targets:
    """Read a table with the columns `target` and `spellings`. The rows of one target add up."""
    names: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for line, row in read_rows(path, required=["target"]):
        _check_columns(path, row)
        target, others = clean(row["target"]), split_spellings(row.get("spellings", ""))
        if not target[:1].isalpha() or not _can_be_token(target):
            raise UserError(f'{path}, line {line}: the target "{shown(target)}" is not one word.')
        if (wrong := next(filterfalse(_can_be_token, others), None)) is not None:
            raise UserError(
                f'{path}, line {line}: the spelling "{shown(wrong)}" can never be a word of a '
                "text. Write each spelling in full, without brackets, wildcards or punctuation."
            )
        word = normal_spelling(target)
        names.setdefault(word, target)
        for spelling in [word, *map(normal_spelling, others)]:
            if spellings.setdefault(spelling, word) != word:
                raise UserError(
                    f'{path}, line {line}: "{spelling}" is already a spelling of '
                    f"{names[spellings[spelling]]}. Give it to one target only."
                )
    if not names:
        raise UserError(f"{path} lists no target.")
    return Targets({name: word for word, name in names.items()}, spellings)


def split_spellings(cell: str) -> list[str]:
    """Split a cell at spaces, commas, semicolons, bars and slashes. *Lehrer/-in* stays whole."""
    spellings = []
    for part in re.findall(r"[^\s,;]+", clean(cell)):
        spellings += [part] if gender_sign(part) else re.findall(r"[^/|\\]+", part)
    return spellings


def _can_be_token(spelling: str) -> bool:
    # Plain words are told without spaCy, which takes seconds to load.
    if re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*", spelling):
        return True
    forms = _tokeniser().forms
    return is_word(spelling) and any(forms(each) == [each] for each in (spelling, spelling.title()))


_tokeniser = cache(Tokeniser)


def _check_columns(path: Path, row: dict[str, str]) -> None:
    others = [column for column in row if column != "target"]
    if others and "spellings" not in others:
        hint = suggestion(others[0], ["spellings"])
        other = shown(others[0])
        raise UserError(f'{path} has the column "{other}", but none named "spellings".{hint}')


_LETTERS = str.maketrans({"ſ": "s", "ꝛ": "r"})
_SUPERSCRIPT_E = re.compile("([aou])\u0364")
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü"}


def normal_spelling(form: str) -> str:
    """Lower case, with long s and round r as s and r, and a superscript e as an umlaut."""
    form = form.lower().translate(_LETTERS)
    return _SUPERSCRIPT_E.sub(lambda vowel: _UMLAUTS[vowel[1]], form) if "\u0364" in form else form
