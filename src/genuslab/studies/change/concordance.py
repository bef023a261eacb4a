"""Concordance lines of the targets and of their neighbours."""

from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.dates import Period
from genuslab.corpus.sentences import excerpt
from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.targets import Targets
from genuslab.corpus.tokens import token_spans
from genuslab.studies.change.sources import find_targets, tokens_in
from genuslab.studies.tables import concatenate, declared

CHARACTERS_A_SIDE = 80
LINES_A_NEIGHBOUR = 3


def concordance(
    shards: list[Path], tokens: dict[str, pd.DataFrame], targets: Targets, lines: int, seed: int
) -> pd.DataFrame:
    """Draw random lines of each target in each period, so that a dominant source shows."""
    drawn = concatenate(
        [
            found[found["word"] == word]
            .sample(frac=1, random_state=seed)
            .head(lines)
            .sort_values("year", kind="stable")
            .assign(target=name, period=period)
            for name, word in targets.words.items()
            for period, found in tokens.items()
        ]
    )
    return drawn.join(lines_of(drawn, shards))[declared("concordance").columns]


def neighbour_lines(
    shards: list[Path],
    documents: pd.DataFrame,
    neighbours: pd.DataFrame,
    words: Words,
    targets: Targets,
    lines: int,
    seed: int,
) -> pd.DataFrame:
    """Draw a few random lines of each neighbour in its period, to show what it means."""
    listed, lines = neighbours.dropna(subset="word"), min(lines, LINES_A_NEIGHBOUR)
    if listed.empty or not lines:
        return declared("neighbour_lines")
    wanted = Targets({word: word for word in listed["word"]}, targets.spellings)
    random, parts = np.random.default_rng(seed), []

    def first_lots(tokens: pd.DataFrame) -> pd.DataFrame:
        return tokens.sort_values("lot").groupby(["period", "word"]).head(lines)

    # Shard by shard, since a neighbour may be one of the commonest words.
    for number, shard in enumerate(shards):
        if next(Shard(shard).blocks(["document"]), None) is None:
            continue
        tokens = find_targets([shard], words, wanted).assign(shard=number)
        tokens["lot"] = random.random(len(tokens))
        for period, own in listed.groupby("period")["word"]:
            found = tokens_in(Period.named(period), tokens[tokens["word"].isin(own)], documents)
            parts.append(first_lots(found.assign(period=period)))
    drawn = first_lots(concatenate(parts)).sort_values(["period", "word", "year"], kind="stable")
    return drawn.join(lines_of(drawn, shards))[declared("neighbour_lines").columns]


def lines_of(tokens: pd.DataFrame, shards: list[Path]) -> pd.DataFrame:
    """Each token's `form`, with the text to its `left` and `right`, under the token's index."""
    cells = {}
    for number, in_shard in tokens.groupby("shard"):
        shard = Shard(shards[number])
        for block_number, in_block in in_shard.groupby("block"):
            block = shard.block(block_number, ["text", "tokens"])
            sentences = Sentences.from_column(block["tokens"])
            for line in in_block.itertuples():
                text = block["text"][line.row].as_py()
                forms = [shard.forms[token] for token in sentences[line.row]]
                start, end = token_spans(text, forms)[line.token]
                left, right = excerpt(text, start, end, CHARACTERS_A_SIDE)
                cells[line.Index] = [left, text[start:end], right]
    return pd.DataFrame.from_dict(cells, "index", columns=["left", "form", "right"])
