"""Every mention in some files, in reading order."""

from collections.abc import Iterable, Iterator
from itertools import tee

from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.segmenting import segment
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions.labelling import LABEL_COLUMNS, Labeller
from genuslab.mentions.letter_case import LetterCases
from genuslab.progress import say, track

COLUMNS = ["doc_id", "sentence", "start", "end", "form", *LABEL_COLUMNS[:-1]]


def list_mentions(paragraphs: Iterable[Paragraph], labeller: Labeller) -> Iterator[list[str | int]]:
    """Rows of COLUMNS. Only sentences with a role noun's form are parsed."""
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
