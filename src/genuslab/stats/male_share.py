"""Which mixture of the uses for men and the uses for women do the generic uses resemble?

With s(a, b) the mean cosine over pairs that differ in document and referent, for each noun:

    separation = s(m, m) + s(f, f) - 2 s(m, f)
    lean       = s(g, m) - s(g, f) - s(m, f) + s(f, f)

The share is the nouns' sum of lean over their sum of separation.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from scipy.sparse import csr_array

from genuslab.config.settings import Mentions
from genuslab.errors import UserError, suggestion
from genuslab.mentions.classes import CLASSES, COMPARED, NUMBERS
from genuslab.stats.intervals import FEWEST_NOUNS, LEVEL
from genuslab.stats.similarity import too_few

Floats = NDArray[np.float64]
Codes = NDArray[np.int64]

COLUMNS = ["number", "share", "low", "high", "separation", "nouns", "mentions", "note"]
WIDEST_INTERVAL = 1
# Identical anchors have a separation of rounding errors, which must not pass for one.
SMALLEST_SEPARATION = 1e-12

_G, _M, _F = range(len(COMPARED))


def male_share(mentions: pd.DataFrame, vectors: ArrayLike) -> pd.DataFrame:
    """The male share of the generic masculine: 0.5 is parity, and 1 is like the men.

    Args:
        mentions: Has the columns `noun`, `number`, `class` and `doc_id`, and optionally
            `referent` (empty where unknown). Only generic masculines, specific masculines and
            specific feminines count. Match the anchors beforehand: that is not done here.
        vectors: A row for each mention, in the same order.

    Returns:
        A row for each number in `mentions`: the `share`, its 95% Fieller interval over nouns from
        `low` to `high`, the mean `separation`, and how many `nouns` and `mentions` it rests on.
        Where there is no share, `note` says why. A share is not clipped to [0, 1].
    """
    table, units = _checked(mentions, vectors)
    rows = []
    for number in NUMBERS:
        own = (table["number"] == number).to_numpy()
        if own.any():
            rows.append({"number": number} | _over_nouns(_by_noun(table[own], units[own]), number))
    return pd.DataFrame(rows, columns=COLUMNS)


def _checked(mentions: pd.DataFrame, vectors: ArrayLike) -> tuple[pd.DataFrame, Floats]:
    """The compared mentions, and their vectors at length 1."""
    for column in ("noun", "number", "class", "doc_id"):
        if column not in mentions:
            raise UserError(f'mentions has no column "{column}".')
    matrix = np.asarray(vectors, np.float64)
    if matrix.ndim != 2 or len(matrix) != len(mentions):
        raise UserError(
            f"There are {len(mentions)} mentions, but vectors has the shape {matrix.shape}. "
            "Give one row for each mention."
        )
    _check_values(mentions["class"], CLASSES)
    rows = np.flatnonzero(mentions["class"].isin(COMPARED))
    table, matrix = mentions.iloc[rows], matrix[rows]
    _check_values(table["number"], NUMBERS)
    for column in ("noun", "doc_id"):
        if _is_empty(table[column]).any():
            raise UserError(f'Some mentions have an empty "{column}". Fill it in, or drop them.')
    lengths = np.linalg.norm(matrix, axis=1)
    if len(bad := rows[~(np.isfinite(lengths) & (lengths > 0))]):
        raise UserError(f"vectors[{bad[0]}] is zero or not finite. Drop such mentions.")
    return table, matrix / lengths[:, None]


def _check_values(column: pd.Series, known: list[str]) -> None:
    if len(unknown := column[~column.isin(known)]):
        value = str(unknown.iloc[0])
        hint = suggestion(value, known) or f" Use one of {', '.join(known)}."
        raise UserError(f'A mention has the {column.name} "{value}".{hint}')


def _is_empty(column: pd.Series) -> NDArray[np.bool_]:
    return np.asarray(column.isna() | (column.astype(object) == ""))


def _by_noun(mentions: pd.DataFrame, units: Floats) -> pd.DataFrame:
    """Lean and separation of the nouns that have generics, and enough people in both anchors."""
    noun, nouns = pd.factorize(mentions["noun"])
    kind = pd.Index(COMPARED).get_indexer(mentions["class"])
    document = referent = pd.factorize(mentions["doc_id"])[0]
    if "referent" in mentions:
        # A document's nameless mentions may all be one person.
        named = len(mentions) + pd.factorize(mentions["referent"])[0]
        referent = np.where(_is_empty(mentions["referent"]), document, named)

    cosines, pairs = (
        _sums_over_unrelated_pairs(values, noun, kind, document, referent)
        for values in (units, np.ones((len(units), 1)))
    )
    s = (cosines / np.where(pairs > 0, pairs, np.nan)).transpose(1, 2, 0)
    table = pd.DataFrame(
        {
            "lean": s[_G, _M] - s[_G, _F] - s[_M, _F] + s[_F, _F],
            "separation": s[_M, _M] + s[_F, _F] - 2 * s[_M, _F],
            "mentions": np.bincount(noun),
        }
    )
    people = np.zeros((len(nouns), len(COMPARED)), np.int64)
    first = np.unique(_combine(noun, kind, referent), return_index=True)[1]
    np.add.at(people, (noun[first], kind[first]), 1)
    return table[people[:, [_M, _F]].min(axis=1) >= Mentions().min_referents].dropna()


def _sums_over_unrelated_pairs(
    values: Floats, noun: Codes, kind: Codes, document: Codes, referent: Codes
) -> Floats:
    """Dot products of the pairs that share neither document nor referent: noun by class by class.

    They are all pairs, less those within a document and within a referent, plus those within
    both. A group's pairs sum to the product of its sums, so the time is linear.
    """
    total = np.zeros((noun.max() + 1, len(COMPARED), len(COMPARED)))
    for sign, shared in [(1, []), (-1, [document]), (-1, [referent]), (1, [document, referent])]:
        group = _combine(noun, *shared)
        groups = int(group.max()) + 1
        members = csr_array(
            (np.ones(len(group)), (group * len(COMPARED) + kind, np.arange(len(group)))),
            shape=(groups * len(COMPARED), len(group)),
        )
        sums = (members @ values).reshape(groups, len(COMPARED), -1)
        noun_of_group = np.empty(groups, np.int64)
        noun_of_group[group] = noun
        np.add.at(total, noun_of_group, sign * np.einsum("gad,gbd->gab", sums, sums))
    return total


def _combine(first: Codes, *others: Codes) -> Codes:
    """One code, counted from 0, for each combination."""
    for other in others:
        first = pd.factorize(first * (other.max() + 1) + other)[0]
    return first


def _over_nouns(nouns: pd.DataFrame, number: str) -> dict[str, Any]:
    row = {"nouns": len(nouns), "mentions": int(nouns["mentions"].sum()), "note": ""}
    if len(nouns) < FEWEST_NOUNS:
        what = f"all three classes, with {Mentions().min_referents} people in each anchor,"
        return row | {"note": too_few(len(nouns), what, number)}
    lean, separation = nouns["lean"].to_numpy(), nouns["separation"].to_numpy()
    low, high = _fieller_interval(lean, separation)
    row |= {"low": low, "high": high, "separation": separation.mean()}
    if high - low > WIDEST_INTERVAL:
        return row | {"note": "the vectors hardly tell men from women, so the interval is too wide"}
    return row | {"share": lean.sum() / separation.sum()}


def _fieller_interval(lean: Floats, separation: Floats) -> tuple[float, float]:
    """Every p for which a t-test does not reject that lean - p * separation has mean 0.

    Unless the separation is clearly above 0, that is no bounded stretch of shares.
    """
    t = stats.t.ppf((1 + LEVEL) / 2, len(lean) - 1)
    means = np.array([lean.mean(), separation.mean()])
    (c, b), (_, a) = np.outer(means, means) - t**2 * np.cov(lean, separation) / len(lean)
    if a <= 0 or means[1] < SMALLEST_SEPARATION:
        return -np.inf, np.inf
    root = np.sqrt(max(b**2 - a * c, 0))
    return (b - root) / a, (b + root) / a
