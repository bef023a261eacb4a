"""The dependency features of parsed text, as arrays.

Every link is a feature of both its ends: in *Hunde bellen*, *bellen* has `sb:Hund` and *Hund* has
`sb-of:bellen`. Links skip the words that only join others, so that the ends say something about
each other: in *auf der Bank sitzen*, *sitzen* has `prep_auf:Bank`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from genuslab.corpus.store import PARSE_COLUMNS, PARTS_OF_SPEECH, Sentences, Shard
from genuslab.corpus.tokens import Types
from genuslab.corpus.words import LEFT_OUT, WordView
from genuslab.errors import UserError

COLUMNS = ["lemmas", *PARSE_COLUMNS]
_WORD_BITS = 32


@dataclass(frozen=True)
class Links:
    """Each link twice, once from each end. Places count the tokens of the whole block."""

    token: NDArray[np.int64]
    other: NDArray[np.int64]
    relation: NDArray[np.int64]
    """An id of the `relations` that `find_links` was given."""


def find_links(block: pa.Table, forms: Sequence[str], relations: Types) -> Links:
    """The links in a block with `COLUMNS`, whose ids are those of `forms`."""
    lemmas, tags, offsets, labels = (Sentences.from_column(block[name]).ids for name in COLUMNS)
    places = np.arange(len(lemmas))
    heads = places + offsets
    label_ids = {forms[label]: label for label in np.unique(labels).tolist()}

    def labelled(*names: str) -> NDArray[np.bool_]:
        return np.isin(labels, [label_ids[name] for name in names if name in label_ids])

    def tagged(*names: str) -> NDArray[np.bool_]:
        return np.isin(tags, [PARTS_OF_SPEECH.index(name) for name in names])

    # The labels are those of spaCy's English pipelines, and then of its German ones (TIGER).
    joins = tagged("ADP", "CCONJ")[heads] & (offsets[heads] != 0)
    after_preposition = joins & labelled("pobj", "nk") & ~tagged("DET", "ADJ")
    skips = after_preposition | (joins & labelled("cj"))
    kept = offsets != 0
    kept[heads[skips]] = False
    ends = np.where(skips, heads[heads], heads)

    # An auxiliary or copula hands its subject on to the predicate.
    predicates = np.flatnonzero(labelled("acomp", "attr", "oc", "pd") & tagged("AUX")[heads])
    predicate_of = places.copy()
    predicate_of[heads[predicates]] = predicates
    subjects = labelled("nsubj", "sb")
    ends[subjects] = predicate_of[predicate_of[ends[subjects]]]

    # A negative code stands for a preposition's lemma.
    codes = np.where(after_preposition, -1 - lemmas[heads], labels)[kept]
    distinct, which = np.unique(codes, return_inverse=True)
    names = [
        forms[code] if code >= 0 else f"prep_{forms[-1 - code].lower()}"
        for code in distinct.tolist()
    ]
    down, up = (
        np.array([relations[name + suffix] for name in names], np.int64)[which]
        for suffix in ("", "-of")
    )
    return Links(
        token=np.concatenate([ends[kept], places[kept]]),
        other=np.concatenate([places[kept], ends[kept]]),
        relation=np.concatenate([down, up]),
    )


def parsed_shard(folder: Path) -> Shard:
    shard = Shard(folder)
    if not set(COLUMNS) <= set(shard.columns):
        raise UserError(f"{folder} is not parsed, so it has no dependencies.")
    return shard


class Features:
    """Numbers each pair of a relation and a word in the order of its first use."""

    def __init__(self) -> None:
        self.relations = Types()
        self._numbers: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def ids(self, relations: NDArray[np.int64], words: NDArray[np.integer]) -> NDArray[np.int32]:
        keys, which = np.unique(relations << _WORD_BITS | words, return_inverse=True)
        numbers = [self._numbers.setdefault(key, len(self._numbers)) for key in keys.tolist()]
        return np.array(numbers, np.int32)[which]

    def names(self, words: Sequence[str]) -> list[str]:
        """The name of each feature, such as `sb:Hund`, in the order of their ids."""
        relations = list(self.relations)
        pairs = (divmod(key, 1 << _WORD_BITS) for key in self._numbers)
        return [feature_name(relations[relation], words[word]) for relation, word in pairs]


def feature_name(relation: str, word: str) -> str:
    return f"{relation}:{word}"


def dependency_pairs(
    shards: list[Path], view: WordView, features: Features
) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32]]]:
    """Block by block, a word of `view.types` and one of its `features` for each end of each link.

    `view` is one of the same shards, and links with an end that it leaves out are dropped.
    Afterwards `features.names(list(view.types))` spells the features out.
    """
    opened = [parsed_shard(folder) for folder in shards]
    columns = list(dict.fromkeys([*view.columns, *COLUMNS]))
    for shard, number, rows in view.places():
        block = opened[shard].block(number, columns).filter(rows)
        words = view.aligned(shard, block).ids
        links = find_links(block, opened[shard].forms, features.relations)
        own, other = words[links.token], words[links.other]
        seen = (own != LEFT_OUT) & (other != LEFT_OUT)
        yield own[seen], features.ids(links.relation[seen], other[seen])
