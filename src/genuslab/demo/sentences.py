"""Sentence frames. They see a phrase's agreement and case, never its class."""

from dataclasses import dataclass
from random import Random

from genuslab.demo.grammar import Activity, Agreement, capitalised, pronoun
from genuslab.demo.lexicon import ACCUSATIVE_VERBS, AFTERWARDS, DATIVE_VERBS, TIMES, Topic
from genuslab.demo.phrases import Phrase


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: tuple[tuple[int, int], ...]
    """Character offsets of the role nouns."""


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
    """Writes sentences about one topic."""

    topic: Topic
    random: Random

    def argument(self, phrase: Phrase) -> Sentence:
        """The phrase is the subject or an object, as its case says."""
        first, second = self._adverbials()
        activity, other = self.random.sample(self.topic.activities, 2)
        clause = self._subordinate_clause(phrase.agreement, other)
        # A name fills the two words to the right, so the topic's verb or animal mostly goes left.
        if phrase.case != "nominative":
            verb = self.random.choice(DATIVE_VERBS if phrase.case == "dative" else ACCUSATIVE_VERBS)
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
            f"{self.random.choice(AFTERWARDS)} {activity.verb(subject)} {pronoun(subject)} "
            f"{self.random.choice(self.topic.places)} {self._object(activity, subject)}."
        )

    def scenery(self) -> str:
        first, second = self._adverbials()
        subject, verb = self.random.choice(self.topic.events).rsplit(" ", 1)
        return capitalised(f"{first} {verb} {second} {subject}.")

    def _adverbials(self) -> list[str]:
        """A time and a place, in either order."""
        adverbials = [self.random.choice(TIMES), self.random.choice(self.topic.places)]
        return self.random.sample(adverbials, 2)

    def _object(self, activity: Activity, subject: Agreement) -> str:
        return activity.direct_object(subject if self.random.random() < 0.4 else None)

    def _adverbials_and_object(self, activity: Activity, subject: Agreement) -> str:
        time, place = self.random.choice(TIMES), self.random.choice(self.topic.places)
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
