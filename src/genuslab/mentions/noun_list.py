"""A user's list of role nouns."""

import re
from collections.abc import Iterable
from pathlib import Path

from genuslab.errors import UserError
from genuslab.files.limits import shown
from genuslab.files.tables import find_header, read_rows
from genuslab.files.text import lines, read_text
from genuslab.mentions.forms import FormIndex
from genuslab.mentions.paradigms import Paradigm, lexicon, noun_genders, paradigm_of, splits
from genuslab.resources import CONFIGS

_HEADERS = ("noun", "role_noun", "nouns", "lemma")
_FEMININE_ENDINGS = ("euse", "trice", "enne", "ière", "ende", "ierte")


def known_nouns(listed: Iterable[Paradigm] | None = None) -> FormIndex:
    """Index the lexicon, the listed nouns (by default the bundled ones) and their compounds."""
    listed = listed or read_nouns(CONFIGS / "role_nouns.txt")
    return FormIndex([*lexicon().values(), *listed], compounds=True)


def read_nouns(path: Path) -> list[Paradigm]:
    """Read one noun a line, or a table with a column `noun`. A # starts a line of comment."""
    known = FormIndex(lexicon().values())
    paradigms = {}
    for line, entry in _entries(path):
        place = f'{path}, line {line}: "{shown(entry)}"'
        if not re.fullmatch(r"(?:\w+-)*[^\W\d_]+", entry):
            raise UserError(f"{place} is not one noun. Write one masculine form a line.")
        noun = entry.title() if entry.isupper() or entry.islower() else entry
        paradigm = paradigm_of(noun)
        reading = known.read(noun)
        if reading and reading.noun != noun:
            raise UserError(f'{place} is not a masculine citation form. Write "{reading.noun}".')
        if noun not in lexicon() and _is_feminine_or_neuter(noun):
            raise UserError(
                f"{place} is not a masculine citation form, but feminine or neuter, and so never "
                "a generic masculine. Remove it. The list takes nouns such as Lehrer."
            )
        if paradigm is None:
            raise UserError(
                f"{place} has no paradigm that genuslab knows or can tell from its ending. "
                "It takes masculine singulars with a feminine in -in, such as Lehrer."
            )
        paradigms[noun] = paradigm
    if not paradigms:
        raise UserError(f"{path} lists no noun. Write one masculine form a line.")
    return list(paradigms.values())


def _is_feminine_or_neuter(noun: str) -> bool:
    """Tell by the longest known head of the noun, or else by its ending."""
    genders = noun_genders()
    heads = [noun, noun.rpartition("-")[2], *(head for _, head in splits(noun))]
    known = next((head for head in heads if head in genders or head in lexicon()), None)
    return genders.get(known, "m") != "m" if known else noun.endswith(_FEMININE_ENDINGS)


def _entries(path: Path) -> list[tuple[int, str]]:
    text = read_text(path)
    column = next((name for name in _HEADERS if find_header(text, [name])), None)
    if column:
        entries = [(line, row[column]) for line, row in read_rows(path, [column])]
    else:
        entries = [
            (number, line.strip(' \t\r\n\xa0;,"')) for number, line in enumerate(lines(text), 1)
        ]
    return [(line, entry) for line, entry in entries if entry and not entry.startswith("#")]
