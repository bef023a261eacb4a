"""TCF, the format of WebLicht and of the DTA's annotated texts. A file is a document."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from genuslab.config.corpus import Reading
from genuslab.corpus.joining import join_tokens
from genuslab.corpus.paragraph import Paragraph, composed, of_sentences
from genuslab.corpus.readers import text as plain_text
from genuslab.corpus.readers.fields import forms_only, given, missing_layer
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.corpus.readers.tei import describe
from genuslab.corpus.readers.xml_files import Element, elements, find_all

ROOTS = ("D-Spin",)

_LAYERS = {"lemma": "lemmas/lemma", "normalised": "orthography/correction"}


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    # The layers refer to each other and the metadata may come last, so the file is one piece.
    for root in elements(file, *ROOTS):
        document = describe(file.stem, root.find("{*}MetaData"), None, "a work")
        document = replace(document, year=document.year or file.year)
        if tokens := find_all(root, "tokens/token"):
            words = {token.get("ID") or str(n): token.text or "" for n, token in enumerate(tokens)}
            if reading.layer != "form":
                words |= _layer(root, words, file, reading)
            marked = root.find("*/{*}sentences") is not None
            for sentences in _paragraphs(root, words):
                paragraph = of_sentences(document, sentences)
                yield paragraph if marked else Paragraph(document, paragraph.text)
            continue
        forms_only(file, reading)
        for element in find_all(root, "TextCorpus/text"):
            for text in plain_text.paragraphs(element.text or ""):
                yield Paragraph(document, composed(text), may_run_on=True)


def _layer(
    root: Element, forms: dict[str, str], file: OpenFile, reading: Reading
) -> dict[str, str]:
    """The tokens that change. A value for several tokens stands in the place of the first."""
    entries = find_all(root, _LAYERS[reading.layer])
    if not entries:
        raise missing_layer(file, reading)
    changed: dict[str, str] = {}
    for entry in entries:
        ids, value = entry.get("tokenIDs", "").split(), given(entry.text)
        match entry.get("operation", "replace"):
            case "remove":
                changed |= dict.fromkeys(ids, "")
            case "replace" if ids and value:
                changed |= dict.fromkeys(ids, "") | {ids[0]: value}
            case "insert_before" if ids:
                changed[ids[0]] = f"{value} {changed.get(ids[0], forms.get(ids[0], ''))}"
            case "insert_after" if ids:
                changed[ids[-1]] = f"{changed.get(ids[-1], forms.get(ids[-1], ''))} {value}"
    return changed


def _paragraphs(root: Element, words: dict[str, str]) -> Iterator[list[str]]:
    """The sentences of each paragraph. Where none is marked, each sentence is one."""
    sentence_of = {
        token: number
        for number, sentence in enumerate(find_all(root, "sentences/sentence"))
        for token in sentence.get("tokenIDs", "").split()
    }
    starts = {span.get("start") for span in find_all(root, "textspan[@type='paragraph']")}
    paragraph: list[str] = []
    for _, group in groupby(words, sentence_of.get):
        ids = list(group)
        if not starts or ids[0] in starts:
            yield paragraph
            paragraph = []
        paragraph.append(join_tokens(filter(None, (words[token] for token in ids))))
    yield paragraph
