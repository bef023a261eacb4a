"""The Word Embedding Association Test (Caliskan, Bryson & Narayanan 2017)."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genuslab.config.workbench import Evaluation
from genuslab.errors import UserError
from genuslab.files.tables import column_name, read_rows
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.item_files import no_items
from genuslab.workbench.scoring import WHOLE_FILE, Matcher, Score, score_table

ROLES = ["target_1", "target_2", "attribute_1", "attribute_2"]
FEWEST_WORDS = 2
PARTITIONS_AT_ONCE = 10_000


def weat(vectors: Vectors, path: str | Path, **options: Any) -> pd.DataFrame:
    """Test whether two sets of target words differ in how near they lie to two attributes.

    Args:
        vectors: The word vectors to test.
        path: A table with the columns `word` and `role`, and `test` if it holds several tests.
        options: `ignore_case`, `compose` and `most_frequent`, `permutations` and `seed`.

    Returns:
        A table of `test section measure value items coverage note`.
        Each test has a one-sided `p` and an `effect_size`, which is positive if target_1 goes
        with attribute_1, and target_2 with attribute_2.
    """
    settings = Evaluation.of(options)
    matcher = Matcher(vectors, settings)
    scores = []
    for name, sets in read_word_sets(Path(path)).items():
        scores += _test(name, sets, matcher, settings)
    return score_table(path, scores, matcher.missing)


def _test(name: str, sets: list[list[str]], matcher: Matcher, settings: Evaluation) -> list[Score]:
    known = [matcher.known(words) for words in sets]
    notes = [
        f"{role} has {len(kept)} of {len(words)} words"
        for role, kept, words in zip(ROLES, known, sets, strict=True)
        if len(kept) < len(words)
    ]
    taken = {
        word: matcher.words[row]
        for words in known
        for word in words
        for row in matcher.rows(word)[:1]
    }
    # In German another letter case is often another word: Junge, junge.
    if respelt := [f"{word} as {other}" for word, other in taken.items() if word != other]:
        notes.append(f"took {', '.join(respelt)}")
    size, p, how = np.nan, np.nan, []
    if min(map(len, known)) < FEWEST_WORDS:
        notes.append(f"each set needs {FEWEST_WORDS} words")
    else:
        x, y, a, b = (matcher.directions(words).astype(np.float64) for words in known)
        leanings = np.vstack([x, y]) @ (a.mean(axis=0) - b.mean(axis=0))
        if leanings.std() < 1e-9:
            notes.append("all targets lean alike")
        else:
            size = (leanings[: len(x)].mean() - leanings[len(x) :].mean()) / leanings.std()
            p, method = permutation_p(leanings, len(x), settings)
            how = [method]
    items = sum(map(len, known))
    coverage = items / sum(map(len, sets))
    return [
        Score(name, "effect_size", size, items, coverage, "; ".join(notes)),
        Score(name, "p", p, items, coverage, "; ".join(how + notes)),
    ]


def permutation_p(
    leanings: NDArray[np.float64], first: int, settings: Evaluation
) -> tuple[float, str]:
    """Say how often `first` of the leanings sum as high as the first ones, and by what method."""
    observed = leanings[:first].sum() - 1e-12  # the same sum in another order must count
    partitions, n = comb(len(leanings), first), settings.permutations
    exact = partitions <= n
    draws = _all(len(leanings), first) if exact else _random(len(leanings), first, n, settings.seed)
    reached = sum(int((leanings[chosen].sum(axis=1) >= observed).sum()) for chosen in draws)
    if exact:
        return reached / partitions, f"exact, from all {partitions:,} partitions"
    return (reached + 1) / (n + 1), f"from {n:,} random partitions"


def _all(words: int, first: int) -> Iterator[NDArray[np.int64]]:
    partitions = combinations(range(words), first)
    while some := list(islice(partitions, PARTITIONS_AT_ONCE)):
        yield np.array(some)


def _random(words: int, first: int, n: int, seed: int) -> Iterator[NDArray[np.int64]]:
    random = np.random.default_rng(seed)
    for done in range(0, n, PARTITIONS_AT_ONCE):
        orders = np.tile(np.arange(words), (min(PARTITIONS_AT_ONCE, n - done), 1))
        yield random.permuted(orders, axis=1)[:, :first]


def read_word_sets(path: Path) -> dict[str, list[list[str]]]:
    """Read each test's four sets of words, in the order of ROLES."""
    tests: dict[str, list[list[str]]] = {}
    for line, row in read_rows(path, ["role", "word"]):
        name, role, word = row.get("test", WHOLE_FILE), column_name(row["role"]), row["word"]
        if role not in ROLES or not word or not name:
            raise UserError(
                f"{path}, line {line}: a row needs its test, a word, and as its role one of "
                f"{', '.join(ROLES)}."
            )
        sets = tests.setdefault(name, [[] for _ in ROLES])
        place = ROLES.index(role)
        if word in sets[place ^ 1]:
            raise UserError(f'{path}, line {line}: "{word}" is already in {ROLES[place ^ 1]}.')
        if word not in sets[place]:
            sets[place].append(word)
    if not tests:
        raise no_items(path)
    for name, sets in tests.items():
        if not all(sets):
            raise UserError(f'{path}: the test "{name}" has no word as {ROLES[sets.index([])]}.')
    return tests
