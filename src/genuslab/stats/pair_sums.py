"""Sums of cosines over the pairs that share neither document nor referent, in linear time."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from genuslab.mentions.classes import COMPARED

Floats = NDArray[np.float64]
Codes = NDArray[np.int64]

CLASSES = len(COMPARED)


def unrelated_sums(
    values: Floats, noun: Codes, kind: Codes, document: Codes, referent: Codes
) -> Floats:
    """Mentions by classes: a mention's dot products with its noun's unrelated mentions, summed.

    They are all its pairs, less those within its document and within its referent, plus those
    within both. Its pairs with a group are one product with the group's sum.
    """
    total = np.zeros((len(values), CLASSES))
    for sign, shared in [(1, []), (-1, [document]), (-1, [referent]), (1, [document, referent])]:
        group = combine(noun, *shared)
        sums = sums_by_class(values, group, kind)
        for other in range(CLASSES):
            total[:, other] += sign * np.einsum("md,md->m", values, sums[group, other])
    return total


def sums_by_class(values: Floats, group: Codes, kind: Codes) -> Floats:
    """Groups by classes by the columns of `values`."""
    groups = int(group.max()) + 1
    members = csr_array(
        (np.ones(len(group)), (group * CLASSES + kind, np.arange(len(group)))),
        shape=(groups * CLASSES, len(group)),
    )
    return np.asarray(members @ values).reshape(groups, CLASSES, -1)


def combine(first: Codes, *others: Codes) -> Codes:
    """One code, counted from 0, for each combination."""
    for other in others:
        first = pd.factorize(first * (other.max() + 1) + other)[0]
    return first
