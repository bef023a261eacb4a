"""The text and the words around a mention, from the store."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.tokens import is_word, token_spans
from genuslab.corpus.words import LEFT_OUT, WordView

# More than any encoder reads. A book on one line would otherwise be copied for each mention.
MOST_CHARACTERS_A_SIDE = 5000

Context = tuple[str, int, int]
"""A text, and where the mention starts and ends in it."""


def _by_block(
    mentions: pd.DataFrame, shards: list[Path], columns: list[str]
) -> Iterator[tuple[int, Shard, pa.Table, pd.DataFrame]]:
    """Mentions with their block, and with the rows that their paragraph starts and stops at."""
    for number, in_shard in mentions.groupby("shard"):
        shard = Shard(shards[number])
        for block_number, in_block in in_shard.groupby("block"):
            block = shard.block(block_number, ["paragraph", *columns])
            paragraphs = block["paragraph"].to_numpy()
            own = paragraphs[in_block["row"]]
            first, stop = (np.searchsorted(paragraphs, own, side) for side in ("left", "right"))
            yield number, shard, block, in_block.assign(first_row=first, stop_row=stop)


def text_contexts(
    mentions: pd.DataFrame, shards: list[Path], windows: list[int]
) -> dict[str, list[Context]]:
    """Each mention's `sentence`, `paragraph`, and `window_n` of n words a side in the sentence."""
    found: dict[int, dict[str, Context]] = {}
    for _, shard, block, in_block in _by_block(mentions, shards, ["text", "tokens"]):
        texts, tokens = block["text"].to_pylist(), Sentences.from_column(block["tokens"])
        for mention in in_block.itertuples():
            sentence, start, end = mention.sentence, mention.start, mention.end
            before = _near(texts, range(mention.row - 1, mention.first_row - 1, -1))[::-1]
            after = _near(texts, range(mention.row + 1, mention.stop_row))
            shift = sum(len(text) + 1 for text in before)
            contexts = found[mention.Index] = {
                "sentence": (sentence, start, end),
                "paragraph": (" ".join([*before, sentence, *after]), start + shift, end + shift),
            }
            forms = [shard.forms[token] for token in tokens[mention.row]]
            spans = zip(forms, token_spans(sentence, forms), strict=True)
            words = [span for form, span in spans if is_word(form)]
            place = words.index((start, end))
            for n in windows:
                left, right = words[max(place - n, 0)][0], words[min(place + n, len(words) - 1)][1]
                contexts[f"window_{n}"] = (sentence[left:right], start - left, end - left)
    names = ["sentence", "paragraph", *(f"window_{n}" for n in windows)]
    return {name: [found[mention][name] for mention in mentions.index] for name in names}


def _near(texts: list[str], rows: range) -> list[str]:
    near, length = [], 0
    for row in rows:
        if length > MOST_CHARACTERS_A_SIDE:
            break
        near.append(texts[row])
        length += len(texts[row])
    return near


def word_contexts(
    mentions: pd.DataFrame, shards: list[Path], corpus: WordView, n: int, across_sentences: bool
) -> list[tuple[list[str], list[str]]]:
    """Up to n words before and after each mention, the nearest first."""
    found = {}
    for number, _, block, in_block in _by_block(mentions, shards, corpus.columns):
        words = corpus.aligned(number, block)
        places = np.flatnonzero(words.ids != LEFT_OUT)
        for mention in in_block.itertuples():
            rows = [mention.row, mention.row + 1]
            if across_sentences:
                rows = [mention.first_row, mention.stop_row]
            own = words.bounds[mention.row] + mention.token
            first, stop, left, right = np.searchsorted(places, [*words.bounds[rows], own, own + 1])
            sides = places[first:left][::-1][:n], places[right:stop][:n]
            found[mention.Index] = [words.ids[side].tolist() for side in sides]
    types = list(corpus.types)
    return [
        ([types[word] for word in before], [types[word] for word in after])
        for before, after in map(found.__getitem__, mentions.index)
    ]
