"""The comprehension measures of each form, and whether they tell the classes apart."""

import numpy as np
import pandas as pd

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
from genuslab.vectors.ndl.ldl import MEASURES, comprehension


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
    """The nominative. Nouns declined like adjectives take their form without an article."""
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
