"""The regressions that the papers ran: a beta regression and a multinomial one."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.discrete.discrete_model import MNLogit
from statsmodels.othermod.betareg import BetaModel

from genuslab.mentions.classes import NUMBERS
from genuslab.stats.estimates import FEWEST_NOUNS, LEVEL, holm
from genuslab.stats.similarity import PUBLISHED_COMPARISONS, complete_nouns, too_few

TERMS = ["intercept", *PUBLISHED_COMPARISONS[1:]]
"""The intercept is generic~masculine, and the others are differences from it, in logits."""


def beta_regressions(by_noun: pd.DataFrame) -> pd.DataFrame:
    """Regress the nouns' mean cosines on the comparison, for each number."""
    rows = []
    for number in NUMBERS:
        nouns = complete_nouns(by_noun, number)
        if len(nouns) < FEWEST_NOUNS:
            fit = _empty(too_few(len(nouns), "all three classes", number))
        else:
            fit = _fit_beta(nouns.to_numpy(np.float64))
        rows += [
            {"number": number, "term": term, "nouns": len(nouns)} | row
            for term, row in zip(TERMS, fit, strict=True)
        ]
    columns = ["number", "term", "estimate", "se", "low", "high", "p", "nouns", "note"]
    return pd.DataFrame(rows, columns=columns)


def _empty(reason: str) -> list[dict[str, Any]]:
    return [{"note": reason}] * len(TERMS)


def _fit_beta(cosines: np.ndarray) -> list[dict[str, Any]]:
    """Cosines (nouns by comparisons) become (1 + cosine) / 2. Errors are clustered by noun."""
    nouns, response = len(cosines), (1 + cosines.ravel()) / 2
    if not ((response > 0) & (response < 1)).all():
        return _empty("a cosine is 1 or -1, which a beta distribution cannot give")
    design = np.tile([[1.0, 0, 0], [1, 1, 0], [1, 0, 1]], (nouns, 1))
    with warnings.catch_warnings():
        # Whether it converged is read from the result.
        warnings.simplefilter("ignore")
        try:
            fit = BetaModel(response, design).fit(
                disp=False,
                maxiter=1000,
                cov_type="cluster",
                cov_kwds={"groups": np.arange(nouns).repeat(len(TERMS))},
            )
        except (np.linalg.LinAlgError, ValueError):
            return _empty("the model could not be fitted")
        estimates, errors = fit.params[: len(TERMS)], fit.bse[: len(TERMS)]
    if not fit.mle_retvals["converged"] or not (errors > 0).all():
        return _empty("the model did not converge")
    # With few clusters the normal distribution would give intervals that are too narrow.
    t = stats.t(nouns - 1)
    margin = t.ppf((1 + LEVEL) / 2)
    return [
        {"estimate": b, "se": se, "low": b - margin * se, "high": b + margin * se}
        | {"p": 2 * t.sf(abs(b / se)), "note": ""}
        for b, se in zip(estimates, errors, strict=True)
    ]


ROWS_A_PARAMETER = 3
TEST_COLUMNS = ["term", "chi_square", "df", "p", "p_holm", "deviance", "rows", "note"]
COEFFICIENT_COLUMNS = ["class", "term", "estimate", "se"]


def multinomial_regression(
    classes: pd.Series, predictors: pd.DataFrame, reference: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Test each predictor by likelihood ratio, and give its log odds against `reference`.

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
        fits = [
            _fit_multinomial(response, scaled),
            *(_fit_multinomial(response, scaled.drop(columns=t)) for t in terms),
        ]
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


def _fit_multinomial(response: np.ndarray, predictors: pd.DataFrame) -> Any:
    """Return a fit if it converged. statsmodels calls a fit whose estimates are NaN converged."""
    design = np.column_stack([np.ones(len(response)), predictors])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            fit = MNLogit(response, design).fit(method="newton", maxiter=100, disp=False)
            finite = np.isfinite([fit.params, fit.bse]).all()
        except (np.linalg.LinAlgError, ValueError):
            return None
    return fit if finite and fit.mle_retvals["converged"] else None
