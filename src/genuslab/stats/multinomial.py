"""Multinomial logistic regression, with a likelihood-ratio test of each predictor."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.discrete.discrete_model import MNLogit

from genuslab.stats.corrections import holm

ROWS_A_PARAMETER = 3
TEST_COLUMNS = ["term", "chi_square", "df", "p", "p_holm", "deviance", "rows", "note"]
COEFFICIENT_COLUMNS = ["class", "term", "estimate", "se"]


def multinomial_regression(
    classes: pd.Series, predictors: pd.DataFrame, reference: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tests, and the coefficients in log odds against `reference`, for unscaled predictors.

    If any of the models fails to converge, there are no numbers, and `note` says why.
    """
    levels = [reference, *sorted(set(classes) - {reference})]
    response, terms = pd.Index(levels).get_indexer(classes), list(predictors)
    needed = ROWS_A_PARAMETER * (len(terms) + 1) * max(len(levels) - 1, 2)
    spread = predictors.std()
    note, fits = "", []
    if len(classes) < needed:
        note = f"there are {len(classes)} rows, and {needed} are needed"
    elif not (spread > 0).all():
        note = f"{(spread > 0).idxmin()} does not vary"
    else:
        # Measures that differ in the fourth decimal would make Newton's steps unstable.
        scaled = (predictors - predictors.mean()) / spread
        fits = [_fit(response, scaled), *(_fit(response, scaled.drop(columns=t)) for t in terms)]
        if None in fits:
            note = "the model did not converge, as when a predictor separates a class completely"
    tests = pd.DataFrame({"term": terms, "rows": len(classes), "note": note})
    if note:
        return tests.reindex(columns=TEST_COLUMNS), pd.DataFrame(columns=COEFFICIENT_COLUMNS)

    full, *reduced = fits
    tests = tests.assign(chi_square=[max(2 * (full.llf - fit.llf), 0) for fit in reduced])
    tests = tests.assign(df=len(levels) - 1, deviance=-2 * full.llf)
    tests["p"] = stats.chi2.sf(tests["chi_square"], tests["df"])
    tests["p_holm"] = holm(tests["p"])
    coefficients = [
        [level, term, full.params[t, c] / spread[term], full.bse[t, c] / spread[term]]
        for c, level in enumerate(levels[1:])
        for t, term in enumerate(terms, start=1)
    ]
    return tests[TEST_COLUMNS], pd.DataFrame(coefficients, columns=COEFFICIENT_COLUMNS)


def _fit(response: np.ndarray, predictors: pd.DataFrame) -> Any:
    """None unless it converged. statsmodels calls a fit whose estimates are NaN converged."""
    design = np.column_stack([np.ones(len(response)), predictors])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            fit = MNLogit(response, design).fit(method="newton", maxiter=100, disp=False)
            finite = np.isfinite([fit.params, fit.bse]).all()
        except (np.linalg.LinAlgError, ValueError):
            return None
    return fit if finite and fit.mle_retvals["converged"] else None
