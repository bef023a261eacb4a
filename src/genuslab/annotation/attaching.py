"""Finding the mention of each label in the corpus as it is now."""

import re
import unicodedata
from collections import defaultdict
from operator import eq
from os.path import commonprefix
from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.annotation.judgement import document_id, text_id
from genuslab.corpus.store import Shard
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions import classes
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.finding import CANDIDATE_COLUMNS, role_noun_tokens
from genuslab.mentions.forms import FormIndex

ATTACHED = "attached"
MOVED = "attached to the same sentence in another document"
_SORTED_APART = "were the columns sorted apart?"

# A context must fit for so many letters on each side, or up to the end of its paragraph.
COMPARED_LETTERS = 60
FEWEST_FITTING_LETTERS = 15

_ASIDES = re.compile(
    r"""[(\[]+ [^()\[\]]* (?:[)\]]+|$) | ^[^()\[\]]*[)\]]+  # interjections, whole or cut through
    | (?:^|(?<=-\ ))\d+\  | \ \d+$                          # page numbers within a word
    | (?<!\S)[^\s_]+_\S*\d\S*                               # the id before a speech""",
    re.VERBOSE,
)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_MASCULINE_CLASSES = (classes.GENERIC_MASCULINE, classes.SPECIFIC_MASCULINE)

_Sides = list[tuple[str, str]]


