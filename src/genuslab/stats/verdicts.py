"""The words in which tables and the report judge a result."""

import math
from enum import StrEnum


class Verdict(StrEnum):
    CANNOT_BE_TOLD = "cannot be told"
    NOT_RUN = "not run"

    REPLICATES = "replicates"
    DOES_NOT_REPLICATE = "does not replicate"
    REVERSED = "reversed"

    LEANS_MALE = "leans male"
    LEANS_FEMALE = "leans female"
    NO_LEAN = "no lean shown"

    STANDS_OUT = "stands out"
    DOES_NOT_STAND_OUT = "does not stand out"
    ONE_SOURCE = "rests on one source"


def replication(low: float, high: float, published: float = math.nan) -> Verdict:
    """Judge our interval of a difference that was published as positive.

    An interval that holds 0 speaks against the finding only if it rules out the published size.
    """
    if low > 0:
        return Verdict.REPLICATES
    if high < 0:
        return Verdict.REVERSED
    return Verdict.DOES_NOT_REPLICATE if high < published else Verdict.CANNOT_BE_TOLD


def lean(low: float, high: float) -> Verdict:
    """Judge an interval on a scale that is 0 at parity and rises towards the men."""
    if low > 0:
        return Verdict.LEANS_MALE
    return Verdict.LEANS_FEMALE if high < 0 else Verdict.NO_LEAN
