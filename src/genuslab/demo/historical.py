"""The synthetic historical corpus, in which Magd alone changes its company.

Dirne keeps two companies in both periods, and every other noun one. A token's sense can be read
from the adjective before it, since no two companies share one.
"""

import re
from dataclasses import dataclass
from random import Random

from genuslab.demo.lexicon import SyntheticDocument, capitalised, listed


@dataclass(frozen=True)
class Company:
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


# Ten companions each, so that they fill a target's ten nearest neighbours.
MAIDENS = Company(
    "die Jungfrau",
    listed(
        "die Braut, die Nonne, die Novizin, die Heilige, die Pilgerin, die Märtyrerin, "
        "die Klausnerin, die Äbtissin, die Begine, die Büßerin"
    ),
    listed("reine, keusche, fromme, zarte, selige, demütige"),
    listed(
        "betet den Rosenkranz, singt den Psalm, trägt den Schleier, preist den Himmel, "
        "entzündet die Kerze, empfängt den Segen"
    ),
    listed("im Kloster, vor dem Altar, in der Kapelle, im Kreuzgang, zur Vesper, in der Messe"),
)
SERVANTS = Company(
    "der Knecht",
    listed(
        "die Köchin, der Diener, die Dienerin, der Kutscher, der Tagelöhner, die Wäscherin, "
        "der Hirt, die Spinnerin, der Drescher, die Melkerin"
    ),
    listed("fleißige, faule, müde, starke, gehorsame, emsige"),
    listed(
        "füttert das Vieh, fegt den Boden, schleppt den Eimer, wendet das Heu, "
        "fordert den Lohn, scheuert den Kessel"
    ),
    listed("im Stall, in der Scheune, auf dem Hof, auf der Tenne, zur Ernte, am Brunnen"),
)
TAVERN = Company(
    "die Dirne",
    listed(
        "die Gauklerin, der Spielmann, die Wirtin, der Zecher, die Tänzerin, der Vagabund, "
        "die Bettlerin, der Söldner, die Kupplerin, der Fiedler"
    ),
    listed("freche, listige, trunkene, dreiste, lose, zerlumpte"),
    listed(
        "leert den Krug, wirft die Würfel, prellt die Zeche, mischt die Karten, "
        "verschüttet das Bier, stiehlt den Beutel"
    ),
    listed("in der Schenke, auf dem Jahrmarkt, in der Gasse, im Wirtshaus, um Mitternacht"),
)
KIN = Company(
    "das Weib",
    listed(
        "die Gattin, der Gatte, die Mutter, der Vater, die Witwe, der Schwager, die Muhme, "
        "der Oheim, die Base, der Vetter"
    ),
    listed("treue, liebe, redliche, sparsame, betagte, besorgte"),
    listed(
        "teilt das Erbe, zählt die Mitgift, bricht das Brot, schaukelt die Wiege, "
        "bewirtet die Verwandtschaft, verschließt die Truhe"
    ),
    listed("im Haus, in der Stube, am Herd, nach der Hochzeit, bei der Taufe, in der Kammer"),
)
RULERS = Company(
    "die Frau",
    listed(
        "der Herr, die Herrin, die Gräfin, der Graf, die Fürstin, der Fürst, die Herzogin, "
        "der Herzog, die Königin, der König"
    ),
    listed("gnädige, mächtige, edle, gestrenge, weise, reiche"),
    listed(
        "siegelt die Urkunde, verleiht das Lehen, erlässt die Steuer, verkündet das Urteil, "
        "schließt den Frieden, beruft den Rat"
    ),
    listed("auf der Burg, im Thronsaal, auf dem Landtag, in der Kanzlei, nach der Krönung"),
)
COURTIERS = Company(
    "das Fräulein",
    listed(
        "der Junker, der Edelknabe, der Page, die Zofe, die Hofdame, die Prinzessin, der Prinz, "
        "der Kavalier, die Baronesse, die Komtesse"
    ),
    listed("zierliche, artige, vornehme, eitle, anmutige, höfliche"),
    listed(
        "tanzt den Reigen, stimmt die Laute, verliert den Handschuh, liest das Sonett, "
        "bewundert die Perlen, streichelt den Falken"
    ),
    listed("im Lustgarten, beim Turnier, auf dem Balkon, beim Bankett, in der Laube"),
)
CHILDREN = Company(
    "das Mädchen",
    listed(
        "das Kind, der Knabe, der Bub, das Büblein, das Töchterlein, das Söhnlein, "
        "das Schulkind, die Enkelin, der Enkel, das Patenkind"
    ),
    listed("kleine, muntere, fröhliche, neugierige, schüchterne, flinke"),
    listed(
        "treibt den Kreisel, sucht die Puppe, lernt das Alphabet, nascht den Honig, "
        "fängt den Ball, pflückt die Kirschen"
    ),
    listed("auf der Wiese, vor der Schule, am Bach, unter der Linde, auf dem Anger"),
)
COMPANIES = (MAIDENS, SERVANTS, TAVERN, KIN, RULERS, COURTIERS, CHILDREN)

