"""The synthetic modern corpus, whose generic masculines have a planted male share."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from genuslab.demo.lexicon import (
    WORDS,
    Agreement,
    Number,
    RoleNoun,
    Surroundings,
    SyntheticDocument,
    pronoun,
)
from genuslab.demo.phrases import Frames, Use, noun_phrase, predicate
from genuslab.mentions import classes

PEOPLE_PER_NOUN_AND_GENDER = 15
# A few people take many of the mentions, as in real news.
FAME = [1 / (rank + 2) for rank in range(PEOPLE_PER_NOUN_AND_GENDER)]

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
            name = random.choices(cast[noun, use.gender], FAME)[0] if use.named else ""
            text, planted = _paragraph(doc_id, noun, use, name, context, random)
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
        for noun in WORDS.role_nouns
        for use, frequency in USES.items()
        if use.class_ != classes.NAME or noun.citation in WORDS.also_surnames
        for _ in range(frequency)
    ]
    while True:
        yield from random.sample(deck, len(deck))


def _cast(random: Random) -> dict[tuple[RoleNoun, Agreement], list[str]]:
    """Name the people whom each noun denotes in each gender. No two share a surname."""
    compounds = [stem + end for stem in WORDS.surname_stems for end in WORDS.surname_endings]
    surnames = iter(random.sample(compounds, len(compounds)))
    return {
        (noun, gender): [
            f"{first_name} {next(surnames)}"
            for first_name in random.sample(names, PEOPLE_PER_NOUN_AND_GENDER)
        ]
        for noun in WORDS.role_nouns
        for gender, names in WORDS.first_names.items()
    }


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


def _paragraph(
    doc_id: str, noun: RoleNoun, use: Use, name: str, context: Surroundings, random: Random
) -> tuple[str, list[PlantedMention]]:
    frames = Frames(WORDS.topics[context], random)
    opening = [frames.scenery()] if random.random() < 0.5 else []
    if name and random.random() < 0.3:
        phrase = predicate(noun, use.gender, random)
        if opening:
            opening = [frames.introduction(name, use.gender)]
        sentence = frames.predication(pronoun(use.gender) if opening else name, phrase)
    else:
        phrase = noun_phrase(noun, use, name, random)
        sentence = frames.argument(phrase)

    refers_back = phrase.antecedent and random.random() < 0.7
    closing = [frames.continuation(phrase.agreement) if refers_back else frames.scenery()]
    if random.random() < 0.3:
        closing.append(frames.scenery())

    truth = noun.citation, use.number, use.class_, context, name.partition(" ")[2]
    mentions = [
        PlantedMention(doc_id, sentence.text, start, end, *truth) for start, end in sentence.spans
    ]
    return " ".join([*opening, sentence.text, *closing]), mentions
