"""The synthetic historical corpus, in which Magd alone changes its company.

Dirne keeps two companies in both periods, and every other noun one. A token's sense can be read
from the adjective before it, since no two companies share one.
"""

import re
from random import Random

from genuslab.demo.lexicon import WORDS, Company, SyntheticDocument, capitalised

COMPANIES = tuple(WORDS.companies.values())
MAIDENS, SERVANTS = WORDS.companies["maidens"], WORDS.companies["servants"]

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
    second_sense = (WORDS.companies["tavern"].target, WORDS.companies["children"])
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
    place, adverb = random.choice(company.places), random.choice(WORDS.adverbs)
    orders = [
        (subject, verb, adverb, place),
        (place, verb, subject, adverb),
        (adverb, verb, subject, place),
    ]
    return capitalised(f"{' '.join(random.choice(orders))} {direct_object}.")
