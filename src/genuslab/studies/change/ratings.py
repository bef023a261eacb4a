"""Do the change scores agree with people's ratings?"""

import pandas as pd
from scipy import stats

from genuslab.corpus.targets import Targets, normal_spelling
from genuslab.studies.change.scores import MEASURES, Comparison, Pair
from genuslab.studies.results import Row, Tables, table_of

FEWEST_WORDS = 5


def rating_tables(
    ratings: dict[str, float], comparison: Comparison, pair: Pair, targets: Targets
) -> Tables:
    """A rated word is looked up as it is written, so its inflected forms do not count."""
    table = pd.DataFrame({"word": list(ratings), "rating": list(ratings.values())})
    forms = [targets.spellings.get(form, form) for form in map(normal_spelling, ratings)]
    known = sorted({form for form in forms if form in comparison})
    scores = comparison.scores(known) if known else pd.DataFrame(columns=MEASURES, dtype=float)
    table[MEASURES] = scores.reindex(forms).to_numpy()
    table["note"] = ["" if form in known else "no vector in both periods" for form in forms]
    covered, rows = table.dropna(), []
    for measure in MEASURES:
        row: Row = {"period": pair[0], "later_period": pair[1], "measure": measure}
        row |= {"words": len(covered), "rated_words": len(table), "note": ""}
        if len(covered) < FEWEST_WORDS or min(covered[["rating", measure]].nunique()) < 2:
            row["note"] = (
                f"it needs {FEWEST_WORDS} words with vectors, whose scores and ratings vary"
            )
        else:
            row["spearman"], row["p"] = stats.spearmanr(covered["rating"], -covered[measure])
        rows.append(row)
    columns = "period later_period measure spearman p words rated_words note"
    return {
        "change_ratings": table_of(rows, columns),
        "change_ratings_by_word": table.drop(columns="rating"),
    }
