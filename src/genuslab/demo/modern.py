"""The synthetic modern corpus, whose generic masculines have a planted male share."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from genuslab.demo import Document, phrases
from genuslab.demo.lexicon import (
    ALSO_SURNAMES,
    MEN,
    ROLE_NOUNS,
    SURNAMES,
    TOPICS,
    WOMEN,
    Agreement,
    Context,
    Number,
    RoleNoun,
    pronoun,
)
from genuslab.demo.phrases import Frames, Person, Phrase

MentionClass = Literal[
    "generic_masculine",
    "specific_masculine",
    "specific_feminine",
    "pair",
    "inclusive",
    "name",
    "undecided",
]
Cast = dict[tuple[RoleNoun, Agreement], list[Person]]

PEOPLE_PER_NOUN_AND_GENDER = 15


class Use(NamedTuple):
    mention_class: MentionClass
    number: Number
    named: bool = False


# How often each use comes up for a noun, relative to the others.
USES = {
    Use("generic_masculine", "singular"): 10,
    Use("generic_masculine", "plural"): 10,
    Use("specific_masculine", "singular", named=True): 11,
    Use("specific_feminine", "singular", named=True): 11,
    Use("specific_feminine", "singular"): 1,
    Use("specific_feminine", "plural"): 10,
    Use("pair", "plural"): 1,
    Use("inclusive", "plural"): 2,
    Use("name", "singular"): 2,
    Use("undecided", "singular"): 2,
}


class PlantedMention(NamedTuple):
    doc_id: str
    sentence: str
    start: int
    end: int
    noun: str
    number: Number
    mention_class: MentionClass
    context: Context
    referent: str
    """Surname of the person meant, also where only the sentence before names them."""


def modern_corpus(
    size: int, male_share: float, random: Random
) -> tuple[list[Document], list[PlantedMention]]:
    """`size` documents with one role noun phrase a paragraph, and the truth about each token."""
    cast = _cast(random)
    uses = _deal(random)
    documents = []
    mentions: list[PlantedMention] = []
    for serial in range(1, size + 1):
        doc_id = f"synthetic-modern-{serial:05}"
        paragraphs = []
        for _ in range(random.choice([1, 2, 2, 3, 3, 3])):
            noun, use = next(uses)
            context = _context(use, male_share, random)
            person = _person(cast[noun, _gender(use)], random) if use.named else None
            text, planted = _paragraph(doc_id, noun, use, person, context, random)
            paragraphs.append(text)
            mentions += planted
        year = random.randint(2018, 2022)
        documents.append(Document(doc_id, year, f"Synthetischer Text {serial}", paragraphs))
    return documents, mentions


def _deal(random: Random) -> Iterator[tuple[RoleNoun, Use]]:
    """Deals from a shuffled deck, so that no noun falls short of a class by chance."""
    deck = [
        (noun, use)
        for noun in ROLE_NOUNS
        for use, frequency in USES.items()
        if use.mention_class != "name" or noun.citation in ALSO_SURNAMES
        for _ in range(frequency)
    ]
    while True:
        yield from random.sample(deck, len(deck))


def _cast(random: Random) -> Cast:
    surnames = iter(random.sample(SURNAMES, len(SURNAMES)))
    first_names: dict[Agreement, tuple[str, ...]] = {"masculine": MEN, "feminine": WOMEN}
    return {
        (noun, gender): [
            Person(first_name, next(surnames), gender)
            for first_name in random.sample(names, PEOPLE_PER_NOUN_AND_GENDER)
        ]
        for noun in ROLE_NOUNS
        for gender, names in first_names.items()
    }


def _person(people: list[Person], random: Random) -> Person:
    # A few people take many of the mentions, as in real news.
    weights = [1 / (rank + 2) for rank in range(len(people))]
    return random.choices(people, weights)[0]


def _gender(use: Use) -> Agreement:
    return "feminine" if use.mention_class == "specific_feminine" else "masculine"


def _context(use: Use, male_share: float, random: Random) -> Context:
    match use.mention_class:
        case "generic_masculine":
            return "men" if random.random() < male_share else "women"
        case "specific_masculine":
            return "men"
        case "specific_feminine":
            return "women"
        case _:
            return "neutral"


def _phrase(noun: RoleNoun, use: Use, person: Person | None, random: Random) -> Phrase:
    if person:
        return phrases.apposition(noun, person, random)
    match use.mention_class:
        case "pair":
            return phrases.pair(noun, random)
        case "inclusive":
            return phrases.inclusive(noun, random)
        case "name":
            return phrases.surname(noun, random)
        case "undecided":
            return phrases.definite(noun)
        case _:
            return phrases.quantified(noun, _gender(use), use.number, random)


def _paragraph(
    doc_id: str, noun: RoleNoun, use: Use, person: Person | None, context: Context, random: Random
) -> tuple[str, list[PlantedMention]]:
    frames = Frames(TOPICS[context], random)
    opening = [frames.scenery()] if random.random() < 0.5 else []
    if person and random.random() < 0.3:
        phrase = phrases.predicate(noun, person, random)
        subject = person.name
        if opening:
            opening = [frames.introduction(person.name, person.gender)]
            subject = pronoun(person.gender)
        sentence = frames.predication(subject, phrase)
    else:
        phrase = _phrase(noun, use, person, random)
        sentence = frames.argument(phrase)

    refers_back = phrase.antecedent and random.random() < 0.7
    closing = [frames.continuation(phrase.agreement) if refers_back else frames.scenery()]
    if random.random() < 0.3:
        closing.append(frames.scenery())

    referent = person.surname if person else ""
    mentions = [
        PlantedMention(
            doc_id,
            sentence.text,
            start,
            end,
            noun.citation,
            use.number,
            use.mention_class,
            context,
            referent,
        )
        for start, end in sentence.spans
    ]
    return " ".join([*opening, sentence.text, *closing]), mentions
