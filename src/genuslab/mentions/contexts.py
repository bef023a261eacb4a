"""The text or the words around a mention, from the store, with or without its gender marks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.tokens import is_word, token_spans
from genuslab.corpus.words import LEFT_OUT, WordView
from genuslab.mentions.classes import Masking

# More than any encoder reads. A book on one line would otherwise be copied for each mention.
MOST_CHARACTERS_A_SIDE = 5000

Context = tuple[str, int, int]
"""A context is a text, with the characters at which the mention starts and ends in it."""
Hidden = dict[int, dict[int, list[tuple[int, int, str]]]]
"""For each mention and sentence, this lists hidden stretches as start, stop and preposition."""

Places = NDArray[np.int64]


def hidden_by(masking: Masking, marks: pd.DataFrame) -> Hidden:
    hidden: Hidden = defaultdict(lambda: defaultdict(list))
    for mark in marks.itertuples():
        if not mark.pronoun or masking == "no_phrase_no_pronouns":
            hidden[mark.mention][mark.row].append((mark.start, mark.stop, mark.preposition))
    return dict(hidden)


def by_block(
    mentions: pd.DataFrame, shards: list[Path], columns: list[str]
) -> Iterator[tuple[int, Shard, pa.Table, pd.DataFrame]]:
    """Yield each block with its mentions, which gain the first and stop row of their paragraph."""
    for number, in_shard in mentions.groupby("shard"):
        shard = Shard(shards[number])
        for block_number, in_block in in_shard.groupby("block"):
            block = shard.block(block_number, ["paragraph", *columns])
            paragraphs = block["paragraph"].to_numpy()
            own = paragraphs[in_block["row"]]
            first, stop = (np.searchsorted(paragraphs, own, side) for side in ("left", "right"))
            yield number, shard, block, in_block.assign(first_row=first, stop_row=stop)


def rows_around(mention: Any, texts: list[str]) -> range:
    """Return the rows of the sentences in a mention's paragraph, as far as a context reaches."""
    before = _reach(texts, range(mention.row - 1, mention.first_row - 1, -1))
    after = _reach(texts, range(mention.row + 1, mention.stop_row))
    return range(mention.row - before, mention.row + after + 1)


def _reach(texts: list[str], rows: range) -> int:
    length = 0
    for count, row in enumerate(rows):
        if length > MOST_CHARACTERS_A_SIDE:
            return count
        length += len(texts[row])
    return len(rows)


def text_contexts(
    mentions: pd.DataFrame,
    shards: list[Path],
    windows: list[int],
    hidden: Hidden | None = None,
    mask: str = "",
) -> dict[str, list[Context]]:
    """Return each mention's `sentence`, `paragraph` and `window_n` of n words a side.

    Each hidden stretch becomes one `mask`, which counts as one word.
    """
    found: dict[int, dict[str, Context]] = {}
    for _, shard, block, in_block in by_block(mentions, shards, ["text", "tokens"]):
        texts, tokens = block["text"].to_pylist(), Sentences.from_column(block["tokens"])
        for mention in in_block.itertuples():
            stretches = hidden[mention.Index] if hidden else {}
            paragraph: list[str] = []
            for row in rows_around(mention, texts):
                forms = [shard.forms[token] for token in tokens[row]]
                text, spans = _masked(texts[row], forms, stretches.get(row, []), mask)
                if row == mention.row:
                    sentence, (start, end) = text, spans[mention.token]
                    words = sorted({span for span in spans if is_word(text[slice(*span)])})
                    shift = sum(len(earlier) + 1 for earlier in paragraph)
                paragraph.append(text)
            contexts = found[mention.Index] = {
                "sentence": (sentence, start, end),
                "paragraph": (" ".join(paragraph), start + shift, end + shift),
            }
            place = words.index((start, end))
            for n in windows:
                left, right = words[max(place - n, 0)][0], words[min(place + n, len(words) - 1)][1]
                contexts[f"window_{n}"] = (sentence[left:right], start - left, end - left)
    names = ["sentence", "paragraph", *(f"window_{n}" for n in windows)]
    return {name: [found[mention][name] for mention in mentions.index] for name in names}


