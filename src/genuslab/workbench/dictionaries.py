"""Translating words by a map between two languages' vectors, learnt from a dictionary."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genuslab.config.workbench import Evaluation
from genuslab.errors import UserError
from genuslab.vectors.alignment import Alignment
from genuslab.vectors.word_vectors import Vectors, unit_rows
from genuslab.workbench.item_files import misfit, read_cells, spellings_of
from genuslab.workbench.scoring import (
    WHOLE_FILE,
    Matcher,
    Score,
    answer_ranks,
    mean_score,
    score_table,
)

HEADERS = [{"source", "target"}, {"english", "german"}, {"englisch", "deutsch"}, {"en", "de"}]

Entry = tuple[str, str, list[str]]
"""A word, its translation, and further ones that count as right but are not learnt from."""


def translation(
    source: Vectors, target: Vectors, train: str | Path, test: str | Path, **options: Any
) -> pd.DataFrame:
    """Learn a map between two languages, and count how often it translates a word rightly.

    Args:
        source: The vectors of the first language.
        target: The vectors of the second language.
        train: A dictionary to learn the map from, with a word and its translation in each line.
        test: A dictionary to score. None of its words is learnt from.
        options: `ignore_case`, `compose` and `most_frequent`, `top` (5), and the kind of
            `map`: "orthogonal" or "linear".

    Returns:
        A table of `test section measure value items coverage note`.
        It gives the precision of the nearest word and of the `top` nearest. A test word is
        covered if it and one of its translations have vectors.
    """
    settings = Evaluation.of(options)
    sources, targets = Matcher(source, settings), Matcher(target, settings)
    wanted: dict[str, list[str]] = {}
    for word, main, others in read_dictionary(Path(test)):
        wanted.setdefault(word, []).extend([main, *others])
    entries = read_dictionary(Path(train))
    tested = {word.casefold() for word in wanted}
    unseen = [entry for entry in entries if entry[0].casefold() not in tested]
    if not unseen:
        raise UserError(f"All words of {train} are also in {test}. Test on other words.")
    alignment, learnt = _learn(sources, targets, unseen, train, settings)
    answers = {word: targets.answer_rows(right) for word, right in wanted.items()}
    covered = [word for word in sources.known(wanted) if answers[word]]
    ranks = answer_ranks(
        alignment.source(sources.directions(covered)),
        targets.as_answers(alignment.target(targets.matrix)),
        [answers[word] for word in covered],
        [[] for _ in covered],
        settings.top,
    )
    scores = [
        mean_score(WHOLE_FILE, f"precision_at_{n}", ranks <= n, len(wanted))
        for n in sorted({1, settings.top})
    ]
    left_out = len(entries) - len(unseen)
    note = f"{left_out:,} pairs with a test word were left out" if left_out else ""
    scores.append(Score(WHOLE_FILE, "training_pairs", learnt, learnt, learnt / len(unseen), note))
    missing = {word: f"source: {reason}" for word, reason in sources.missing.items()}
    for word, reason in targets.missing.items():
        missing[word] = "; ".join(filter(None, [missing.get(word), f"target: {reason}"]))
    return score_table(test, scores, missing)


def translate(
    source: Vectors, target: Vectors, train: str | Path, words: str | list[str], **options: Any
) -> pd.DataFrame:
    """Learn a map between two languages, and translate words with it.

    Args:
        source: The vectors of the first language.
        target: The vectors of the second language.
        train: A dictionary to learn the map from, with a word and its translation in each line.
        words: One or several words of the first language.
        options: `ignore_case`, `compose` and `most_frequent`, `top` (5), and the kind of
            `map`: "orthogonal" or "linear".

    Returns:
        A table of `word rank translation cosine in_dictionary`, with `top` rows a word.
    """
    settings = Evaluation.of(options)
    sources, targets = Matcher(source, settings), Matcher(target, settings)
    words = list(spellings_of([words] if isinstance(words, str) else words))
    for word in words:
        if sources.vector(word) is None:
            hint = source.hint(word)
            raise UserError(f'"{word}" has no source vector: {sources.missing[word]}.{hint}')
    entries = read_dictionary(Path(train))
    alignment, _ = _learn(sources, targets, entries, train, settings)
    listed = {entry[0].casefold() for entry in entries}
    mapped = unit_rows(alignment.source(sources.directions(words)))
    units, rows = targets.as_answers(alignment.target(targets.matrix)), []
    for word, query in zip(words, mapped, strict=True):
        cosines = units @ query
        best = np.argsort(-cosines, kind="stable")[: settings.top]
        for rank, row in enumerate(best[~np.isnan(cosines[best])], start=1):
            rows.append((word, rank, targets.words[row], cosines[row], word.casefold() in listed))
    return pd.DataFrame(rows, columns=["word", "rank", "translation", "cosine", "in_dictionary"])


def _learn(
    sources: Matcher, targets: Matcher, entries: list[Entry], path: object, settings: Evaluation
) -> tuple[Alignment, int]:
    """Fit the map between the languages, and count the pairs that it was learnt from."""
    own, other = sources.matrix.shape[1], targets.matrix.shape[1]
    if settings.map == "orthogonal" and own != other:
        raise UserError(
            f"The source vectors have {own} dimensions and the target vectors {other}, so no "
            "rotation joins them. Use --map linear."
        )
    pairs = [
        (word, main)
        for word, main, _ in entries
        if len(sources.known([word]) + targets.known([main])) == 2
    ]
    if len(pairs) <= own:
        raise UserError(
            f"{path}: {len(pairs):,} of {len(entries):,} pairs have vectors, but a map from {own} "
            f"dimensions needs more than {own}. Are the source vectors those of its first column?"
        )
    first, second = zip(*pairs, strict=True)
    rows = sources.directions(first), targets.directions(second)
    return Alignment.fit(*rows, orthogonal=settings.map == "orthogonal"), len(pairs)


def read_dictionary(path: Path) -> list[Entry]:
    """Read a pair a line, as in MUSE. Under a header, a column `alternatives` may follow."""
    rows, width = read_cells(path, 2), 2
    for place, (_, cells) in enumerate(rows):
        names = [cell.lower() for cell in cells]
        if set(names[:2]) in HEADERS or names[2:] == ["alternatives"]:
            rows = [row for row in rows[place + 1 :] if row[1] != cells]
            width += names[2:] == ["alternatives"]
            break
        if len(cells) > 1:
            break
    entries = []
    for line, cells in rows:
        if not 2 <= len(cells) <= width or not all(cells):
            raise misfit(path, (line, cells), "a word and its translation")
        others = [each.strip() for each in re.split("[;,]", "".join(cells[2:])) if each.strip()]
        entries.append((cells[0], cells[1], others))
    if not entries:
        raise UserError(f"{path} holds no pair of words.")
    return entries
