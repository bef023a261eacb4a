"""The forms of a role noun. Mentions are found by these, never by a predicted lemma."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from genuslab.files.tables import read_rows
from genuslab.resources import DATA

# Shorter parts would find compounds by chance.
SHORTEST_HEAD = 4
SHORTEST_MODIFIER = 3
LONGEST_COMPOUND = 80

_LAST_VOWEL = re.compile(r"(au|[aouAOU])(?=[^aeiouäöüy]*(?:e[lr])?$)")
_UMLAUT = {"au": "äu", "a": "ä", "o": "ö", "u": "ü", "A": "Ä", "O": "Ö", "U": "Ü"}
_ADJECTIVE_ENDINGS = ("e", "em", "en", "er")
# Declension by ending, for nouns that the lexicon lacks: singular and plural endings.
_DECLENSIONS = [
    (r"e", ("", "n"), ("n",)),
    (r"e[rl]", ("", "s"), ("", "n")),
    (r"(?:ist|[ae]nt|[ae]nd|at|[eo]t|nom|gra(?:f|ph)|soph|arch|ekt)", ("", "en"), ("en",)),
    (r"or", ("", "s"), ("en",)),
    (r"(?:eur|är|ar|al|an|ling|ier|wart|wirt)", ("", "s", "es"), ("e", "en")),
]


@dataclass(frozen=True)
class Paradigm:
    noun: str
    """This is the masculine citation form."""
    singular: tuple[str, ...]
    plural: tuple[str, ...]
    feminines: tuple[str, ...]
    """These are the singulars in -in. The plural adds -nen."""
    adjectival: bool = False

    @classmethod
    def like_adjective(cls, noun: str, feminines: tuple[str, ...] = ()) -> Self:
        forms = tuple(noun[:-2] + ending for ending in _ADJECTIVE_ENDINGS)
        return cls(noun, forms, tuple(form for form in forms if form[-1] != "m"), feminines, True)

    def compound(self, modifier: str) -> Self:
        def join(head: str) -> str:
            return modifier + (head if modifier.endswith("-") else head.lower())

        return replace(
            self,
            noun=join(self.noun),
            singular=tuple(map(join, self.singular)),
            plural=tuple(map(join, self.plural)),
            feminines=tuple(map(join, self.feminines)),
        )


def feminine_stems(noun: str) -> list[str]:
    """List the stems that -in may attach to: Lehrer, Kolleg(e), Zauber(er), Ärzt, Französ."""
    stems = [noun.removesuffix("e")]
    if noun.endswith(("erer", "amter", "andter")):
        stems.append(noun[:-2])
    umlauted = [_LAST_VOWEL.sub(lambda vowel: _UMLAUT[vowel[1]], stem) for stem in stems]
    return list(dict.fromkeys(stems + umlauted))


@cache
def lexicon() -> dict[str, Paradigm]:
    paradigms = {}
    for _, row in read_rows(DATA / "role_nouns.tsv", required=["noun"]):
        noun, feminines = row["noun"], tuple(row["feminine"].split())
        if row["declension"] == "adjectival":
            paradigms[noun] = Paradigm.like_adjective(noun, feminines)
        else:
            singular, plural = tuple(row["singular"].split()), tuple(row["plural"].split())
            paradigms[noun] = Paradigm(noun, singular, plural, feminines)
    return paradigms


@cache
def noun_genders() -> dict[str, str]:
    """Return `f` or `n` for nouns that only end like role nouns, and `m` for their exceptions."""
    rows = read_rows(DATA / "noun_genders.tsv", required=["noun", "gender"])
    return {row["noun"]: row["gender"] for _, row in rows}


def splits(word: str) -> Iterator[tuple[str, str]]:
    """Yield each way to read a word as modifier and capitalised head, the longest head first."""
    if len(word) <= LONGEST_COMPOUND:
        for start in range(SHORTEST_MODIFIER, len(word) - SHORTEST_HEAD + 1):
            yield word[:start], word[start].upper() + word[start + 1 :]


def paradigm_of(noun: str) -> Paradigm | None:
    """Take a noun's paradigm from the lexicon, or else from its head, or else from its ending."""
    if noun in lexicon():
        return lexicon()[noun]
    for modifier, head in splits(noun):
        if known := lexicon().get(head):
            return known.compound(modifier)
    if noun.endswith(("loser", "ierter")) or re.search("[a-zäöü]{3}ender$", noun):
        return Paradigm.like_adjective(noun)
    for ending, singular, plural in _DECLENSIONS:
        if re.search(f"{ending}$", noun):
            stem = noun[:-2] if noun.endswith("erer") else noun.removesuffix("e")
            return Paradigm(
                noun,
                tuple(noun + each for each in singular),
                tuple(noun + each for each in plural),
                (stem + "in",),
            )
    return None
