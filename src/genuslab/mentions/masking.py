"""What each mention's paragraph must lose so that form does not give the gender away."""

from pathlib import Path

import pandas as pd

from genuslab.corpus.parsing import Parser
from genuslab.corpus.store import Sentences
from genuslab.mentions.contexts import by_block, rows_around
from genuslab.mentions.gender_marks import Mark, gender_marks
from genuslab.mentions.noun_list import known_nouns
from genuslab.progress import track


def find_marks(mentions: pd.DataFrame, shards: list[Path], pipeline: Path) -> pd.DataFrame:
    """A row for each `mention` and each mark in a `row` of its paragraph."""
    found: list[tuple[int | bool | str, ...]] = []
    parser = Parser(pipeline, exclude=["lemmatizer"]) if len(mentions) else None
    index = known_nouns()
    blocks = by_block(mentions, shards, ["text", "tokens"])
    for _, shard, block, in_block in track(blocks, "Blocks masked"):
        assert parser
        texts, tokens = block["text"].to_pylist(), Sentences.from_column(block["tokens"])
        around = {mention.Index: rows_around(mention, texts) for mention in in_block.itertuples()}
        rows = sorted(set().union(*around.values()))
        parsed = parser.parse([shard.forms[token] for token in tokens[row]] for row in rows)
        sentences = dict(zip(rows, map(list, parsed), strict=True))
        for mention in in_block.itertuples():
            names = (mention.referent, mention.referent + "s") if mention.referent else ()
            for row in around[mention.Index]:
                also = {token.i for token in sentences[row] if token.text in names}
                also |= {mention.token} if row == mention.row else set()
                marks = gender_marks(sentences[row], index, also)
                found += [(mention.Index, row, *mark) for mark in marks]
    return pd.DataFrame(found, columns=["mention", "row", *Mark._fields]).astype({"pronoun": bool})
