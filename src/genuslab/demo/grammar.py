"""The little German morphology that the synthetic text needs."""

from dataclasses import dataclass
from typing import Literal

Case = Literal["nominative", "accusative", "dative"]
Number = Literal["singular", "plural"]
# Articles and pronouns have no gender in the plural, so it stands beside the genders.
Agreement = Literal["masculine", "feminine", "neuter", "plural"]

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
    """Declines a quantifier (jed-, viel-, kein-) or a possessive (sein-, ihr-)."""
    ending = _ENDINGS[agreement][CASES.index(case)]
    like_ein = stem in ("kein", "sein", "ihr")
    if like_ein and (ending == "es" or (ending == "er" and case == "nominative")):
        return stem
    return stem + ending


def pronoun(agreement: Agreement) -> str:
    return {"masculine": "er", "neuter": "es"}.get(agreement, "sie")


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


@dataclass(frozen=True)
class RoleNoun:
    citation: str
    plural: str
    feminine_stem: str
    weak: bool = False

    def masculine(self, number: Number, case: Case) -> str:
        if number == "singular":
            return self.plural if self.weak and case != "nominative" else self.citation
        if case == "dative" and not self.plural.endswith("n"):
            return self.plural + "n"
        return self.plural

    def feminine(self, number: Number) -> str:
        return self.feminine_stem + ("in" if number == "singular" else "innen")

    def inclusive_plurals(self) -> list[str]:
        suffixes = ["*innen", ":innen", "_innen", "Innen"]
        # Slash and brackets are written only where the masculine plural stays readable.
        if self.plural == self.feminine_stem:
            suffixes += ["/-innen", "(innen)"]
        return [self.feminine_stem + suffix for suffix in suffixes]


@dataclass(frozen=True)
class Activity:
    """A transitive verb in the third person, and its object."""

    singular: str
    plural: str
    gender: Agreement
    adjective: str
    noun: str

    def verb(self, subject: Agreement) -> str:
        return self.plural if subject == "plural" else self.singular

    def direct_object(self, owner: Agreement | None) -> str:
        """With a possessive that agrees with the owner, or else with the definite article."""
        ending = "en" if self.gender == "masculine" else "e"
        if owner is None:
            return f"{article(self.gender, 'accusative')} {self.adjective}{ending} {self.noun}"
        stem = "sein" if owner in ("masculine", "neuter") else "ihr"
        possessive = determiner(stem, self.gender, "accusative")
        ending = "es" if self.gender == "neuter" else ending
        return f"{possessive} {self.adjective}{ending} {self.noun}"
