"""Parsing a noun's candidates until its classes are full or its budget ends."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import pandas as pd

from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions import classes
from genuslab.mentions.finding import QUEUE
from genuslab.mentions.labelling import LABEL_COLUMNS, Label, Labeller
from genuslab.progress import track

ROUND = 100
HOMOGRAPH = "homograph"
"""Not a class: the parse found another word of the same spelling."""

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


def label_candidates(candidates: pd.DataFrame, labeller: Labeller, full: int) -> pd.DataFrame:
    """The candidates that were parsed, with form, offsets and label."""
    tokeniser, queues = Tokeniser(), candidates.groupby(QUEUE)
    rows = [
        row
        for _, queue in track(queues, "Labelling mentions", queues.ngroups)
        for row in _label_queue(queue, labeller, tokeniser, full)
    ]
    columns = ["candidate", "form", "start", "end", *LABEL_COLUMNS]
    labels = pd.DataFrame(rows, columns=columns).set_index("candidate")
    return candidates.drop(columns=QUEUE).join(labels, how="inner").reset_index(drop=True)


def _label_queue(
    queue: pd.DataFrame, labeller: Labeller, tokeniser: Tokeniser, full: int
) -> Iterator[list[Any]]:
    filled: Counter[tuple[str, str]] = Counter()
    for first in range(0, len(queue), ROUND):
        batch = queue.iloc[first : first + ROUND]
        sentences = [tokeniser.forms(sentence) for sentence in batch["sentence"]]
        parsed = zip(batch.itertuples(), sentences, labeller.label(sentences), strict=True)
        for candidate, forms, labels in parsed:
            label = labels.get(candidate.token, Label(candidate.noun, "", "", HOMOGRAPH, ""))
            # Only a feminine singular with a sign can be matched to a masculine.
            cell = (label.class_, label.number)
            if cell not in _FEMININE_SINGULAR or label.evidence in classes.SPECIFIC_EVIDENCE:
                filled[cell] += 1
            span = token_spans(candidate.sentence, forms)[candidate.token]
            yield [candidate.Index, forms[candidate.token], *span, *label]
        if all(filled[cell] >= full for cell in _CELLS[queue["queue"].iloc[0]]):
            return
