"""The words of the synthetic corpora, and the little German morphology that they need."""

from typing import Literal, NamedTuple

import yaml
from pydantic import BaseModel

from genuslab.resources import DATA

Case = Literal["nominative", "accusative", "dative"]
Number = Literal["singular", "plural"]
# Articles and pronouns have no gender in the plural, so it stands beside the genders.
Agreement = Literal["masculine", "feminine", "neuter", "plural"]
Surroundings = Literal["men", "women", "neutral"]

CASES: tuple[Case, ...] = ("nominative", "accusative", "dative")
_ARTICLES: dict[Agreement, tuple[str, str, str]] = {
    "masculine": ("der", "den", "dem"),
    "feminine": ("die", "die", "der"),
    "neuter": ("das", "das", "dem"),
    "plural": ("die", "die", "den"),
}
_ENDINGS: dict[Agreement, tuple[str, str, str]] = {
    "masculine": ("er", "en", "em"),
    "feminine": ("e", "e", "er"),
    "neuter": ("es", "es", "em"),
    "plural": ("e", "e", "en"),
}


def article(agreement: Agreement, case: Case) -> str:
    return _ARTICLES[agreement][CASES.index(case)]


def determiner(stem: str, agreement: Agreement, case: Case) -> str:
    """Decline a quantifier (jed-, viel-, kein-) or a possessive (sein-, ihr-)."""
    ending = _ENDINGS[agreement][CASES.index(case)]
    like_ein = stem in ("kein", "sein", "ihr")
    if like_ein and (ending == "es" or (ending == "er" and case == "nominative")):
        return stem
    return stem + ending


def pronoun(agreement: Agreement) -> str:
    return {"masculine": "er", "neuter": "es"}.get(agreement, "sie")


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class RoleNoun(NamedTuple):
    citation: str
    plural: str
    feminine_stem: str
    weak: bool

    def masculine(self, number: Number, case: Case) -> str:
        if number == "singular":
            return self.plural if self.weak and case != "nominative" else self.citation
        if case == "dative" and not self.plural.endswith("n"):
            return self.plural + "n"
        return self.plural

    def feminine(self, number: Number) -> str:
        return self.feminine_stem + ("in" if number == "singular" else "innen")

    def form(self, gender: Agreement, number: Number, case: Case) -> str:
        return self.masculine(number, case) if gender == "masculine" else self.feminine(number)

    def inclusive_plurals(self) -> list[str]:
        suffixes = ["*innen", ":innen", "_innen", "Innen"]
        # Slash and brackets are written only where the masculine plural stays readable.
        if self.plural == self.feminine_stem:
            suffixes += ["/-innen", "(innen)"]
        return [self.feminine_stem + suffix for suffix in suffixes]


class Activity(NamedTuple):
    """An activity is a transitive verb in the third person with its object."""

    singular: str
    plural: str
    gender: Agreement
    adjective: str
    noun: str

    def verb(self, subject: Agreement) -> str:
        return self.plural if subject == "plural" else self.singular

    def direct_object(self, owner: Agreement | None) -> str:
        """Build the object with the owner's possessive, or else with the definite article."""
        ending = "en" if self.gender == "masculine" else "e"
        if owner is None:
            return f"{article(self.gender, 'accusative')} {self.adjective}{ending} {self.noun}"
        stem = "sein" if owner in ("masculine", "neuter") else "ihr"
        possessive = determiner(stem, self.gender, "accusative")
        ending = "es" if self.gender == "neuter" else ending
        return f"{possessive} {self.adjective}{ending} {self.noun}"


class Topic(NamedTuple):
    places: tuple[str, ...]
    activities: tuple[Activity, ...]
    animals: tuple[str, ...]
    """Each has its article, in the nominative."""
    events: tuple[str, ...]
    """Each is a subject followed by its verb, which is the last word."""


class Company(NamedTuple):
    """These nouns share their contexts. Each has its article, in the nominative."""

    target: str
    companions: tuple[str, ...]
    adjectives: tuple[str, ...]
    predicates: tuple[str, ...]
    """Each is a finite verb followed by its object."""
    places: tuple[str, ...]

    @property
    def nouns(self) -> tuple[str, ...]:
        return tuple(noun.split()[1] for noun in (self.target, *self.companions))


class Words(BaseModel):
    """These are all the words of both corpora, as their data file lists them."""

    role_nouns: list[RoleNoun]
    also_surnames: list[str]
    first_names: dict[Agreement, list[str]]
    surname_stems: list[str]
    surname_endings: list[str]
    times: list[str]
    afterwards: list[str]
    verbs_with: dict[Case, list[str]]
    topics: dict[Surroundings, Topic]
    adverbs: list[str]
    companies: dict[str, Company]


WORDS = Words.model_validate(yaml.safe_load((DATA / "demo_words.yaml").read_bytes()))


class SyntheticDocument(NamedTuple):
    """Both synthetic corpora consist of such documents."""

    doc_id: str
    year: int
    title: str
    paragraphs: list[str]
