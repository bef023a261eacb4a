"""BERT's vectors of a word's uses, and its substitutes."""

from pathlib import Path

import pandas as pd

from genuslab.config.models import Encoding, Precision
from genuslab.mentions.contexts import Context, Hidden, text_contexts
from genuslab.studies.senses.instances import PROPOSALS, is_substitute
from genuslab.studies.senses.role_nouns import citation_form
from genuslab.vectors.bert.encoder import Encoder
from genuslab.vectors.word_vectors import Matrix, unit_rows
from genuslab.workbench.substitutes.masked import MaskedModel


class Encoded:
    """Each use is encoded with `window` words a side, within its sentence."""

    def __init__(self, folder: Path, precision: Precision, shards: list[Path], window: int) -> None:
        self._encoder = Encoder(folder, Encoding(precision=precision))
        self._proposer, self._shards, self._window = MaskedModel(folder), shards, window

    def placed(self, uses: pd.DataFrame, hidden: Hidden | None = None) -> pd.DataFrame:
        """Add each use's context, in which the word has its `citation` form or is masked."""
        shown = list(map(_respelt, self._contexts(uses), uses["citation"]))
        encoded = self._contexts(uses, hidden, self._encoder.mask_token) if hidden else shown
        return uses.assign(shown=shown, encoded=encoded)

    def vectors(self, uses: pd.DataFrame) -> Matrix:
        return unit_rows(self._encoder.encode(*_texts_and_spans(uses["encoded"]))[0])

    def substitutes(self, uses: pd.DataFrame, vectors: Matrix) -> list[list[str]]:
        proposals = self._proposer.propose(*_texts_and_spans(uses["shown"]), n=2 * PROPOSALS)
        return [
            [other for other, _ in scored if is_substitute(citation_form(other), word)][:PROPOSALS]
            for word, scored in zip(uses["word"], proposals, strict=True)
        ]

    def weights(self, uses: pd.DataFrame) -> pd.Series:
        return pd.Series(1.0, uses["context"].explode().dropna().unique())

    def _contexts(
        self, uses: pd.DataFrame, hidden: Hidden | None = None, mask: str = ""
    ) -> list[Context]:
        contexts = text_contexts(uses, self._shards, [self._window], hidden, mask)
        return contexts[f"window_{self._window}"]


def _respelt(context: Context, citation: str) -> Context:
    """Put the citation form in, or the clusters would be *Magd*, *Mägde* and *maget*."""
    text, start, end = context
    return (text[:start] + citation + text[end:]).replace("ſ", "s"), start, start + len(citation)


def _texts_and_spans(contexts: pd.Series) -> tuple[list[str], list[tuple[int, int]]]:
    return [each[0] for each in contexts], [each[1:] for each in contexts]
