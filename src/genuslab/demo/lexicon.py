"""The words of the synthetic modern corpus."""

from dataclasses import dataclass
from typing import Literal

from genuslab.demo.grammar import Activity, RoleNoun

Context = Literal["men", "women", "neutral"]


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
    """In the nominative."""
    events: tuple[str, ...]
    """A subject, then its verb as the last word."""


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
TOPICS: dict[Context, Topic] = {"men": SEA, "women": MOUNTAINS, "neutral": TOWN}
