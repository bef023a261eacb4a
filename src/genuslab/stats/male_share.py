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

from genuslab.config.mentions import Mentions
from genuslab.errors import UserError, suggestion
from genuslab.mentions.classes import CLASSES, NUMBERS, PUBLISHED_CLASSES
from genuslab.stats.estimates import FEWEST_NOUNS, LEVEL
from genuslab.stats.similarity import too_few

Floats = NDArray[np.float64]
Codes = NDArray[np.int64]

KINDS = len(PUBLISHED_CLASSES)


def unrelated_sums(
    values: Floats, noun: Codes, kind: Codes, document: Codes, referent: Codes
) -> Floats:
    """Sum each mention's dot products with its noun's unrelated mentions, class by class.

    They are all its pairs, less those within its document and within its referent, plus those
    within both. Its pairs with a group are one product with the group's sum.
    """
    total = np.zeros((len(values), KINDS))
    for sign, shared in [(1, []), (-1, [document]), (-1, [referent]), (1, [document, referent])]:
        group = combine(noun, *shared)
        sums = sums_by_class(values, group, kind)
        for other in range(KINDS):
            total[:, other] += sign * np.einsum("md,md->m", values, sums[group, other])
    return total


def sums_by_class(values: Floats, group: Codes, kind: Codes) -> Floats:
    """Sum the rows of `values` within each group and class."""
    groups = int(group.max()) + 1
    members = csr_array(
        (np.ones(len(group)), (group * KINDS + kind, np.arange(len(group)))),
        shape=(groups * KINDS, len(group)),
    )
    return np.asarray(members @ values).reshape(groups, KINDS, -1)


def combine(first: Codes, *others: Codes) -> Codes:
    """Give each combination of these codes one code of its own, counted from 0."""
    for other in others:
        first = pd.factorize(first * (other.max() + 1) + other)[0]
    return first


COLUMNS = ["number", "share", "low", "high", "separation", "nouns", "mentions", "note"]
PARITY = 0.5
WIDEST_INTERVAL = 1
# Identical anchors have a separation of rounding errors, which must not pass for one.
SMALLEST_SEPARATION = 1e-12

_G, _M, _F = range(len(PUBLISHED_CLASSES))


def male_share(mentions: pd.DataFrame, vectors: ArrayLike) -> pd.DataFrame:
    """Estimate the male share of the generic masculine: 0.5 is parity, and 1 is like the men.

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
    present = [number for number in NUMBERS if (table["number"] == number).any()]
    least = Mentions().min_referents
    rows = [
        _over_nouns(_nouns(table, units, number, least, jackknife=False), number, least)
        for number in present
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def male_share_tables(
    mentions: pd.DataFrame, vectors: ArrayLike, min_referents: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the share of each number with its `p` against parity, and that of each noun.

    A noun's own interval rests on a jackknife over its people.
    """
    table, units = _checked(mentions, vectors)
    overall, by_noun = [], []
    for number in NUMBERS:
        nouns = _nouns(table, units, number, min_referents, jackknife=True)
        overall.append(_over_nouns(nouns, number, min_referents))
        for noun in nouns.sort_values("noun").to_dict("records"):
            estimates = np.array([noun["lean"], noun["separation"]])
            share = _share(estimates, noun["covariance"], noun["df"])
            by_noun.append(noun | {"number": number} | share)
    columns = "number noun share low high lean separation men women mentions note".split()
    return pd.DataFrame(overall, columns=[*COLUMNS, "p"]), pd.DataFrame(by_noun, columns=columns)


def _nouns(
    table: pd.DataFrame, units: Floats, number: str, min_referents: int, jackknife: bool
) -> pd.DataFrame:
    own = (table["number"] == number).to_numpy()
    if not own.any():
        return pd.DataFrame(columns=["noun", "mentions"])
    return _by_noun(table[own], units[own], min_referents, jackknife)


def _checked(mentions: pd.DataFrame, vectors: ArrayLike) -> tuple[pd.DataFrame, Floats]:
    """Return the compared mentions, and their vectors at length 1."""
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
    rows = np.flatnonzero(mentions["class"].isin(PUBLISHED_CLASSES))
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


