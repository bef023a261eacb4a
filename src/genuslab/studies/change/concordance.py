"""Concordance lines of the targets."""

from pathlib import Path

import pandas as pd

from genuslab.corpus.excerpts import excerpt
from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.targets import Targets
from genuslab.corpus.tokens import token_spans
from genuslab.studies.results import concatenate

CHARACTERS_A_SIDE = 80


def concordance(
    shards: list[Path], tokens: dict[str, pd.DataFrame], targets: Targets, lines: int, seed: int
) -> pd.DataFrame:
    """A plain random sample for each target and period, so that a dominant source shows."""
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
    columns = ["target", "period", "year", "source", "doc_id", "title"]
    return drawn[columns].join(lines_of(drawn, shards))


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
