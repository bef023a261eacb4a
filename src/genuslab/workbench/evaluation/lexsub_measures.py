"""The measures of lexical substitution, each for one sentence and from 0 (or -1) to 1."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from scipy import stats

from genuslab.workbench.substitutes.uses import Scored

Gold = Mapping[str, int]


def gap(ranked: Scored, gold: Gold) -> float:
    """Generalised average precision (Kishida 2005), as its mean over all orders of tied words.

    At each rank with a gold word it adds the mean gold count so far, and divides by the same
    sum for the ideal order.
    """
    total, rank, so_far = 0.0, 0, 0
    for _, tied in groupby(sorted(_scores(ranked), key=_falling), _falling):
        counts = [gold.get(word, 0) for word, _ in tied]
        size, hits, weight = len(counts), sum(map(bool, counts)), sum(counts)
        # The expected count of one tied word, in the orders where another given one is a hit.
        pair = weight * (hits - 1) / (size * (size - 1)) if size > 1 else 0
        for earlier in range(size):
            rank += 1
            total += ((hits * so_far + weight) / size + earlier * pair) / rank
        so_far += weight
    ideal = np.cumsum(sorted(gold.values(), reverse=True)) / np.arange(1, len(gold) + 1)
    return total / float(ideal.sum())


def tau(ranked: Scored, gold: Gold) -> float:
    """Kendall's tau-b of the scores with the gold counts. It is 0 where either are all alike."""
    scores = [score for _, score in _scores(ranked)]
    counts = [gold.get(word, 0) for word, _ in ranked]
    if len(set(scores)) < 2 or len(set(counts)) < 2:
        return 0.0
    return float(stats.kendalltau(scores, counts).statistic)


def best(proposed: Sequence[str], gold: Gold) -> float:
    """The share of the annotators' answers that the first proposal has."""
    return _share(proposed[:1], gold)


def out_of_ten(proposed: Sequence[str], gold: Gold) -> float:
    """The share that the first ten have together. A repeated proposal counts once."""
    return _share(proposed[:10], gold)


def _share(proposed: Sequence[str], gold: Gold) -> float:
    counts: Counter[str] = Counter()
    for word, count in gold.items():
        counts[word.lower()] += count
    return sum(counts[word] for word in set(map(str.lower, proposed))) / counts.total()


def _scores(ranked: Scored) -> Scored:
    """Words without a score are tied in the last place."""
    return [(word, -np.inf if np.isnan(score) else score) for word, score in ranked]


def _falling(pair: tuple[str, float]) -> float:
    return -pair[1]
