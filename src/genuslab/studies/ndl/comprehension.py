"""The comprehension measures of each form, and whether they tell the classes apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.linalg import solve
from sklearn.feature_extraction.text import CountVectorizer

from genuslab.mentions.classes import NUMBERS, SPECIFIC_FEMININE
from genuslab.mentions.paradigms import Paradigm, paradigm_of
from genuslab.mentions.sampling import CELL, complete
from genuslab.stats.regression import multinomial_regression
from genuslab.studies.genericity.comparison import headed
from genuslab.studies.ndl import Ndl
from genuslab.studies.ndl.events import CorpusEvents
from genuslab.studies.ndl.shared_cues import Learned
from genuslab.studies.tables import Tables, stack
from genuslab.vectors.ndl import learn_rows
from genuslab.vectors.word_vectors import Matrix, unit_rows

MEASURES = ["cor_target", "density", "l2norm"]
NEIGHBOURS = 8
# Trigrams that always occur together make the map ambiguous, but not its predictions.
_RIDGE = 1e-7


def comprehension(forms: Sequence[str], meanings: Matrix, targets: int) -> pd.DataFrame:
    """Measure the first `targets` forms, under the least-squares map of all forms.

    `cor_target` is the correlation of the predicted with the true vector, `density` its mean
    correlation with the nearest true vectors, and `l2norm` its length.
    """
    trigrams = CountVectorizer(analyzer="char", ngram_range=(3, 3), binary=True, dtype=np.float64)
    cues = trigrams.fit_transform(f"#{form}#" for form in forms)
    gram = (cues.T @ cues).toarray() + _RIDGE * np.eye(cues.shape[1])
    weights = cues @ solve(gram, cues[:targets].T.toarray(), assume_a="pos")
    predicted = weights.T.astype(np.float32) @ meanings
    correlations = _standardised(predicted) @ _standardised(meanings).T
    measures = [
        correlations.diagonal(),
        np.sort(correlations)[:, -NEIGHBOURS:].mean(axis=1),
        np.linalg.norm(predicted, axis=1),
    ]
    return pd.DataFrame(dict(zip(MEASURES, measures, strict=True)), dtype=np.float64)


def _standardised(matrix: Matrix) -> Matrix:
    return unit_rows(matrix - matrix.mean(axis=1, keepdims=True))


def comprehension_tables(
    corpus: CorpusEvents, matched: Learned | None, settings: Ndl, ratings: dict[str, float]
) -> Tables:
    cells = complete(matched.cells) if matched else pd.DataFrame(columns=CELL, dtype="str")
    forms = [_form(paradigm_of(noun), *cell) for noun, *cell in cells[CELL].to_numpy()]
    table = cells[CELL].assign(form=forms).reindex(columns=[*CELL, "form", *MEASURES])
    if matched and len(cells):
        # Role nouns are the only words in upper case, and enter by their forms.
        words = [n for n, word in enumerate(corpus.words) if not word[0].isupper()]
        words = words[: settings.lexicon_words]
        lexicon = learn_rows(matched.events, settings.rate, np.array(words, np.int64))
        meanings = np.vstack([matched.vectors[cells.index], lexicon])
        table[MEASURES] = comprehension(
            forms + [corpus.words[n] for n in words], meanings, len(cells)
        ).to_numpy()
    models = {"measures": MEASURES}
    if ratings:
        by_noun = {noun.casefold(): rating for noun, rating in ratings.items()}
        table["stereotypicality"] = [by_noun.get(noun.casefold(), np.nan) for noun in table["noun"]]
        models["with_stereotypicality"] = [*MEASURES, "stereotypicality"]
    parts = [{"ndl_measures": table.reset_index(drop=True)}]
    for model, terms in models.items():
        for number in NUMBERS:
            rows = table[table["number"] == number].dropna(subset=terms)
            # Rounding errors would otherwise decide among forms that are predicted perfectly.
            fits = multinomial_regression(rows["class"], rows[terms].round(6), SPECIFIC_FEMININE)
            tables = dict(zip(["ndl_regression", "ndl_coefficients"], fits, strict=True))
            parts.append(headed(tables, model=model, number=number))
    return stack(parts)


def _form(paradigm: Paradigm | None, number: str, class_: str) -> str:
    """Return the nominative. A noun declined like an adjective has its form without article."""
    assert paradigm
    if class_ == SPECIFIC_FEMININE and paradigm.feminines:
        return paradigm.feminines[0] + "nen" * (number == "plural")
    if paradigm.adjectival and (class_ == SPECIFIC_FEMININE or number == "plural"):
        return paradigm.noun[:-1]
    return (
        min(paradigm.plural, key=len, default=paradigm.noun)
        if number == "plural"
        else paradigm.noun
    )
