"""Whether a list of words lies nearer to women or to men (Garg et al. 2018), period by period."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from genuslab.config import workbench as evaluation
from genuslab.config.workbench import Evaluation
from genuslab.errors import UserError
from genuslab.stats.estimates import LEVEL
from genuslab.vectors.word_vectors import Matrix, Vectors
from genuslab.workbench.item_files import WordList, spellings_of
from genuslab.workbench.scoring import Matcher

ADJECTIVES, WOMEN, MEN = evaluation.Lean().files
FEWEST = {"words": 5, "women": 1, "men": 1}
BASELINE_WORDS = 1000

_PERIOD_COLUMNS = (
    "period lean low high change change_low change_high baseline relative relative_low "
    "relative_high relative_change relative_change_low relative_change_high words coverage women "
    "men seeds note"
).split()
_WORD_COLUMNS = "period word spelling lean lowest highest counted".split()
_MISSING_COLUMNS = "period list word reason".split()

Groups = dict[str, tuple[list[str], Matrix]]
"""For women and then men: the words, and rows of weights for them."""


class Lean(NamedTuple):
    """Holds the three tables that `lean` returns."""

    periods: pd.DataFrame
    """The list's mean `lean`, and its `change` since the first period.

    The `baseline` is the lean of a random sample of the words that all periods share. It moves
    when the words for women or men do. `relative` is the lean less the baseline, which is what
    belongs to the list itself.

    The 95% intervals come from resampling the list, the words for women, those for men, and
    each period's seeds. They take the period's texts as given.
    """
    words: pd.DataFrame
    """Each word's mean `lean` over the seeds, with the `lowest` and `highest` of them. It is
    `counted` in the list's lean if every period has it."""
    missing: pd.DataFrame
    """The words of each `list` that a period lacks, with the `reason`."""


class _Period:
    """Holds a period's models, one a seed, and the spelling that they have for each word."""

    def __init__(
        self,
        models: Iterable[Vectors],
        lists: dict[str, dict[str, list[str]]],
        settings: Evaluation,
    ) -> None:
        self.seeds = [Matcher(vectors, settings) for vectors in models]
        self.found = {
            name: {word: best for word, all_ in words.items() if (best := self._spelling(all_))}
            for name, words in lists.items()
        }

    def _spelling(self, spellings: list[str]) -> str | None:
        """Choose the most frequent of the spellings that every seed has."""
        for seed in self.seeds:
            spellings = seed.known(spellings)
        first = self.seeds[0]
        return min(spellings, key=lambda each: first.rows(each) or [len(first.words)], default=None)

    def reason(self, word: str) -> str:
        return next(seed.missing[word] for seed in self.seeds if word in seed.missing)

    def leans(self, spellings: list[str], groups: Groups) -> Iterator[Matrix]:
        """Give each seed's leans: a row for each weighting of the groups, and a column a word."""
        for seed in self.seeds:
            units = seed.directions(spellings)
            women, men = (
                _distances(units, seed.directions(map(self.found[name].__getitem__, words)), shares)
                for name, (words, shares) in groups.items()
            )
            yield men - women


def _distances(units: Matrix, members: Matrix, shares: Matrix) -> Matrix:
    """Measure the distance from each weighted mean of the members to each unit row."""
    lengths = (shares @ (members @ members.T) * shares).sum(axis=1, keepdims=True)
    return np.asarray(np.sqrt((1 + lengths - 2 * shares @ (members @ units.T)).clip(0)))


