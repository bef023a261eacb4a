"""Reading the lexical substitution task of SemEval-2007, as Melamud et al. (2015) laid it out."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from genuslab.corpus.paragraph import composed
from genuslab.errors import UserError
from genuslab.files.text import lines, read_text, unreadable
from genuslab.workbench.substitutes.uses import Use

SENTENCES = "lst_all.xml"
CANDIDATES = "lst.gold.candidates"
PARTS = ("test", "trial", "all")
PROPER_NAME = "pn"

_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# A few targets have a second tag, as in bar.n.v, which their list of candidates lacks.
_GOLD = re.compile(r"(\S+?)\.([nvar])(?:\.[nvar])? (\S+) ?:: ?((?:[^;]+ \d+ ?(?:;|$))*)")
_CANDIDATES = re.compile(r"(\S+\.[nvar]) ?::(.*)")
# The file is not well-formed, so no XML parser reads it.
_INSTANCE = re.compile(r'<instance\s+id="([^"]+)"(.*?)</instance>', re.DOTALL)
_CONTEXT = re.compile(r"<context>(.*)<head>(.+)</head>(.*)</context>", re.DOTALL)


@dataclass(frozen=True)
class Item:
    target: str
    """Such as `bright.a`."""
    use: Use
    gold: dict[str, int]
    """How many annotators gave each substitute."""


def read_items(folder: Path, part: str) -> list[Item]:
    if part not in PARTS:
        raise UserError(f'The part is "{part}". Choose one of {", ".join(PARTS)}.')
    gold = folder / f"lst_{part}.gold"
    for path in (folder / SENTENCES, folder / CANDIDATES, gold):
        if not path.is_file():
            raise UserError(
                f"{folder} has no {path.name}. Name a folder with {SENTENCES}, {CANDIDATES} "
                f"and {gold.name}."
            )
    sentences = _read_sentences(folder / SENTENCES)
    candidates = {
        found[1]: [word for word in dict.fromkeys(_cells(found[2])) if word != PROPER_NAME]
        for _, found in _matches(folder / CANDIDATES, _CANDIDATES, "bright.a::clever;shining")
    }
    items = []
    for place, found in _matches(gold, _GOLD, "bright.a 1 :: clever 3;smart 1;"):
        lemma, tag, number, substitutes = found.groups()
        target = f"{lemma}.{tag}"
        if number not in sentences:
            raise UserError(f"{place}: {SENTENCES} has no sentence {number} with a <head>.")
        if target not in candidates:
            raise UserError(f"{place}: {CANDIDATES} has no line for {target}.")
        counts: Counter[str] = Counter()
        for word, _, count in (cell.rpartition(" ") for cell in _cells(substitutes)):
            counts[word] += 0 if word == PROPER_NAME else int(count)
        use = Use(*sentences[number], candidates[target], lemma, _CLASSES[tag])
        items.append(Item(target, use, dict(+counts)))
    return items


def _matches(
    path: Path, pattern: re.Pattern[str], example: str
) -> Iterator[tuple[str, re.Match[str]]]:
    for number, line in enumerate(map(composed, lines(read_text(path))), start=1):
        if found := pattern.fullmatch(line):
            yield f"{path}, line {number}", found
        elif line:
            raise UserError(f'{path}, line {number} should look like "{example}".')


def _cells(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(";"))))


def _read_sentences(path: Path) -> dict[str, tuple[str, tuple[int, int]]]:
    try:
        # The published file has a stray byte, which must not make all of it Windows-1252.
        text = path.read_bytes().decode(errors="replace")
    except OSError as error:
        raise unreadable(path, error) from None
    if "\0" in text or text.count("\ufffd") > 1:
        text = read_text(path)
    sentences = {}
    for number, instance in _INSTANCE.findall(text):
        if found := _CONTEXT.search(instance):
            before, word, after = map(_unescaped, found.groups())
            start = len(before) + bool(before)
            sentences[number] = f"{before} {word} {after}".strip(), (start, start + len(word))
    return sentences


def _unescaped(text: str) -> str:
    # Tokenising has parted some entities from their semicolon, and others are escaped twice.
    return composed(html.unescape(html.unescape(re.sub(r"(&#\d+) ;", r"\1;", text))))
