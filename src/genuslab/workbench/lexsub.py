"""Scores of a model of substitutes on SemEval-2007, beside its baselines."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from genuslab.config.workbench import SMALL_PIPELINES
from genuslab.corpus.paragraph import composed
from genuslab.errors import UserError
from genuslab.files.text import lines, read_text
from genuslab.progress import say
from genuslab.stats.estimates import LEVEL
from genuslab.workbench.substitutes import is_latent, load_substitute_model
from genuslab.workbench.substitutes.uses import Scored, SubstituteModel, Substitutes, Use

Gold = Mapping[str, int]


def gap(ranked: Scored, gold: Gold) -> float:
    """Give generalised average precision (Kishida 2005), as its mean over all orders of ties.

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
    """Give Kendall's tau-b of the scores with the gold counts, or 0 if either are all alike."""
    scores = [score for _, score in _scores(ranked)]
    counts = [gold.get(word, 0) for word, _ in ranked]
    if len(set(scores)) < 2 or len(set(counts)) < 2:
        return 0.0
    return float(stats.kendalltau(scores, counts).statistic)


def best(proposed: Sequence[str], gold: Gold) -> float:
    """Give the share of the annotators' answers that the first proposal has."""
    return _share(proposed[:1], gold)


def out_of_ten(proposed: Sequence[str], gold: Gold) -> float:
    """Give the share of the answers that the first ten proposals have. A repeat counts once."""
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


SENTENCES = "lst_all.xml"
CANDIDATES = "lst.gold.candidates"
PARTS = ("test", "trial", "all")
PROPER_NAME = "pn"

_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# A few targets have a second tag, as in bar.n.v, which their list of candidates lacks.
_GOLD = re.compile(r"(\S+?)\.([nvar])(?:\.[nvar])? (\S+) ?:: ?((?:[^;]+ \d+ ?(?:;|$))*)")
_CANDIDATES = re.compile(r"(\S+\.[nvar]) ?::(.*)")
# The file is not well-formed, so no XML parser reads it.
_INSTANCE = re.compile(r'<instance\s+id="([^"]+)"(.*?)</instance>', re.DOTALL)
_CONTEXT = re.compile(r"<context>(.*)<head>(.+)</head>(.*)</context>", re.DOTALL)


@dataclass(frozen=True)
class Item:
    target: str
    """The word and its part of speech, such as `bright.a`."""
    use: Use
    gold: dict[str, int]
    """How many annotators gave each substitute."""


def read_items(folder: Path, part: str) -> list[Item]:
    if part not in PARTS:
        raise UserError(f'The part is "{part}". Choose one of {", ".join(PARTS)}.')
    gold = folder / f"lst_{part}.gold"
    for path in (folder / SENTENCES, folder / CANDIDATES, gold):
        if not path.is_file():
            raise UserError(
                f"{folder} has no {path.name}. Name a folder with {SENTENCES}, {CANDIDATES} "
                f"and {gold.name}."
            )
    sentences = _read_sentences(folder / SENTENCES)
    candidates = {
        found[1]: [word for word in dict.fromkeys(_cells(found[2])) if word != PROPER_NAME]
        for _, found in _matches(folder / CANDIDATES, _CANDIDATES, "bright.a::clever;shining")
    }
    items = []
    for place, found in _matches(gold, _GOLD, "bright.a 1 :: clever 3;smart 1;"):
        lemma, tag, number, substitutes = found.groups()
        target = f"{lemma}.{tag}"
        if number not in sentences:
            raise UserError(f"{place}: {SENTENCES} has no sentence {number} with a <head>.")
        if target not in candidates:
            raise UserError(f"{place}: {CANDIDATES} has no line for {target}.")
        counts: Counter[str] = Counter()
        for word, _, count in (cell.rpartition(" ") for cell in _cells(substitutes)):
            counts[word] += 0 if word == PROPER_NAME else int(count)
        use = Use(*sentences[number], candidates[target], lemma, _CLASSES[tag])
        items.append(Item(target, use, dict(+counts)))
    return items


def _matches(
    path: Path, pattern: re.Pattern[str], example: str
) -> Iterator[tuple[str, re.Match[str]]]:
    for number, line in enumerate(map(composed, lines(read_text(path))), start=1):
        if found := pattern.fullmatch(line):
            yield f"{path}, line {number}", found
        elif line:
            raise UserError(f'{path}, line {number} should look like "{example}".')


def _cells(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(";"))))


def _read_sentences(path: Path) -> dict[str, tuple[str, tuple[int, int]]]:
    text = read_text(path, errors="replace")  # the published file has a stray byte
    sentences = {}
    for number, instance in _INSTANCE.findall(text):
        if found := _CONTEXT.search(instance):
            before, word, after = map(_unescaped, found.groups())
            start = len(before) + bool(before)
            sentences[number] = f"{before} {word} {after}".strip(), (start, start + len(word))
    return sentences


