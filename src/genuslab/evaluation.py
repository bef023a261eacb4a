"""Tests of word vectors. These options say how a test's word finds its vector:

    ignore_case: Take a word's most frequent letter case, even where it is known as written.
    compose: Let fastText compose a vector for a word outside its vocabulary.
    most_frequent: Use only so many words from the start of the vectors.

In a table of scores, `items` counts those that have vectors, and `coverage` is their share. Its
`attrs["missing"]` has each word without a vector, and the reason.
"""

from collections.abc import Callable

import pandas as pd

from genuslab.workbench.analogy_questions import analogies
from genuslab.workbench.association import weat
from genuslab.workbench.choices import odd_one_out, synonyms
from genuslab.workbench.dictionaries import translate, translation
from genuslab.workbench.gender_lean import lean
from genuslab.workbench.labelled_texts import classifier
from genuslab.workbench.word_pairs import similarity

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
