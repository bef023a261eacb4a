"""Running the rules over a run's candidates, or over every sentence of some files."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

import pandas as pd

from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.sentences import segment
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions import classes
from genuslab.mentions.finding import CANDIDATE_COLUMNS, QUEUE, LetterCases
from genuslab.mentions.labelling import LABEL_COLUMNS, Label, Labeller
from genuslab.progress import say, track

ROUND = 100
HOMOGRAPH = "homograph"
"""This stands in place of a class where the parse found another word of the same spelling."""

# Specific masculine plurals are too rare to wait for.
_MASCULINE_CELLS = [
    (classes.GENERIC_MASCULINE, "singular"),
    (classes.GENERIC_MASCULINE, "plural"),
    (classes.SPECIFIC_MASCULINE, "singular"),
]
_FEMININE_SINGULAR = [(classes.SPECIFIC_FEMININE, "singular")]
_CELLS = {
    "masculine": _MASCULINE_CELLS,
    "feminine_singular": _FEMININE_SINGULAR,
    "feminine_plural": [(classes.SPECIFIC_FEMININE, "plural")],
    "adjectival": [_MASCULINE_CELLS[0], _MASCULINE_CELLS[2], *_FEMININE_SINGULAR],
    "inclusive": [],
}

COLUMNS = ["doc_id", "sentence", "start", "end", "form", *LABEL_COLUMNS[:-1]]


def person(referent: str, evidence: str, shard: int, document: int) -> str:
    """Return a key that the mentions of one person share: the surname, or else the document."""
    if referent:
        # Erdoğan, Erdogan and Erdogans are one man.
        letters = unicodedata.normalize("NFD", referent.lower())
        return "".join(filter(str.isalpha, letters)).removesuffix("s")
    # "Frau Präsidentin" in a thousand speeches is a few women, so these count as one.
    return "addressee" if evidence == "address" else f"{shard}/{document}"


def label_candidates(
    candidates: pd.DataFrame, labeller: Labeller, full: int, per_person: int
) -> pd.DataFrame:
    """Return the candidates that were parsed, each with its form, offsets, label and person.

    A class is `full` with so many mentions, of which `per_person` at most may be one anchor's.
    """
    tokeniser, queues = Tokeniser(), candidates.groupby(QUEUE)
    rows = []
    for (_, kind), queue in track(queues, "Labelling mentions", queues.ngroups):
        usable: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for first in range(0, len(queue), ROUND):
            batch = queue.iloc[first : first + ROUND]
            for place, label, who in _label_batch(batch, labeller, tokeniser):
                rows.append([*place, *label, who])
                if _fills_its_class(label, usable[label.class_, label.number][who], per_person):
                    usable[label.class_, label.number][who] += 1
            if all(usable[cell].total() >= full for cell in _CELLS[kind]):
                break
    return _joined(candidates, rows).reset_index(drop=True)


def label_all(candidates: pd.DataFrame, labeller: Labeller) -> pd.DataFrame:
    """Return every candidate with its label, under the index that it had."""
    labelled = _label_batch(candidates, labeller, Tokeniser())
    return _joined(candidates, [[*place, *label, who] for place, label, who in labelled])


def _joined(candidates: pd.DataFrame, rows: list[list[Any]]) -> pd.DataFrame:
    columns = ["candidate", "form", "start", "end", *LABEL_COLUMNS, "person"]
    labels = pd.DataFrame(rows, columns=columns).set_index("candidate")
    kept = candidates.filter([*CANDIDATE_COLUMNS, "reached"])
    return kept.drop(columns=QUEUE).join(labels, how="inner")


def _label_batch(
    batch: pd.DataFrame, labeller: Labeller, tokeniser: Tokeniser
) -> Iterator[tuple[list[Any], Label, str]]:
    sentences = [tokeniser.forms(sentence) for sentence in batch["sentence"]]
    parsed = zip(batch.itertuples(), sentences, labeller.label(sentences), strict=True)
    for candidate, forms, labels in parsed:
        label = labels.get(candidate.token, Label(candidate.noun, "", "", HOMOGRAPH, ""))
        span = token_spans(candidate.sentence, forms)[candidate.token]
        who = person(label.referent, label.evidence, candidate.shard, candidate.document)
        yield [candidate.Index, forms[candidate.token], *span], label, who


def _fills_its_class(label: Label, of_same_person: int, per_person: int) -> bool:
    if label.class_ not in classes.ANCHORS:
        return True
    # Only a singular with a sign can be matched with the other gender.
    matchable = label.number == "plural" or label.evidence in classes.MATCHED_EVIDENCE
    return matchable and of_same_person < per_person


def list_mentions(paragraphs: Iterable[Paragraph], labeller: Labeller) -> Iterator[list[str | int]]:
    """Yield a row of COLUMNS for each mention. Only sentences with a role noun are parsed."""
    candidates, to_parse = tee(_candidates(paragraphs, labeller))
    labelled = zip(candidates, labeller.label(forms for *_, forms in to_parse), strict=True)
    for (doc_id, sentence, forms), labels in track(labelled, "Sentences parsed"):
        spans = token_spans(sentence, forms)
        for token, label in labels.items():
            yield [doc_id, sentence, *spans[token], forms[token], *label[:-1]]


def _candidates(
    paragraphs: Iterable[Paragraph], labeller: Labeller
) -> Iterator[tuple[str, str, list[str]]]:
    tokeniser, cases = Tokeniser(), LetterCases()
    for paragraph, sentences in segment(paragraphs):
        cases.add(paragraph.document.doc_id, paragraph.text)
        for sentence in sentences:
            forms = tokeniser.forms(sentence)
            if any(map(labeller.index.read, forms)):
                yield paragraph.document.doc_id, sentence, forms
    if warning := cases.warning():
        say(warning)
