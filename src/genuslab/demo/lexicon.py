"""The words of the synthetic modern corpus, and the little German morphology that they need."""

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


Surroundings = Literal["men", "women", "neutral"]


def listed(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(","))


ROLE_NOUNS = (
    RoleNoun("Anwalt", "Anwälte", "Anwält"),
    RoleNoun("Autor", "Autoren", "Autor"),
    RoleNoun("Bäcker", "Bäcker", "Bäcker"),
    RoleNoun("Chirurg", "Chirurgen", "Chirurg", weak=True),
    RoleNoun("Gärtner", "Gärtner", "Gärtner"),
    RoleNoun("Ingenieur", "Ingenieure", "Ingenieur"),
    RoleNoun("Koch", "Köche", "Köch"),
    RoleNoun("Musiker", "Musiker", "Musiker"),
    RoleNoun("Pilot", "Piloten", "Pilot", weak=True),
    RoleNoun("Polizist", "Polizisten", "Polizist", weak=True),
    RoleNoun("Richter", "Richter", "Richter"),
    RoleNoun("Zahnarzt", "Zahnärzte", "Zahnärzt"),
)
ALSO_SURNAMES = ("Bäcker", "Gärtner", "Koch", "Richter")

MEN = listed(
    "Andreas, Bernd, Christian, Daniel, Felix, Florian, Frank, Hans, Jens, Jonas, Jürgen, Klaus, "
    "Lukas, Markus, Martin, Matthias, Michael, Paul, Peter, Stefan, Thomas, Tobias, Uwe, Werner"
)
WOMEN = listed(
    "Anna, Barbara, Birgit, Christine, Claudia, Eva, Hanna, Heike, Julia, Karin, Katharina, Laura, "
    "Lena, Lisa, Monika, Nina, Petra, Renate, Sabine, Sandra, Sarah, Sophie, Susanne, Ursula"
)
# Made-up compounds, so that they name nobody in particular and each person has their own.
SURNAMES = tuple(
    stem + ending
    for stem in listed(
        "Abben, Bellen, Dellen, Dorren, Emmer, Fellen, Gellen, Hemmer, Immen, Jessen, Kellen, "
        "Lemmer, Mellen, Nettel, Otten, Pellen, Quarren, Remmer, Sellen, Tessen, Ullen, Vellen, "
        "Wemmer, Zellen"
    )
    for ending in listed(
        "beck, brink, dorf, feld, hagen, hausen, heim, hoff, horst, kamp, mann, rath, rode, stedt, "
        "witz"
    )
)

TIMES = listed(
    "morgens, mittags, nachmittags, abends, montags, freitags, samstags, sonntags, "
    "im Frühling, im Sommer, im Herbst, im Mai"
)
AFTERWARDS = listed("danach, später, dann, anschließend")
ACCUSATIVE_VERBS = listed("weckt, stört, überrascht, beobachtet")
DATIVE_VERBS = listed("folgt, begegnet")


@dataclass(frozen=True)
class Topic:
    places: tuple[str, ...]
    activities: tuple[Activity, ...]
    animals: tuple[str, ...]
    """Each has its article, in the nominative."""
    events: tuple[str, ...]
    """Each is a subject followed by its verb, which is the last word."""


SEA = Topic(
    places=listed(
        "am Hafen, am Kai, an der Küste, am Strand, an der Mole, in der Bucht, vor der Werft, "
        "am Leuchtturm, hinter dem Deich, am Steg, auf der Insel, am Meer"
    ),
    activities=(
        Activity("flickt", "flicken", "neuter", "nass", "Netz"),
        Activity("hisst", "hissen", "neuter", "weiß", "Segel"),
        Activity("lichtet", "lichten", "masculine", "rostig", "Anker"),
        Activity("teert", "teeren", "masculine", "undicht", "Kahn"),
        Activity("vertäut", "vertäuen", "neuter", "blau", "Boot"),
        Activity("schrubbt", "schrubben", "neuter", "glitschig", "Deck"),
        Activity("räuchert", "räuchern", "masculine", "salzig", "Hering"),
        Activity("steuert", "steuern", "feminine", "wendig", "Jolle"),
        Activity("leert", "leeren", "feminine", "voll", "Reuse"),
        Activity("lackiert", "lackieren", "feminine", "rot", "Boje"),
    ),
    animals=listed("eine Möwe, eine Robbe, ein Seehund, ein Kormoran, eine Krabbe, ein Pelikan"),
    events=listed(
        "die Brandung rauscht, die Flut steigt, das Nebelhorn tutet, die Gischt spritzt, "
        "die Fähre wendet, die See tobt, ein Kutter schaukelt, eine Brise weht"
    ),
)
MOUNTAINS = Topic(
    places=listed(
        "im Wald, am Gipfel, auf der Alm, im Gebirge, am Hang, im Tal, auf der Lichtung, "
        "am Gletscher, vor der Schlucht, am Pass, unter den Tannen, hinter dem Felsen"
    ),
    activities=(
        Activity("schnürt", "schnüren", "masculine", "schwer", "Rucksack"),
        Activity("spaltet", "spalten", "neuter", "harzig", "Holz"),
        Activity("fällt", "fällen", "feminine", "morsch", "Fichte"),
        Activity("schnitzt", "schnitzen", "masculine", "knorrig", "Wanderstock"),
        Activity("melkt", "melken", "feminine", "braun", "Ziege"),
        Activity("zieht", "ziehen", "masculine", "hölzern", "Schlitten"),
        Activity("hütet", "hüten", "neuter", "zottig", "Schaf"),
        Activity("sattelt", "satteln", "neuter", "störrisch", "Maultier"),
        Activity("heizt", "heizen", "feminine", "einsam", "Hütte"),
        Activity("sammelt", "sammeln", "neuter", "dürr", "Reisig"),
    ),
    animals=listed("eine Gämse, ein Murmeltier, ein Steinbock, ein Luchs, eine Eule, ein Hirsch"),
    events=listed(
        "der Wildbach plätschert, der Schnee schmilzt, ein Specht klopft, das Laub raschelt, "
        "eine Lawine donnert, das Geröll rutscht, ein Adler kreist, der Enzian blüht"
    ),
)
TOWN = Topic(
    places=listed(
        "am Bahnhof, auf dem Markt, vor dem Rathaus, in der Altstadt, im Park, am Brunnen, "
        "an der Haltestelle, vor dem Kino"
    ),
    activities=(
        Activity("liest", "lesen", "feminine", "neu", "Zeitung"),
        Activity("trinkt", "trinken", "masculine", "heiß", "Kaffee"),
        Activity("parkt", "parken", "neuter", "klein", "Auto"),
        Activity("bezahlt", "bezahlen", "feminine", "offen", "Rechnung"),
        Activity("isst", "essen", "neuter", "belegt", "Brötchen"),
        Activity("öffnet", "öffnen", "masculine", "bunt", "Schirm"),
    ),
    animals=listed("eine Taube, ein Dackel, ein Spatz, eine Katze"),
    events=listed("ein Taxi hupt, die Straßenbahn klingelt, eine Ampel blinkt, der Bus hält"),
)

# Which topic goes with whom is arbitrary: the demo plants a difference, not a stereotype.
TOPICS: dict[Surroundings, Topic] = {"men": SEA, "women": MOUNTAINS, "neutral": TOWN}


@dataclass(frozen=True)
class SyntheticDocument:
    """Both synthetic corpora consist of such documents."""

    doc_id: str
    year: int
    title: str
    paragraphs: list[str]