def _unescaped(text: str) -> str:
    # Tokenising has parted some entities from their semicolon, and others are escaped twice.
    return composed(html.unescape(html.unescape(re.sub(r"(&#\d+) ;", r"\1;", text))))


PROPOSALS = 10
RESAMPLES = 10_000
# The task's own scorer leaves out a sentence with a single answer.
FEWEST_ANSWERS = 2


def evaluate_lexsub(
    folder: str | Path,
    model: str | Path,
    *,
    part: str = "test",
    context: str | None = None,
    spacy_model: str | Path | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Score a model's substitutes on the task of SemEval-2007, beside its baselines.

    Args:
        folder: The folder with the task's files.
        model: A latent model's file, or a BERT model's name or folder.
        part: "test", "trial" or "all".
        context: For a latent model: "words", "dependencies" or "both".
        spacy_model: The pipeline that parses for a latent model, or lemmatises BERT's proposals.
        seed: The seed of the bootstrap.

    Returns:
        A table of `measure` and `value`, in percent. docs/substitutes.md explains the measures.
    """
    items = read_items(Path(folder), part)
    if not any(map(is_one_word, (word for item in items for word in item.gold))):
        raise UserError(f"The {part} part in {folder} has no sentence with a one-word substitute.")
    if not is_latent(model):
        spacy_model = spacy_model or SMALL_PIPELINES["en"]
    return score_model(items, load_substitute_model(model, context, spacy_model), seed)


def score_model(items: list[Item], model: SubstituteModel, seed: int) -> pd.DataFrame:
    uses = [item.use for item in items]
    found = model.substitutes(uses, PROPOSALS)
    own = sentence_scores(items, found)
    plain = sentence_scores(items, model.without_context(uses, PROPOSALS))
    # With every candidate tied, GAP is its exact mean over all orders.
    tied = [Substitutes([], [(word, 0.0) for word in use.candidates]) for use in uses]
    random = sentence_scores(items, tied)[["gap", "tau", "gap_with_multiword"]]

    gains = (own["gap"] - plain["gap"]).dropna()
    low, high = bootstrap_interval(gains, seed)
    scores = [score for each in found for word, score in each.ranked if is_one_word(word)]
    values = {
        **own.mean(),
        **plain.mean().add_suffix("_context_free"),
        **random.mean().add_suffix("_random"),
        "gap_gain": gains.mean(),
        "gap_gain_low": low,
        "gap_gain_high": high,
        "coverage_targets": np.mean([each.known for each in found]),
        "coverage_candidates": pd.Series(scores).notna().mean(),
    }
    say(
        f"{len(items):,} sentences of {own.index.nunique():,} target words. GAP and tau are means "
        f"over {len(gains):,}, best and oot over {own['best'].count():,}."
    )
    return pd.DataFrame({"measure": list(values), "value": 100 * np.array(list(values.values()))})


def is_one_word(substitute: str) -> bool:
    return " " not in substitute and "-" not in substitute


def sentence_scores(items: list[Item], found: list[Substitutes]) -> pd.DataFrame:
    """Score each sentence, under its target. A measure that it does not count for is NaN."""
    rows = []
    for item, each in zip(items, found, strict=True):
        row: dict[str, float] = {}
        if gold := {word: count for word, count in item.gold.items() if is_one_word(word)}:
            ranked = [pair for pair in each.ranked if is_one_word(pair[0])]
            row |= {"gap": gap(ranked, gold), "tau": tau(ranked, gold)}
        if sum(item.gold.values()) >= FEWEST_ANSWERS:
            proposed = [word for word, _ in each.proposed]
            row |= {"best": best(proposed, item.gold), "oot": out_of_ten(proposed, item.gold)}
        if item.gold:
            row["gap_with_multiword"] = gap(each.ranked, item.gold)
        rows.append(row)
    columns = ["gap", "tau", "best", "oot", "gap_with_multiword"]
    return pd.DataFrame(rows, [item.target for item in items], columns, float)


def bootstrap_interval(values: pd.Series, seed: int) -> tuple[float, float]:
    """Give an interval of the mean. Whole targets are drawn, since their sentences are alike."""
    sums, sizes = values.groupby(level=0).agg(["sum", "size"]).to_numpy().T
    if len(sums) < 2:
        return np.nan, np.nan
    drawn = np.random.default_rng(seed).integers(len(sums), size=(RESAMPLES, len(sums)))
    means = sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)
    low, high = np.quantile(means, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)
