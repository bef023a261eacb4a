"""Finding the mention of each label in the corpus as it is now."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.annotation.identity import document_id, text_id
from genuslab.corpus.store import Shard
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions import classes
from genuslab.mentions.finding import CANDIDATE_COLUMNS, role_noun_tokens
from genuslab.mentions.forms import FormIndex

ATTACHED = "attached"
MOVED = "attached to the same sentence in another document"

_MASCULINE_CLASSES = (classes.GENERIC_MASCULINE, classes.SPECIFIC_MASCULINE)


def attach(
    labels: pd.DataFrame, shards: list[Path], index: FormIndex, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The labels with a `status` and their `mention`, which is a row of the tokens or -1."""
    tokens = _tokens(shards, index, set(labels["form"]), seed)
    by_text: dict[str, list[Any]] = defaultdict(list)
    by_document: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for token in tokens.itertuples():
        by_text[text_id(token.sentence, token.start, token.end)].append(token)
        for doc_id in {token.doc_id, token.doc_id.rpartition("/")[2]}:
            by_document[doc_id, token.form].append(token)

    places, statuses = [], []
    for label, class_ in zip(labels.itertuples(), labels["class"], strict=True):
        token, status = _by_id(label, by_text) if label.id else _by_count(label, by_document, index)
        if token and _misfits(class_, token.queue):
            status = f"the form {token.form} cannot be {class_}"
            token = None
        places.append(token.Index if token else -1)
        statuses.append(status)
    attached = labels.assign(mention=places, status=statuses).astype({"mention": "int64"})
    return attached, tokens[tokens.index.isin(places)]


def _tokens(shards: list[Path], index: FormIndex, forms: set[str], seed: int) -> pd.DataFrame:
    """Every token of these forms, in the order of the text. A sheet may lack its column `form`."""
    wanted = None if "" in forms else forms
    parts = [
        found.assign(shard=number)
        for number, folder in enumerate(shards)
        for found in role_noun_tokens(Shard(folder), index, seed, wanted)
    ]
    tokens = (
        pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=CANDIDATE_COLUMNS)
    )
    tokeniser, rows = Tokeniser(), []
    for sentence, token in zip(tokens["sentence"], tokens["token"], strict=True):
        own = tokeniser.forms(sentence)
        rows.append([own[token], *token_spans(sentence, own)[token]])
    return tokens.join(pd.DataFrame(rows, columns=["form", "start", "end"]))


def _by_id(label: Any, by_text: dict[str, list[Any]]) -> tuple[Any, str]:
    text, _, document = label.id.partition("-")
    same_text = by_text.get(text, [])
    if not same_text:
        return None, "its sentence is not in the corpus"
    if label.form and label.form != same_text[0].form:
        return None, f"the id belongs to {same_text[0].form}: were the columns sorted apart?"
    for token in same_text:
        if document_id(token.doc_id) == document:
            return token, ATTACHED
    # A doc_id gains its file's folders once another file has the same name.
    for token in same_text:
        if document_id(token.doc_id.rpartition("/")[2]) == document:
            return token, ATTACHED
    if len(same_text) == 1:
        return same_text[0], MOVED
    return None, "its document is gone, and several others have its sentence"


def _by_count(
    label: Any, by_document: dict[tuple[str, str], list[Any]], index: FormIndex
) -> tuple[Any, str]:
    same_form = by_document.get((label.doc_id, label.form))
    if label.problem:
        return None, label.problem
    if not index.read(label.form):
        return None, "it is no role noun with a feminine in -in"
    if not same_form:
        return None, "its document is not in the corpus"
    if len(same_form) != label.tokens:
        return None, "its document in the corpus differs from the export's"
    return same_form[label.nth], ATTACHED


def _misfits(class_: str, queue: str) -> bool:
    """The classes are defined by form: *Lehrer* said of a woman is no feminine."""
    if class_ in _MASCULINE_CLASSES:
        return queue not in ("masculine", "adjectival")
    return class_ == classes.SPECIFIC_FEMININE and queue in ("masculine", "inclusive")
