"""Tests of word vectors. Each takes its options, such as `ignore_case=True`, by name."""

from collections.abc import Callable

import pandas as pd

from genuslab.workbench.evaluation.analogy_questions import analogies
from genuslab.workbench.evaluation.association import weat
from genuslab.workbench.evaluation.choices import odd_one_out, synonyms
from genuslab.workbench.evaluation.dictionaries import translate, translation
from genuslab.workbench.evaluation.gender_lean import lean
from genuslab.workbench.evaluation.labelled_texts import classifier
from genuslab.workbench.evaluation.word_pairs import similarity

__all__ = [
    "TESTS",
    "analogies",
    "classifier",
    "lean",
    "odd_one_out",
    "similarity",
    "synonyms",
    "translate",
    "translation",
    "weat",
]

# Each is called as test(vectors, path, **options). Its first row is its main score.
TESTS: dict[str, Callable[..., pd.DataFrame]] = {
    test.__name__: test for test in (similarity, analogies, odd_one_out, synonyms, classifier, weat)
}
