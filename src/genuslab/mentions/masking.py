"""What each mention's paragraph must lose so that form does not give the gender away."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from genuslab.corpus.parsing import Parser
from genuslab.corpus.store import Sentences
from genuslab.mentions.contexts import by_block, rows_around
from genuslab.mentions.forms import FormIndex
from genuslab.mentions.gender_marks import Mark, gender_marks
from genuslab.mentions.noun_list import known_nouns
from genuslab.progress import track

if TYPE_CHECKING:
    from spacy.tokens import Token

_Row = tuple[int | bool | str, ...]


def find_marks(mentions: pd.DataFrame, shards: list[Path], pipeline: Path) -> pd.DataFrame:
    """A row for each `mention` and each mark in a `row` of its paragraph."""
    found: list[_Row] = []
    parser = Parser(pipeline, exclude=["lemmatizer"]) if len(mentions) else None
    index = known_nouns()
    blocks = by_block(mentions, shards, ["text", "tokens"])
    for _, shard, block, in_block in track(blocks, "Blocks masked"):
        assert parser
        texts, tokens = block["text"].to_pylist(), Sentences.from_column(block["tokens"])
        readers = defaultdict(list)
        for mention in in_block.itertuples():
            for row in rows_around(mention, texts):
                readers[row].append(mention)
        by_mention: dict[int, list[_Row]] = {mention: [] for mention in in_block.index}
        # A block may be a whole book, so no parse is kept longer than its sentence is at hand.
        rows = sorted(readers)
        parsed = parser.parse([shard.forms[token] for token in tokens[row]] for row in rows)
        for row, sentence in zip(rows, parsed, strict=True):
            for mention, marks in _marks_for(readers[row], row, list(sentence), index):
                by_mention[mention] += [(mention, row, *mark) for mark in marks]
        found += chain.from_iterable(by_mention.values())
    return pd.DataFrame(found, columns=["mention", "row", *Mark._fields]).astype({"pronoun": bool})


def _marks_for(
    mentions: list[Any], row: int, sentence: "list[Token]", index: FormIndex
) -> Iterator[tuple[int, list[Mark]]]:
    """Most mentions that have the sentence in their context lose the same words of it."""
    known: dict[frozenset[int], list[Mark]] = {}
    forms = [token.text for token in sentence]
    for mention in mentions:
        names = (mention.referent, mention.referent + "s") if mention.referent else ()
        also = {place for place, form in enumerate(forms) if form in names}
        also |= {mention.token} if row == mention.row else set()
        if (key := frozenset(also)) not in known:
            known[key] = gender_marks(sentence, index, also)
        yield mention.Index, known[key]
