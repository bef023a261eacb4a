"""How much a word changes between two periods, and whether other words change as much."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from genuslab.corpus.targets import Targets, normal_spelling
from genuslab.stats.estimates import ALPHA, holm
from genuslab.stats.verdicts import Verdict
from genuslab.studies.change import Change
from genuslab.studies.change.ensembles import Ensemble, Ensembles, Shuffled
from genuslab.studies.tables import Row, Tables, declared
from genuslab.vectors.alignment import aligned_cosines
from genuslab.vectors.word_vectors import Matrix, unit_rows

MEASURES = ["cosine", "overlap"]
# With fewer shared words a dimension, a rotation can make any two models agree.
WORDS_A_DIMENSION = 2
ROWS_AT_ONCE = 256
FEWEST_WORDS = 5

Pair = tuple[str, str]
Rows = NDArray[np.int64]


class PeriodPair:
    """Two periods are compared on the words that both know, so that new spellings do not count.

    A score is the mean over pairs of single models. So it has the same scale however many seeds
    there are, and can stand beside that of one shuffled pair.
    """

    def __init__(self, earlier: Ensemble, later: Ensemble, k: int) -> None:
        self.words = [word for word in earlier.index if word in later]
        self.index = {word: row for row, word in enumerate(self.words)}
        self._k, self._sides = k, (earlier, later)
        self._rows = [[side.index[w] for w in self.words] for side in self._sides]
        self.needed = max(WORDS_A_DIMENSION * earlier.members[0].matrix.shape[1], k + 1)

    def __contains__(self, word: str) -> bool:
        return word in self.index and len(self.words) >= self.needed

    def scores(self, words: list[str]) -> pd.DataFrame:
        """Return a row for each word and a column for each measure. Low values mean change."""
        rows = np.array([self.index[word] for word in words], np.int64)
        values = []
        # Without a source, a period may have fewer seeds.
        for members in zip(*(side.members for side in self._sides), strict=False):
            first, second = (
                unit_rows(member.matrix[own])
                for member, own in zip(members, self._rows, strict=True)
            )
            before, after = _nearest(first, rows, self._k), _nearest(second, rows, self._k)
            kept = (before[:, :, None] == after[:, None, :]).sum(axis=(1, 2))
            values.append([aligned_cosines(first, second)[rows], kept / self._k])
        return pd.DataFrame(np.mean(values, axis=0).T.round(9), words, MEASURES)

    def controls(self, word: str, size: int, without: set[str]) -> list[str]:
        """Choose words that are about as frequent in both periods, as rare ones seem to change."""
        sides = zip(self._sides, self._rows, strict=True)
        frequencies = np.log([side.counts[rows] for side, rows in sides]).T
        distances = np.linalg.norm(frequencies - frequencies[self.index[word]], axis=1)
        nearest = np.argsort(distances, kind="stable")[: size + len(without) + 1]
        others = (self.words[row] for row in nearest)
        return [other for other in others if other != word and other not in without][:size]


def _nearest(units: Matrix, rows: Rows, k: int) -> Rows:
    nearest = np.empty((len(rows), k), np.int64)
    for start in range(0, len(rows), ROWS_AT_ONCE):
        own = rows[start : start + ROWS_AT_ONCE]
        cosines = units[own] @ units.T
        cosines[np.arange(len(own)), own] = -np.inf
        nearest[start : start + ROWS_AT_ONCE] = np.argpartition(-cosines, k - 1, axis=1)[:, :k]
    return nearest


def ranked_scores(comparison: PeriodPair, words: list[str], size: int) -> pd.DataFrame:
    """Rank each word's scores among its control words, and correct over the words."""
    controls = {word: comparison.controls(word, size, set(words)) for word in words}
    scores = comparison.scores(sorted({*words}.union(*controls.values())))
    rows = []
    for word in words:
        for measure in MEASURES:
            value, others = scores.loc[word, measure], scores.loc[controls[word], measure]
            rank = int((others <= value).sum()) + 1
            rows.append([word, measure, value, others.median(), rank, len(others)])
    table = pd.DataFrame(rows, columns="word measure value control_median rank controls".split())
    table["p"] = table["rank"] / (table["controls"] + 1)
    table["p_holm"] = table.groupby("measure")["p"].transform(holm)
    return table


def change_scores(
    ensembles: Ensembles,
    shuffled: Shuffled,
    shares: pd.DataFrame,
    targets: Targets,
    settings: Change,
) -> pd.DataFrame:
    """Score each target between periods. `shares` is the table `target_sources`."""
    models = {period: ensembles[period, ""] for period in settings.periods}
    dominant = shares[(shares["kind"] == "source") & (shares["share"] > 0.5)]
    sources = dominant.groupby(["target", "period"])["name"].first().to_dict()
    rows: list[Row] = []
    for pair, words in _pairs(models, targets, settings).items():
        own = list(_pair_rows(pair, models, shuffled.get(pair, []), words, settings))
        for row in own:
            if "p" in row:
                without = [sources.get((row["target"], period), "") for period in pair]
                others = [each for each in own if each["measure"] == row["measure"] and "p" in each]
                sides = [ensembles.get(text) for text in zip(pair, without, strict=True)]
                row |= _verdict(row, others, without, sides, settings)
        rows += own
    table = declared("change_scores", rows)
    order = table["target"].map(list(targets.words).index).astype(int)
    table = table.assign(order=order).sort_values("order", kind="stable").drop(columns="order")
    return table.astype(
        dict.fromkeys(["rank", "controls", "shuffles", "rank_without_source"], "Int64")
    )


