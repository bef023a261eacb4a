"""The synthetic modern corpus, whose generic masculines have a planted male share."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from genuslab.demo import phrases
from genuslab.demo.lexicon import (
    ALSO_SURNAMES,
    MEN,
    ROLE_NOUNS,
    SURNAMES,
    TOPICS,
    WOMEN,
    Agreement,
    Number,
    RoleNoun,
    Surroundings,
    SyntheticDocument,
    pronoun,
)
from genuslab.demo.phrases import Frames, Person, Phrase
from genuslab.mentions import classes

Cast = dict[tuple[RoleNoun, Agreement], list[Person]]

PEOPLE_PER_NOUN_AND_GENDER = 15


class Use(NamedTuple):
    class_: classes.MentionClass
    number: Number
    named: bool = False


# How often each use comes up for a noun, relative to the others.
USES = {
    Use(classes.GENERIC_MASCULINE, "singular"): 10,
    Use(classes.GENERIC_MASCULINE, "plural"): 10,
    Use(classes.SPECIFIC_MASCULINE, "singular", named=True): 11,
    Use(classes.SPECIFIC_FEMININE, "singular", named=True): 11,
    Use(classes.SPECIFIC_FEMININE, "singular"): 1,
    Use(classes.SPECIFIC_FEMININE, "plural"): 10,
    Use(classes.PAIR, "plural"): 1,
    Use(classes.INCLUSIVE, "plural"): 2,
    Use(classes.NAME, "singular"): 2,
    Use(classes.UNDECIDED, "singular"): 2,
}


class PlantedMention(NamedTuple):
    doc_id: str
    sentence: str
    start: int
    end: int
    noun: str
    number: Number
    class_: classes.MentionClass
    context: Surroundings
    referent: str
    """This is the surname of the person meant, even if only the sentence before names them."""


def modern_corpus(
    size: int, male_share: float, random: Random
) -> tuple[list[SyntheticDocument], list[PlantedMention]]:
    """Return `size` documents with one role noun phrase a paragraph, and the planted truth."""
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
        documents.append(
            SyntheticDocument(doc_id, year, f"Synthetischer Text {serial}", paragraphs)
        )
    return documents, mentions


def _deal(random: Random) -> Iterator[tuple[RoleNoun, Use]]:
    """Deal from a shuffled deck, so that no noun falls short of a class by chance."""
    deck = [
        (noun, use)
        for noun in ROLE_NOUNS
        for use, frequency in USES.items()
        if use.class_ != classes.NAME or noun.citation in ALSO_SURNAMES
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
    return "feminine" if use.class_ == classes.SPECIFIC_FEMININE else "masculine"


def _context(use: Use, male_share: float, random: Random) -> Surroundings:
    match use.class_:
        case classes.GENERIC_MASCULINE:
            return "men" if random.random() < male_share else "women"
        case classes.SPECIFIC_MASCULINE:
            return "men"
        case classes.SPECIFIC_FEMININE:
            return "women"
        case _:
            return "neutral"


def _phrase(noun: RoleNoun, use: Use, person: Person | None, random: Random) -> Phrase:
    if person:
        return phrases.apposition(noun, person, random)
    match use.class_:
        case classes.PAIR:
            return phrases.pair(noun, random)
        case classes.INCLUSIVE:
            return phrases.inclusive(noun, random)
        case classes.NAME:
            return phrases.surname(noun, random)
        case classes.UNDECIDED:
            return phrases.definite(noun)
        case _:
            return phrases.quantified(noun, _gender(use), use.number, random)


def _paragraph(
    doc_id: str,
    noun: RoleNoun,
    use: Use,
    person: Person | None,
    context: Surroundings,
    random: Random,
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

    truth = noun.citation, use.number, use.class_, context, person.surname if person else ""
    mentions = [
        PlantedMention(doc_id, sentence.text, start, end, *truth) for start, end in sentence.spans
    ]
    return " ".join([*opening, sentence.text, *closing]), mentions