# Shared by all companies.
ADVERBS = listed("oft, gern, nun, wieder, täglich, heute, bisweilen, abermals")


PERIODS = ((1500, 1549), (1650, 1699))
DOCUMENTS_PER_PERIOD = 40

CHANGING_TARGET = "Magd"
OLD_SPELLINGS = {"Magd": "magt", "Jungfrau": "jungfraw", "Weib": "weyb", "Frau": "fraw"}

_TARGET_WEIGHT = 3


def historical_corpus(period_words: int, random: Random) -> list[SyntheticDocument]:
    documents: list[SyntheticDocument] = []
    for period, company in zip(PERIODS, (MAIDENS, SERVANTS), strict=True):
        subjects = _subjects(company)
        for serial in range(1, DOCUMENTS_PER_PERIOD + 1):
            paragraphs = _paragraphs(subjects, period_words / DOCUMENTS_PER_PERIOD, random)
            if serial % 8 == 0:
                paragraphs = [re.sub(r"s(?=\w)", "ſ", text) for text in paragraphs]
            doc_id = f"synthetic-{period[0]}-{serial:02}"
            title = f"Synthetische Chronik {len(documents) + 1}"
            documents.append(SyntheticDocument(doc_id, random.randint(*period), title, paragraphs))
    return documents


def _subjects(company_of_magd: Company) -> list[tuple[str, Company]]:
    """Pair every noun with the company whose contexts it takes. Targets come several times."""
    targets = [(company.target, company) for company in COMPANIES]
    targets.append((f"die {CHANGING_TARGET}", company_of_magd))
    companions = [(noun, company) for company in COMPANIES for noun in company.companions]
    second_sense = (TAVERN.target, CHILDREN)
    return [*targets * _TARGET_WEIGHT, second_sense, *companions]


def _paragraphs(subjects: list[tuple[str, Company]], words: float, random: Random) -> list[str]:
    paragraphs = []
    while words > 0:
        # One company a paragraph, so that a window across sentences stays within it.
        _, company = random.choice(subjects)
        nouns = [noun for noun, its_company in subjects if its_company is company]
        length = random.randint(2, 4)
        text = " ".join(_sentence(random.choice(nouns), company, random) for _ in range(length))
        paragraphs.append(text)
        words -= len(text.split())
    return paragraphs


def _sentence(article_and_noun: str, company: Company, random: Random) -> str:
    article, noun = article_and_noun.split()
    if random.random() < 0.25:
        noun = OLD_SPELLINGS.get(noun, noun)
    subject = f"{article} {random.choice(company.adjectives)} {noun}"
    verb, direct_object = random.choice(company.predicates).split(" ", 1)
    place, adverb = random.choice(company.places), random.choice(ADVERBS)
    orders = [
        (subject, verb, adverb, place),
        (place, verb, subject, adverb),
        (adverb, verb, subject, place),
    ]
    return capitalised(f"{' '.join(random.choice(orders))} {direct_object}.")
