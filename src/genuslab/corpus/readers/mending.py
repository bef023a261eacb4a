"""What is mended in the paragraphs of every format: markup, ligatures and broken words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ftfy.fixes import fix_latin_ligatures

from genuslab.corpus.hyphenation import LAST_OF_BROKEN, seam
from genuslab.corpus.paragraph import Paragraph, composed, of_sentences
from genuslab.corpus.readers.markup import without_markup
from genuslab.corpus.sentences import LONGEST_REJOINED_PARAGRAPH


def mended(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Mend each paragraph, and join two where a word runs from one into the next."""
    held = None
    for paragraph in paragraphs:
        if (text := _plain(paragraph.text)) != paragraph.text:
            paragraph = (
                of_sentences(paragraph.document, map(_plain, paragraph.sentences))
                if paragraph.sentences
                else replace(paragraph, text=composed(text))
            )
        if not paragraph.text:
            continue
        if held and (parts := _seam(held, paragraph)):
            held, paragraph = None, replace(held, text="".join(parts))
        elif held:
            yield _ended(held)
        if paragraph.may_run_on and paragraph.text[-1] in LAST_OF_BROKEN:
            held = paragraph
        else:
            held = None
            yield _ended(paragraph) if paragraph.text[-1] == "\xad" else paragraph
    if held:
        yield _ended(held)


def _plain(text: str) -> str:
    text = without_markup(text)
    # All ligatures have this byte, and a search for it is much quicker than their translation.
    return fix_latin_ligatures(text) if 0xFB in text.encode("utf-16", "replace") else text


def _seam(first: Paragraph, second: Paragraph) -> list[str] | None:
    is_same = replace(first.document, part=second.document.part) == second.document
    if not is_same or len(first.text) > 50 * LONGEST_REJOINED_PARAGRAPH:
        return None
    return seam(first.text, second.text, apart=True)


def _ended(paragraph: Paragraph) -> Paragraph:
    """Drop the soft hyphen that `clean` has kept at the end, since no word goes on."""
    if paragraph.text[-1] != "\xad":
        return paragraph
    return replace(paragraph, text=paragraph.text[:-1])
