"""What a word alone says about a reference: its role noun, its form and perhaps its number."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import yaml

from genuslab.config.mentions import Nouns
from genuslab.corpus.inclusive import GenderSign, gender_sign
from genuslab.errors import UserError, suggestion
from genuslab.files.tables import read_rows
from genuslab.mentions.forms import FormIndex
from genuslab.mentions.noun_list import known_nouns, read_nouns
from genuslab.mentions.noun_types import is_mostly_body, may_be_thing
from genuslab.mentions.paradigms import paradigm_of, splits
from genuslab.resources import DATA

SINGULAR, PLURAL = "singular", "plural"
MASCULINE, FEMININE, PAIR = "masculine", "feminine", "pair"
PARTICIPLE, NEUTRAL = "participle", "neutral"
SIGNS = [sign.value for sign in GenderSign]
FORMS = [MASCULINE, FEMININE, PAIR, *SIGNS, PARTICIPLE, NEUTRAL]

INCLUSIVE, GENDER_FAIR = "inclusive", "gender_fair"
TOTALS = {INCLUSIVE: SIGNS, GENDER_FAIR: [PAIR, *SIGNS, PARTICIPLE, NEUTRAL]}
KINDS = [MASCULINE, FEMININE, PAIR, INCLUSIVE, PARTICIPLE, NEUTRAL]
"""These are the forms, with the signs taken together."""

REMEMBERED_WORDS = 50_000


def _test_of(alternatives: str) -> Callable[[str], bool]:
    pattern = re.compile("|".join(alternatives.split()))
    return lru_cache(REMEMBERED_WORDS // 10)(lambda word: bool(pattern.fullmatch(word.lower())))


_LISTS = yaml.safe_load((DATA / "form_words.yaml").read_text("utf-8"))
IS = SimpleNamespace(**{name: _test_of(words) for name, words in _LISTS.items()})
"""`IS.copula("war")` tells whether a word is in that list of data/form_words.yaml."""


def is_doubtful(noun: str) -> bool:
    """Tell whether the masculine is mostly no person, as with *Träger* and *Betriebsrat*."""
    thing = may_be_thing(noun) and not noun.lower().endswith("leiter")
    return thing or is_mostly_body(noun) or IS.doubtful(noun)


def mostly_other_things(noun: str) -> bool:
    """Tell whether so many masculines are passed over that the noun would top any ranking."""
    return is_doubtful(noun) or IS.country(noun)


class RoleWord(NamedTuple):
    noun: str
    form: str
    number: str
    """It is empty where the word is the same in both numbers."""


class RoleWords:
    """Reads the words of all role nouns, and those in the user's table of other forms."""

    def __init__(self, other_forms: Path, nouns: Path | None = None) -> None:
        listed = read_nouns(nouns) if nouns else []
        self.listed = {paradigm.noun for paradigm in listed}
        more = filter(None, map(paradigm_of, _LISTS["more_nouns"].split()))
        self._index = known_nouns([*read_nouns(Nouns().file), *more, *listed])
        self._others = dict(_other_forms(other_forms, self._index))
        known = [*self._others]
        for each in self._index.paradigms.values():
            known += [each.noun, *each.singular, *each.plural, *each.feminines, "innen"]
        self._ends = {w.replace("ß", s)[-5:].lower() for w in known for s in ("ß", "ss")}
        self.read = lru_cache(REMEMBERED_WORDS)(self._read)

    def _read(self, word: str) -> RoleWord | None:
        # Most words are told by their last letters, which is much quicker than splitting them.
        if word.isalpha() and word[1:].islower() and "ï" not in word:
            end = word[-5:].lower()
            if word.islower() or self._ends.isdisjoint([end, end[-4:]]):
                return None
        if word in self._others:
            return self._others[word]
        for modifier, head in splits(word) if word[:1].isupper() else []:
            if other := self._others.get(head):
                noun = other.noun if modifier.endswith("-") else other.noun.lower()
                return other._replace(noun=modifier + noun)
        reading = self._index.read(word)
        self._index.read.cache_clear()  # it would keep ten times as many words
        if not reading or not self._index.paradigms[reading.noun].feminines:
            return None
        if IS.no_role(reading.noun) and reading.noun not in self.listed:
            return None
        sign = gender_sign(word) if reading.gender == "inclusive" else None
        return RoleWord(reading.noun, sign.value if sign else reading.gender, reading.number)


def _other_forms(path: Path, index: FormIndex) -> Iterator[tuple[str, RoleWord]]:
    """Read the table, and add the case endings to its words."""
    kinds = [PARTICIPLE, NEUTRAL, MASCULINE, FEMININE]
    nouns: dict[str, str] = {}
    for line, row in read_rows(path, ["noun", "form", "singular", "plural"]):
        place, form = f"{path}, line {line}", row["form"].lower()
        noun, one, many = row["noun"], row["singular"], row["plural"]
        if form not in kinds:
            raise UserError(
                f'{place}: "{form}" is none of {", ".join(kinds)}.{suggestion(form, kinds)}'
            )
        if not re.fullmatch(r"[A-ZÄÖÜ][\w-]*(\t([A-ZÄÖÜ][\w-]*)?){2}", f"{noun}\t{one}\t{many}"):
            raise UserError(f"{place}: write one noun in each cell, with its capital letter.")
        if (reading := index.read(noun)) and reading.noun != noun:
            raise UserError(f'{place}: "{noun}" is no masculine singular. Write "{reading.noun}".')
        if nouns.setdefault(many or one, noun) != noun:
            raise UserError(f'{place}: "{many or one}" is already counted with another noun.')
        if form == PARTICIPLE and not many.endswith("e"):
            raise UserError(f"{place}: write a participle's plural in -e, such as Studierende.")
        if form == PARTICIPLE:
            numbers = {many + ending: "" for ending in ("", "n", "r")} | {many + "m": SINGULAR}
        else:
            endings = ("", "s", "es") if form == MASCULINE else ("",)
            numbers = {one + ending: SINGULAR for ending in endings if one}
            for word in (many, many.removesuffix("n") + "n") if many else ():
                numbers[word] = "" if word in numbers else PLURAL
        yield from ((word, RoleWord(noun, form, number)) for word, number in numbers.items())