def _pairs(
    models: dict[str, Ensemble], targets: Targets, settings: Change
) -> dict[Pair, dict[str, str]]:
    """Pair the periods that the settings name, and each with the next that has the target."""
    pairs = {pair: dict(targets.words) for pair in settings.shuffled_pairs}
    for name, word in targets.words.items():
        for pair in pairwise(each for each in settings.regular_periods if word in models[each]):
            pairs.setdefault(pair, {})[name] = word
    return pairs


def _pair_rows(
    pair: Pair,
    models: dict[str, Ensemble],
    shuffled: list[tuple[Ensemble, Ensemble]],
    words: dict[str, str],
    settings: Change,
) -> Iterator[Row]:
    comparison = PeriodPair(models[pair[0]], models[pair[1]], settings.neighbours)
    known = [word for word in words.values() if word in comparison]
    ranked = ranked_scores(comparison, known, settings.control_words) if known else None
    chance = [
        each.scores([word for word in known if word in each])
        for each in (PeriodPair(*sides, settings.neighbours) for sides in shuffled)
        if any(word in each for word in known)
    ]
    for name, word in words.items():
        head = {"target": name, "period": pair[0], "later_period": pair[1]}
        if ranked is None or word not in known:
            note = _why_not(word, comparison, {period: models[period] for period in pair})
            yield from (head | {"measure": measure, "note": note} for measure in MEASURES)
            continue
        for row in ranked[ranked["word"] == word].to_dict("records"):
            values = [scores.loc[word, row["measure"]] for scores in chance if word in scores.index]
            if values:
                row |= {"shuffled_low": min(values), "shuffled_high": max(values)}
            tokens = min(_tokens(models[period], word) for period in pair)
            note = f"few tokens: only {tokens} in one period" * (tokens < settings.few_tokens)
            yield head | row | {"shuffles": len(values), "note": note}


def _verdict(
    row: Row, family: list[Row], without: list[str], sides: list[Ensemble | None], settings: Change
) -> Row:
    """Judge one score. `sides` are its two periods' models `without` their dominant sources."""
    if len(family) / (row["controls"] + 1) > ALPHA:
        note = (
            f"{row['controls']} control words are too few for one of {len(family)} targets "
            "to stand out"
        )
        return {"finding": Verdict.CANNOT_BE_TOLD, "note": note}
    stands_out = row["p_holm"] <= ALPHA and row["value"] < row.get("shuffled_low", np.inf)
    if not any(without):
        return {"finding": Verdict.STANDS_OUT if stands_out else Verdict.DOES_NOT_STAND_OUT}
    names, word = " and ".join(dict.fromkeys(filter(None, without))), row["word"]
    first, second = sides
    pair = first and second and PeriodPair(first, second, settings.neighbours)
    if not pair or word not in pair:
        finding = Verdict.ONE_SOURCE if stands_out else Verdict.CANNOT_BE_TOLD
        return {"finding": finding, "note": f"too little is left without {names}"}
    if not stands_out:
        return {"finding": Verdict.DOES_NOT_STAND_OUT}
    targets = [each["word"] for each in family if each["word"] in pair]
    again = ranked_scores(pair, targets, settings.control_words)
    [own] = again[(again["word"] == word) & (again["measure"] == row["measure"])].to_dict("records")
    found = {"rank_without_source": own["rank"], "finding": Verdict.STANDS_OUT}
    if own["p_holm"] <= ALPHA:
        return found
    return found | {"finding": Verdict.ONE_SOURCE, "note": f"it does not stand out without {names}"}


def _tokens(model: Ensemble, word: str) -> int:
    return int(model.counts[model.index[word]])


def _why_not(word: str, comparison: PeriodPair, models: dict[str, Ensemble]) -> str:
    if lacking := [period for period, model in models.items() if word not in model]:
        return f"no vector in {' and '.join(lacking)}"
    return f"the periods share {len(comparison.words)} words, and {comparison.needed} are needed"


def rating_tables(
    ratings: dict[str, float], comparison: PeriodPair, pair: Pair, targets: Targets
) -> Tables:
    """Correlate the scores with people's ratings. A rated word's other forms do not count."""
    table = pd.DataFrame({"word": list(ratings), "rating": list(ratings.values())})
    forms = [targets.spellings.get(form, form) for form in map(normal_spelling, ratings)]
    known = sorted({form for form in forms if form in comparison})
    scores = comparison.scores(known) if known else pd.DataFrame(columns=MEASURES, dtype=float)
    table[MEASURES] = scores.reindex(forms).to_numpy()
    table["note"] = ["" if form in known else "no vector in both periods" for form in forms]
    covered, rows = table.dropna(), []
    for measure in MEASURES:
        row: Row = {"period": pair[0], "later_period": pair[1], "measure": measure}
        row |= {"words": len(covered), "rated_words": len(table), "note": ""}
        if len(covered) < FEWEST_WORDS or min(covered[["rating", measure]].nunique()) < 2:
            row["note"] = (
                f"it needs {FEWEST_WORDS} words with vectors, whose scores and ratings vary"
            )
        else:
            row["spearman"], row["p"] = stats.spearmanr(covered["rating"], -covered[measure])
        rows.append(row)
    return {
        "change_ratings": declared("change_ratings", rows),
        "change_ratings_by_word": table.drop(columns="rating"),
    }
