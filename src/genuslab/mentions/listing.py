"""Every mention in some files, in reading order."""

from collections.abc import Iterator
from itertools import tee
from pathlib import Path

from genuslab.corpus.readers import read_paragraphs
from genuslab.corpus.sentences import rejoin, split_sentences
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions.labelling import LABEL_COLUMNS, Labeller
from genuslab.progress import track

COLUMNS = ["doc_id", "sentence", "start", "end", "form", *LABEL_COLUMNS[:-1]]


def list_mentions(files: list[Path], labeller: Labeller) -> Iterator[list[str | int]]:
    """Rows of COLUMNS. Only sentences with a role noun's form are parsed."""
    candidates, to_parse = tee(_candidates(files, labeller))
    labelled = zip(candidates, labeller.label(forms for *_, forms in to_parse), strict=True)
    for (doc_id, sentence, forms), labels in track(labelled, "Sentences parsed"):
        spans = token_spans(sentence, forms)
        for token, label in labels.items():
            yield [doc_id, sentence, *spans[token], forms[token], *label[:-1]]


def _candidates(files: list[Path], labeller: Labeller) -> Iterator[tuple[str, str, list[str]]]:
    tokeniser = Tokeniser()
    for path in files:
        for paragraph in rejoin(read_paragraphs(path)):
            for sentence in split_sentences(paragraph.text):
                forms = tokeniser.forms(sentence)
                if any(map(labeller.index.read, forms)):
                    yield paragraph.document.doc_id, sentence, forms
