"""Multiple-choice questions from sets of synonyms."""

import re
from collections import defaultdict
from itertools import islice
from pathlib import Path

import numpy as np

from genuslab.config.evaluation import Evaluation
from genuslab.errors import UserError
from genuslab.files.text import lines, read_text
from genuslab.workbench.evaluation.item_files import bare, content_lines
from genuslab.workbench.evaluation.matching import Matcher

_REMARK = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def is_open_thesaurus(path: Path) -> bool:
    return "# OpenThesaurus" in next(lines(read_text(path)), "")


def read_synonym_sets(path: Path) -> list[list[str]]:
    """The single words of each line that has two or more, without remarks in brackets."""
    sets = []
    for _, line in content_lines(read_text(path)):
        entries = map(bare, re.split(r"[;\t|]", _REMARK.sub("", line)))
        words = {entry.casefold(): entry for entry in entries if _WORD.fullmatch(entry)}
        if len(words) > 1:
            sets.append(sorted(words.values()))
    if not sets:
        raise UserError(f"{path} has no set of synonyms. Write one a line, with ; between words.")
    return sets


def draw_questions(
    sets: list[list[str]], matcher: Matcher, settings: Evaluation
) -> list[list[str]]:
    """A question a set: two of its words, then the distractors, or none if too few exist.

    The two words and the order of all words depend on the seed alone. Distractors are the next
    in that order that are in the vocabulary, so that models get the same questions as far as
    they know the same words. They share no set with the two words, and begin with a capital
    if the synonym does, or else German nouns would give themselves away.
    """
    random = np.random.default_rng(settings.seed)
    sets_of = defaultdict(set)
    for number, words in enumerate(sets):
        for word in words:
            sets_of[word.casefold()].add(number)
    order = random.permutation(sorted({word for words in sets for word in words})).tolist()
    known = [place for place, word in enumerate(order) if matcher.rows(word)]
    places = {
        capital: np.array([place for place in known if order[place][0].isupper() == capital])
        for capital in (False, True)
    }
    questions = []
    for words in sets:
        word, synonym = (words[place] for place in random.permutation(len(words))[:2])
        related = sets_of[word.casefold()] | sets_of[synonym.casefold()]
        pool = places[synonym[0].isupper()]
        start = int(pool.searchsorted(random.integers(len(order))))
        following = (order[pool[(start + step) % len(pool)]] for step in range(len(pool)))
        unrelated = (each for each in following if related.isdisjoint(sets_of[each.casefold()]))
        wrong = list(islice(unrelated, settings.distractors))
        questions.append([word, synonym, *(wrong if len(wrong) == settings.distractors else [])])
    return questions