def _by_noun(
    mentions: pd.DataFrame, units: Floats, min_referents: int, jackknife: bool
) -> pd.DataFrame:
    """Measure the nouns that have generics, and enough people in both anchors."""
    noun, nouns = pd.factorize(mentions["noun"])
    kind = pd.Index(PUBLISHED_CLASSES).get_indexer(mentions["class"])
    document = referent = pd.factorize(mentions["doc_id"])[0]
    if "referent" in mentions:
        # A document's nameless mentions may all be one person.
        named = len(mentions) + pd.factorize(mentions["referent"])[0]
        referent = np.where(_is_empty(mentions["referent"]), document, named)

    person = combine(noun, referent)
    sums = [
        unrelated_sums(values, noun, kind, document, referent)
        for values in (units, np.ones((len(units), 1)))
    ]
    of_nouns = [sums_by_class(each, noun, kind) for each in sums]
    lean, separation = _lean_and_separation(*of_nouns).T
    people = np.zeros((len(nouns), len(PUBLISHED_CLASSES)), np.int64)
    first = np.unique(combine(person, kind), return_index=True)[1]
    np.add.at(people, (noun[first], kind[first]), 1)
    table = pd.DataFrame({"noun": nouns, "lean": lean, "separation": separation})
    table = table.assign(mentions=np.bincount(noun), men=people[:, _M], women=people[:, _F])

    if jackknife:
        # A person has no pairs with themself, so leaving one out takes their rows and columns away.
        first = np.unique(person, return_index=True)[1]
        own = [sums_by_class(each, person, kind) for each in sums]
        left = [
            all_[noun[first]] - one - one.swapaxes(1, 2)
            for all_, one in zip(of_nouns, own, strict=True)
        ]
        table["covariance"] = list(
            _jackknife(_lean_and_separation(*left), noun[first], kind[first])
        )
        table["df"] = people.min(axis=1) - 1
    return table[people[:, [_M, _F]].min(axis=1) >= min_referents].dropna(
        subset=["lean", "separation"]
    )


def _lean_and_separation(cosines: Floats, pairs: Floats) -> Floats:
    s = (cosines / np.where(pairs > 0.5, pairs, np.nan)).transpose(1, 2, 0)
    lean = s[_G, _M] - s[_G, _F] - s[_M, _F] + s[_F, _F]
    return np.column_stack([lean, s[_M, _M] + s[_F, _F] - 2 * s[_M, _F]])


def _jackknife(estimates: Floats, noun: Codes, kind: Codes) -> Floats:
    """Each noun's covariance of lean and separation, from their values without each person."""
    size = sums_by_class(np.ones((len(noun), 1)), noun, kind)[noun, kind]
    deviations = estimates - sums_by_class(estimates, noun, kind)[noun, kind] / size
    products = deviations[:, :, None] * deviations[:, None, :] * (1 - 1 / size)[:, :, None]
    return np.asarray(sums_by_class(products.reshape(-1, 4), noun, kind).sum(1).reshape(-1, 2, 2))


def _over_nouns(nouns: pd.DataFrame, number: str, min_referents: int) -> dict[str, Any]:
    row = {"number": number, "nouns": len(nouns), "mentions": int(nouns["mentions"].sum())}
    if len(nouns) < FEWEST_NOUNS:
        what = f"all three classes, with {min_referents} people in each anchor,"
        return row | {"note": too_few(len(nouns), what, number)}
    values = nouns[["lean", "separation"]].to_numpy(np.float64)
    return row | _share(values.mean(axis=0), np.cov(values.T) / len(values), len(values) - 1)


def _share(means: Floats, covariance: Floats, df: int) -> dict[str, Any]:
    """Divide the lean by the separation, and test the result against parity."""
    low, high = _fieller_interval(means, covariance, df)
    row = {"low": low, "high": high, "separation": means[1], "note": ""}
    parity = np.array([1, -PARITY])
    # Without an axis from women to men, leaning to one end of it means nothing.
    if np.isfinite(low) and (variance := parity @ covariance @ parity) > 0:
        row["p"] = 2 * stats.t.sf(abs(parity @ means) / np.sqrt(variance), df)
    if high - low > WIDEST_INTERVAL:
        return row | {"note": "the vectors hardly tell men from women, so the interval is too wide"}
    return row | {"share": means[0] / means[1]}


def _fieller_interval(means: Floats, covariance: Floats, df: int) -> tuple[float, float]:
    """Every p for which a t-test does not reject that lean - p * separation is 0.

    Unless the separation is clearly above 0, that is no bounded stretch of shares.
    """
    t = stats.t.ppf((1 + LEVEL) / 2, df)
    (c, b), (_, a) = np.outer(means, means) - t**2 * covariance
    if not a > 0 or np.isnan(c) or means[1] < SMALLEST_SEPARATION:
        return -np.inf, np.inf
    root = np.sqrt(max(b**2 - a * c, 0))
    return (b - root) / a, (b + root) / a
