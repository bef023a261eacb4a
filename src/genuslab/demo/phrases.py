"""Noun phrases for each class of mention, and the sentences around them.

A sentence's frame sees a phrase's agreement and case, never its class.
"""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from genuslab.demo.lexicon import (
    CASES,
    WORDS,
    Activity,
    Agreement,
    Case,
    Number,
    RoleNoun,
    Topic,
    article,
    capitalised,
    determiner,
    pronoun,
)
from genuslab.mentions import classes


class Use(NamedTuple):
    class_: classes.MentionClass
    number: Number
    named: bool = False

    @property
    def gender(self) -> Agreement:
        return "feminine" if self.class_ == classes.SPECIFIC_FEMININE else "masculine"


class Phrase(NamedTuple):
    words: tuple[str, ...]
    forms: tuple[int, ...]
    """The role nouns stand at these places in `words`."""
    agreement: Agreement
    case: Case = "nominative"
    antecedent: bool = True
    """A pronoun in the next sentence may refer back to it."""


def noun_phrase(noun: RoleNoun, use: Use, name: str, random: Random) -> Phrase:
    """Build a phrase that shows the use's class. `name` is that of the person meant, if any."""
    match use.class_:
        case classes.PAIR:  # Pilotinnen und Piloten, in either order
            first, second = random.sample([noun.feminine("plural"), noun.plural], 2)
            return Phrase((first, "und", second), (0, 2), "plural")
        case classes.INCLUSIVE:  # die Pilot:innen
            form = random.choice(noun.inclusive_plurals())
            return Phrase((random.choice(["die", "viele"]), form), (1,), "plural")
        case classes.NAME:  # Frau Richter
            if random.random() < 0.5:
                return Phrase(("Frau", noun.citation), (1,), "feminine")
            return Phrase(("Herr", noun.citation), (1,), "masculine")
        case classes.UNDECIDED:  # der Pilot; a following "er" could be read as evidence of a man
            return Phrase(("der", noun.citation), (1,), "masculine", antecedent=False)
    case = random.choices(CASES, weights=[8, 1, 1])[0]
    gender, form = use.gender, noun.form(use.gender, use.number, case)
    if name:  # der Pilot Hans Berg, with or without its article
        if case == "nominative" and random.random() < 0.35:
            return Phrase((form, name), (0,), gender)
        return Phrase((article(gender, case), form, name), (1,), gender, case)
    if use.number == "singular":  # jeder Pilot, keine Pilotin
        stem = random.choice(["jed", "jed", "jed", "kein"])
        words = (determiner(stem, gender, case), form)
        return Phrase(words, (1,), gender, case, antecedent=stem != "kein")
    if case == "nominative" and random.random() < 0.4:  # Piloten
        return Phrase((form,), (0,), "plural")
    stem = random.choice(["viel", "viel", "all", "manch"])  # viele Piloten
    return Phrase((determiner(stem, "plural", case), form), (1,), "plural", case)


def predicate(noun: RoleNoun, gender: Agreement, random: Random) -> Phrase:
    """Build a phrase such as *ist Pilot* or *arbeitet als Pilotin*."""
    verb = random.choice(["ist", "arbeitet als"])
    return Phrase((verb, noun.form(gender, "singular", "nominative")), (1,), gender)


class Sentence(NamedTuple):
    text: str
    spans: tuple[tuple[int, int], ...]
    """The role nouns start and end at these characters."""


def _around(before: str, phrase: Phrase, after: str) -> Sentence:
    start = len(before)
    spans = []
    for index, word in enumerate(phrase.words):
        if index in phrase.forms:
            spans.append((start, start + len(word)))
        start += len(word) + 1
    return Sentence(capitalised(f"{before}{' '.join(phrase.words)}{after}."), tuple(spans))


@dataclass(frozen=True)
class Frames:
    """This writes sentences about one topic."""

    topic: Topic
    random: Random

    def argument(self, phrase: Phrase) -> Sentence:
        """Write a sentence in which the phrase is the subject or an object, as its case says."""
        first, second = self._adverbials()
        activity, other = self.random.sample(self.topic.activities, 2)
        clause = self._subordinate_clause(phrase.agreement, other)
        # A name fills the two words to the right, so the topic's verb or animal mostly goes left.
        if phrase.case != "nominative":
            verb = self.random.choice(WORDS.verbs_with[phrase.case])
            animal = self.random.choice(self.topic.animals)
            return _around(f"{first} {verb} {second} {animal} ", phrase, clause)
        verb = activity.verb(phrase.agreement)
        if self.random.random() < 0.1:
            rest = self._adverbials_and_object(activity, phrase.agreement)
            return _around("", phrase, f" {verb} {rest}{clause}")
        thing = self._object(activity, phrase.agreement)
        return _around(f"{first} {verb} ", phrase, f" {second} {thing}{clause}")

    def predication(self, subject: str, phrase: Phrase) -> Sentence:
        activity = self.random.choice(self.topic.activities)
        rest = self._adverbials_and_object(activity, phrase.agreement)
        return _around(f"{subject} ", phrase, f" und {activity.singular} {rest}")

    def introduction(self, name: str, gender: Agreement) -> str:
        activity = self.random.choice(self.topic.activities)
        return f"{name} {activity.singular} {self._adverbials_and_object(activity, gender)}."

    def continuation(self, subject: Agreement) -> str:
        activity = self.random.choice(self.topic.activities)
        return capitalised(
            f"{self.random.choice(WORDS.afterwards)} {activity.verb(subject)} {pronoun(subject)} "
            f"{self.random.choice(self.topic.places)} {self._object(activity, subject)}."
        )

    def scenery(self) -> str:
        first, second = self._adverbials()
        subject, verb = self.random.choice(self.topic.events).rsplit(" ", 1)
        return capitalised(f"{first} {verb} {second} {subject}.")

    def _adverbials(self) -> list[str]:
        """Draw a time and a place, in either order."""
        adverbials = [self.random.choice(WORDS.times), self.random.choice(self.topic.places)]
        return self.random.sample(adverbials, 2)

    def _object(self, activity: Activity, subject: Agreement) -> str:
        return activity.direct_object(subject if self.random.random() < 0.4 else None)

    def _adverbials_and_object(self, activity: Activity, subject: Agreement) -> str:
        time, place = self.random.choice(WORDS.times), self.random.choice(self.topic.places)
        return f"{time} {place} {self._object(activity, subject)}"

    def _subordinate_clause(self, subject: Agreement, activity: Activity) -> str:
        draw = self.random.random()
        if draw < 0.3:
            conjunction = self.random.choice(["während", "wenn"])
            return f", {conjunction} {self.random.choice(self.topic.events)}"
        if draw < 0.5:
            thing = self._object(activity, subject)
            return f", bevor {pronoun(subject)} {thing} {activity.verb(subject)}"
        return ""
