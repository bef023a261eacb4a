"""The senses of role nouns, with all classes and both numbers clustered together."""

from functools import cache
from pathlib import Path

import pandas as pd

from genuslab.corpus.store import all_documents
from genuslab.corpus.words import WordView
from genuslab.mentions.classes import COMPARED, NUMBERS
from genuslab.mentions.names import HONORIFICS, is_first_name
from genuslab.mentions.noun_list import known_nouns
from genuslab.studies.senses import Senses
from genuslab.studies.senses.instances import Instances, survey_space
from genuslab.studies.senses.uses import uses_of
from genuslab.vectors.word_vectors import Vectors

SPACE = "modern"
GROUPS = [f"{name} {number}" for name in COMPARED for number in NUMBERS]


def chosen_nouns(nouns: pd.DataFrame, sample: pd.DataFrame, settings: Senses) -> list[str]:
    """Choose the nouns that the settings name, and the commonest that have enough mentions."""
    tokens = nouns.set_index("noun").filter(like="found_").sum(axis=1)
    sampled = sample["noun"].value_counts().reindex(tokens.index, fill_value=0)
    frequent = tokens[sampled >= settings.min_tokens].nlargest(settings.frequent_nouns)
    return list(dict.fromkeys([*settings.nouns, *frequent.index]))


def noun_uses(
    mentions: pd.DataFrame, shards: list[Path], corpus: WordView, window: int
) -> pd.DataFrame:
    uses = uses_of(mentions, shards, corpus, window)
    uses["context"] = [
        _without_gender(use.context, use.noun, use.referent) for use in uses.itertuples()
    ]
    group = pd.Categorical(uses["class"] + " " + uses["number"], GROUPS)
    return uses.assign(word=uses["noun"], space=SPACE, source=uses["file"], group=group)


def _without_gender(context: list[str], noun: str, referent: str) -> list[str]:
    """Drop names and endings, which would set *Frau Berg, Lehrerin und Autorin* apart."""
    return [
        citation_form(word)
        for word in context
        if citation_form(word) != noun
        and word != referent
        and word not in HONORIFICS
        and not is_first_name(word)
    ]


_known_nouns = cache(known_nouns)


def citation_form(word: str) -> str:
    """Return a role noun's citation form. Any other word stays as it is."""
    reading = _known_nouns().read(word)
    return reading.noun if reading else word


def noun_instances(vectors: Vectors, shards: list[Path], corpus: WordView) -> Instances:
    documents = all_documents(shards).assign(source=lambda table: table["file"])
    return Instances({SPACE: survey_space(vectors, shards, corpus, documents)}, citation_form)
