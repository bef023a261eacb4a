"""Beta regression of the nouns' mean cosines on the comparison."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.othermod.betareg import BetaModel

from genuslab.mentions.classes import NUMBERS
from genuslab.stats.intervals import FEWEST_NOUNS, LEVEL
from genuslab.stats.similarity import COMPARISONS, complete_nouns, too_few

TERMS = ["intercept", *COMPARISONS[1:]]
"""The intercept is generic~masculine, and the others are differences from it, in logits."""


def beta_regressions(by_noun: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for number in NUMBERS:
        nouns = complete_nouns(by_noun, number)
        if len(nouns) < FEWEST_NOUNS:
            fit = _empty(too_few(len(nouns), "all three classes", number))
        else:
            fit = _fit(nouns.to_numpy(np.float64))
        rows += [
            {"number": number, "term": term, "nouns": len(nouns)} | row
            for term, row in zip(TERMS, fit, strict=True)
        ]
    columns = ["number", "term", "estimate", "se", "low", "high", "p", "nouns", "note"]
    return pd.DataFrame(rows, columns=columns)


def _empty(reason: str) -> list[dict[str, Any]]:
    return [{"note": reason}] * len(TERMS)


def _fit(cosines: np.ndarray) -> list[dict[str, Any]]:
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
