"""Tests of word vectors. Their options are the fields of `config.evaluation.Evaluation`."""

from typing import TYPE_CHECKING

from genuslab.lazy import on_first_use

if TYPE_CHECKING:
    from genuslab.workbench.evaluation.analogy_questions import analogies
    from genuslab.workbench.evaluation.association import weat
    from genuslab.workbench.evaluation.dictionaries import translate, translation
    from genuslab.workbench.evaluation.gender_lean import lean
    from genuslab.workbench.evaluation.labelled_texts import classifier
    from genuslab.workbench.evaluation.odd_words import odd_one_out
    from genuslab.workbench.evaluation.registry import TESTS
    from genuslab.workbench.evaluation.synonym_choice import synonyms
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

_HOMES = {
    "TESTS": "registry",
    "analogies": "analogy_questions",
    "classifier": "labelled_texts",
    "lean": "gender_lean",
    "odd_one_out": "odd_words",
    "similarity": "word_pairs",
    "synonyms": "synonym_choice",
    "translate": "dictionaries",
    "translation": "dictionaries",
    "weat": "association",
}
__getattr__ = on_first_use("genuslab.workbench.evaluation", _HOMES)