def lean(
    periods: Mapping[str, Sequence[Vectors]],
    words: WordList = ADJECTIVES,
    women: WordList = WOMEN,
    men: WordList = MEN,
    **options: Any,
) -> Lean:
    """Measure whether a list of words lies nearer to women or to men, period by period.

    A word's lean is its distance from the men's mean vector less that from the women's, so it is
    positive towards women. Of all three lists only words that every period has are counted, since
    otherwise a change of words would pass for a change of meaning.

    Args:
        periods: Each period's name and its models, one a seed, in the order of time. A period
            without a model is passed over.
        words: The words to measure, as a list or a file. `women` and `men` are given likewise.
        options: `ignore_case`, `compose` and `most_frequent`, `resamples` and `seed`.

    Returns:
        The tables `periods`, `words` and `missing`, which `Lean` explains.
    """
    settings = Evaluation.of(options)
    lists = {"words": spellings_of(words), "women": spellings_of(women), "men": spellings_of(men)}
    if both := lists["women"].keys() & lists["men"].keys():
        raise UserError(f'"{min(both)}" is among the words for women and among those for men.')
    modelled = {
        name: _Period(models, lists, settings)
        for name, models in periods.items()
        if models and all(map(len, models))
    }
    counted = {
        name: [word for word in listed if all(word in p.found[name] for p in modelled.values())]
        for name, listed in lists.items()
    }
    scarce = "; ".join(
        f'the periods share {len(counted[name])} of the list "{name}", which needs {fewest}'
        for name, fewest in FEWEST.items()
        if len(counted[name]) < fewest
    )
    estimates = {} if scarce or not modelled else _estimates(modelled, counted, settings)
    sizes: dict[str, float] = {name: len(kept) for name, kept in counted.items()}
    sizes["coverage"] = sizes["words"] / max(1, len(lists["words"]))
    rows = [
        {"period": name, "seeds": len(modelled[name].seeds), "note": scarce}
        | sizes
        | estimates.get(name, {})
        if name in modelled
        else {"period": name, "seeds": 0, "note": "no model"} | dict.fromkeys(sizes, 0)
        for name in periods
    ]
    missing = [
        (name, list_name, word, period.reason(word))
        for name, period in modelled.items()
        for list_name, listed in lists.items()
        for word in listed
        if word not in period.found[list_name]
    ]
    return Lean(
        pd.DataFrame(rows, columns=_PERIOD_COLUMNS),
        _word_table(modelled, counted),
        pd.DataFrame(missing, columns=_MISSING_COLUMNS),
    )


def _shares(n: int, resamples: int, random: np.random.Generator) -> Matrix:
    """Weight n things: alike in the first row, and in each other row as in a resample."""
    drawn = random.multinomial(n, np.full(n, 1 / n), resamples)
    return np.asarray(np.vstack([np.ones(n), drawn]) / n, np.float32)


def _estimates(
    periods: dict[str, _Period], counted: dict[str, list[str]], settings: Evaluation
) -> dict[str, dict[str, float]]:
    random = np.random.default_rng(settings.seed)
    seeds = [seed for period in periods.values() for seed in period.seeds]
    shared = sorted(set.intersection(*map(_with_direction, seeds)))
    sample = [shared[place] for place in random.permutation(len(shared))[:BASELINE_WORDS]]
    # All periods get the same draws of words, so that a change is measured word by word.
    shares = {
        name: _shares(len(kept), settings.resamples, random) for name, kept in counted.items()
    }
    groups = {name: (counted[name], shares[name]) for name in ("women", "men")}
    estimates: dict[str, dict[str, float]] = {}
    for name, period in periods.items():
        listed = [period.found["words"][word] for word in counted["words"]]
        of_seeds = _shares(len(period.seeds), settings.resamples, random).T
        by_seed = [(each * shares["words"]).sum(axis=1) for each in period.leans(listed, groups)]
        own = (of_seeds * by_seed).sum(axis=0)
        by_seed = [each.mean(axis=1) for each in period.leans(sample, groups)]
        baseline = (of_seeds * by_seed).sum(axis=0)
        relative = own - baseline
        row = _interval("lean", own) | _interval("relative", relative)
        if not estimates:
            first_own, first_relative = own, relative
        else:
            row |= _interval("change", own - first_own)
            row |= _interval("relative_change", relative - first_relative)
        estimates[name] = row | {"baseline": float(baseline[0])}
    return estimates


def _interval(name: str, values: Matrix) -> dict[str, float]:
    """Name the estimate, which is the first of `values`, and the bounds of its resamples."""
    prefix = "" if name == "lean" else f"{name}_"
    low, high = np.quantile(values[1:], [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).tolist()
    return {name: float(values[0]), f"{prefix}low": low, f"{prefix}high": high}


def _with_direction(seed: Matcher) -> set[str]:
    return {seed.words[row] for row in np.flatnonzero(seed.matrix.any(axis=1))}


def _word_table(periods: dict[str, _Period], counted: dict[str, list[str]]) -> pd.DataFrame:
    groups = {
        name: (words, np.full((1, len(words)), 1 / len(words), np.float32))
        for name in ("women", "men")
        if (words := counted[name])
    }
    if len(groups) < 2:
        return pd.DataFrame(columns=_WORD_COLUMNS)
    rows = []
    for name, period in periods.items():
        found = period.found["words"]
        by_seed = np.vstack(list(period.leans(list(found.values()), groups)), dtype=np.float64)
        for word, leans in zip(found, by_seed.T, strict=True):
            spread = leans.mean(), leans.min(), leans.max()
            rows.append((name, word, found[word], *spread, word in counted["words"]))
    return pd.DataFrame(rows, columns=_WORD_COLUMNS)