def _masked(
    text: str, forms: list[str], stretches: list[tuple[int, int, str]], mask: str
) -> tuple[str, list[tuple[int, int]]]:
    """Return the masked text and each token's span in it. A hidden token has its mask's span."""
    spans = token_spans(text, forms)
    for first, stop, preposition in reversed(stretches):
        start, end = spans[first][0], spans[stop - 1][1]
        replacement = f"{preposition} {mask}".lstrip()
        text, new_end = text[:start] + replacement + text[end:], start + len(replacement)
        spans[stop:] = [(a + new_end - end, b + new_end - end) for a, b in spans[stop:]]
        spans[first:stop] = [(new_end - len(mask), new_end)] * (stop - first)
        if preposition:
            spans[first] = (start, start + len(preposition))
    return text, spans


def word_windows(
    mentions: pd.DataFrame,
    shards: list[Path],
    corpus: WordView,
    n: int,
    across_sentences: bool,
    hidden: Hidden | None = None,
) -> Sentences:
    """Return up to n visible words a side as ids of `corpus.types`, the nearest first.

    Mention m has the words before it in row 2m, and those after it in row 2m + 1.
    """
    addresses = mentions[["shard", "block", "row", "token"]].assign(place=np.arange(len(mentions)))
    columns = [*corpus.columns, *(["text"] if across_sentences else [])]
    found = [np.zeros(0, np.int32)]
    starts, lengths = np.zeros((2, len(mentions), 2), np.int64)
    for number, _, block, in_block in by_block(addresses, shards, columns):
        words, rows = corpus.aligned(number, block), in_block["row"].to_numpy()
        first_rows, stop_rows = rows, rows + 1
        if across_sentences:
            texts = block["text"].to_pylist()
            around = [rows_around(mention, texts) for mention in in_block.itertuples()]
            first_rows, stop_rows = np.array([(each.start, each.stop) for each in around]).T
        ids, own = words.ids, words.bounds[rows] + in_block["token"].to_numpy()
        first, stop = words.bounds[first_rows], words.bounds[stop_rows]
        if hidden:
            # Each mention hides its own marks, and so needs its own copy of the words.
            copies = _stretches(ids, first, stop - first)
            shifts = copies.bounds[:-1] - first
            ids, first, own, stop = copies.ids, first + shifts, own + shifts, stop + shifts
            for at, mention in enumerate(in_block.index):
                for row, marks in hidden[mention].items():
                    if first_rows[at] <= row < stop_rows[at]:
                        corpus.hide(ids[words.bounds[row] + shifts[at] :], marks)
        sides, places = _sides(ids, first, own, stop, n), in_block["place"].to_numpy()
        starts[places] = sum(map(len, found)) + sides.bounds[:-1].reshape(-1, 2)
        lengths[places] = sides.lengths.reshape(-1, 2)
        found.append(sides.ids)
    return _stretches(np.concatenate(found), starts.ravel(), lengths.ravel())


def word_contexts(
    mentions: pd.DataFrame,
    shards: list[Path],
    corpus: WordView,
    n: int,
    across_sentences: bool,
    hidden: Hidden | None = None,
) -> list[tuple[list[str], list[str]]]:
    """Return the words of `word_windows` as strings: those before and after each mention."""
    windows = word_windows(mentions, shards, corpus, n, across_sentences, hidden)
    words = np.array(list(corpus.types), object)[windows.ids].tolist()
    sides = [words[start:stop] for start, stop in pairwise(windows.bounds.tolist())]
    return list(zip(sides[::2], sides[1::2], strict=True))


def _sides(ids: NDArray[np.int32], first: Places, own: Places, stop: Places, n: int) -> Sentences:
    """Collect the words from each `own` token back to its `first`, and on to before its `stop`."""
    words = np.flatnonzero(ids != LEFT_OUT)
    first, left, right, stop = np.searchsorted(words, [first, own, own + 1, stop])
    starts = np.column_stack([left - 1, right]).ravel()
    lengths = np.column_stack([left - first, stop - right]).ravel().clip(max=n)
    return _stretches(ids[words], starts, lengths, np.tile([-1, 1], len(own)))


def _stretches(
    ids: NDArray[np.int32], starts: Places, lengths: Places, steps: Places | None = None
) -> Sentences:
    """Take `lengths` ids from each of the `starts`. A step of -1 reads backwards."""
    firsts, places = lengths.cumsum() - lengths, np.arange(lengths.sum())
    if steps is not None:
        firsts, places = firsts * steps, places * steps.repeat(lengths)
    return Sentences.from_lengths(ids[places + (starts - firsts).repeat(lengths)], lengths)