def attach(
    labels: pd.DataFrame, shards: list[Path], index: FormIndex, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the labels and their tokens. A label's `mention` is a row of the tokens, or -1."""
    tokens = _tokens(shards, index, set(labels["form"]), seed)
    by_text: dict[str, list[Any]] = defaultdict(list)
    by_document: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for token in tokens.itertuples():
        by_text[text_id(token.sentence, token.start, token.end)].append(token)
        for doc_id in {token.doc_id, token.doc_id.rpartition("/")[2]}:
            by_document[doc_id, token.form].append(token)

    rows = list(labels.itertuples())
    found = [_by_id(row, by_text) if row.id else _by_count(row, by_document, index) for row in rows]
    unsure = [
        n
        for n, (row, (token, _)) in enumerate(zip(rows, found, strict=True))
        if not (token and token.doc_id == row.doc_id) and _has_context(row)
    ]
    by_context = _by_context([rows[n] for n in unsure], tokens, shards)
    for n, token in zip(unsure, by_context, strict=True):
        if token and not found[n][1].endswith(_SORTED_APART):
            found[n] = token, ATTACHED if _in_document(rows[n], token.doc_id) else MOVED

    places, statuses = [], []
    for (token, status), class_ in zip(found, labels["class"], strict=True):
        if token and _misfits(class_, token.queue):
            status = f"the form {token.form} cannot be {class_}"
            token = None
        places.append(token.Index if token else -1)
        statuses.append(status)
    attached = labels.assign(mention=places, status=statuses).astype({"mention": "int64"})
    return attached, tokens[tokens.index.isin(places)]


def _tokens(shards: list[Path], index: FormIndex, forms: set[str], seed: int) -> pd.DataFrame:
    """Find every token that is one of the forms or has grown from one, in the order of the text."""
    # A sheet may lack its column `form`. The empty string then lets every role noun pass.
    older = tuple(set(map(_letters, forms)))
    parts = []
    for number, shard in enumerate(map(Shard, shards)):
        own = {f for f in shard.forms if index.read(f) and _grew_from(_letters(f), older)}
        parts += [each.assign(shard=number) for each in role_noun_tokens(shard, index, seed, own)]
    tokens = pd.concat(parts or [pd.DataFrame(columns=CANDIDATE_COLUMNS)], ignore_index=True)
    tokeniser, rows = Tokeniser(), []
    for sentence, token in zip(tokens["sentence"], tokens["token"], strict=True):
        words = tokeniser.forms(sentence)
        rows.append([words[token], *token_spans(sentence, words)[token]])
    return tokens.join(pd.DataFrame(rows, columns=["form", "start", "end"]))


def _by_id(label: Any, by_text: dict[str, list[Any]]) -> tuple[Any, str]:
    same_text = by_text.get(label.id.partition("-")[0], [])
    if not same_text:
        return None, "its sentence is not in the corpus"
    if label.form and _letters(label.form) != _letters(same_text[0].form):
        return None, f"the id belongs to {same_text[0].form}: {_SORTED_APART}"
    if own := [token for token in same_text if _in_document(label, token.doc_id)]:
        return min(own, key=lambda token: token.doc_id.count("/")), ATTACHED
    if len(same_text) == 1:
        return same_text[0], MOVED
    return None, "its document is gone, and several others have its sentence"


def _in_document(label: Any, doc_id: str) -> bool:
    # A doc_id gains its file's folders once another file has the same name.
    return label.id.partition("-")[2] in map(document_id, (doc_id, doc_id.rpartition("/")[2]))


def _has_context(label: Any) -> bool:
    """Tell whether the row has a context that belongs to its id. Excel alters numeric doc_ids."""
    intact = _in_document(label, label.doc_id) or not any(map(str.isalpha, label.doc_id))
    return bool(label.id and label.form and intact)


def _by_context(labels: list[Any], tokens: pd.DataFrame, shards: list[Path]) -> list[Any]:
    """For each label, find the one token that its form and its context fit, or None."""
    by_form = defaultdict(list)
    for token in tokens.itertuples() if labels else []:
        by_form[_letters(token.form)].append(token)
    # Sentences are at hand and rule out nearly every token. Paragraphs must be read.
    near: list[list[Any]] = [[] for _ in labels]
    stored = [(_letters(label.form), _sides(label.left, label.right)) for label in labels]
    for form, own in by_form.items():
        wanted = [n for n, (old_form, _) in enumerate(stored) if _grew_from(form, old_form)]
        for token in own if wanted else []:
            sides = _sides(token.sentence[: token.start], token.sentence[token.end :])
            for n in wanted:
                if _fit(*stored[n], form, sides) is not None:
                    near[n].append(token)
    places = sorted({token.Index for own in near for token in own})
    contexts = text_contexts(tokens.loc[places], shards, [])["paragraph"]
    sides_of = {
        place: _sides(text[:start], text[end:])
        for place, (text, start, end) in zip(places, contexts, strict=True)
    }
    found = []
    for label, old, own in zip(labels, stored, near, strict=True):
        ranked = defaultdict(list)
        for token in own:
            fit = _fit(*old, _letters(token.form), sides_of[token.Index])
            same = any(map(eq, old[1], sides_of[token.Index]))
            if fit is not None and (fit >= FEWEST_FITTING_LETTERS or same):
                # A whole file was one document before its speeches were.
                home = any(
                    _in_document(label, name) for name in (token.doc_id, Path(token.file).stem)
                )
                ranked[home, fit].append(token)
        best = ranked[max(ranked)] if ranked else []
        # Within its document a repeated sentence is one mention, as it is for the id.
        alike = len(best) > 1 and max(ranked)[0] and len({token.key for token in best}) == 1
        found.append(best[0] if len(best) == 1 or alike else None)
    return found


def _letters(text: str) -> str:
    """Keep what mending a text leaves alone. Umlauts go, since they may have been misdecoded."""
    return re.sub("[^A-Za-z0-9]+", "", text.translate(_LIGATURES)).lower()


def _grew_from(form: str, older: str | tuple[str, ...]) -> bool:
    """Tell whether more of a word may now be one token, as *Lehrer(inne)n* in place of *Lehrer*."""
    return form.startswith(older) or form.endswith(older)


def _sides(left: str, right: str) -> _Sides:
    """Give the letters on each side from the mention outwards, with and without any asides."""
    bare = _ASIDES.sub("", left), _ASIDES.sub("", right)
    return [(_letters(before)[::-1], _letters(after)) for before, after in ((left, right), bare)]


def _fit(old_form: str, old: _Sides, form: str, new: _Sides) -> int | None:
    """Count the letters that two contexts share, or return None if they differ near the mention."""
    before, _, after = form.partition(old_form)
    fits = []
    for (old_left, old_right), (left, right) in zip(old, new, strict=True):
        sides = (old_left, before[::-1] + left), (old_right, after + right)
        if all(a.startswith(b[:COMPARED_LETTERS]) or b.startswith(a) for a, b in sides):
            fits.append(sum(len(commonprefix(side)) for side in sides))  # noqa: RUF071
    return max(fits, default=None)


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
