"""The tests that take one set of vectors and one file, by kind."""

from collections.abc import Callable

import pandas as pd

from genuslab.workbench.evaluation.analogy_questions import analogies
from genuslab.workbench.evaluation.association import weat
from genuslab.workbench.evaluation.labelled_texts import classifier
from genuslab.workbench.evaluation.odd_words import odd_one_out
from genuslab.workbench.evaluation.synonym_choice import synonyms
from genuslab.workbench.evaluation.word_pairs import similarity

# Each is called as test(vectors, path, **options). Its first row is its main score.
TESTS: dict[str, Callable[..., pd.DataFrame]] = {
    test.__name__: test for test in (similarity, analogies, odd_one_out, synonyms, classifier, weat)
}
