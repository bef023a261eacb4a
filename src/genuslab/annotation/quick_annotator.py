"""The IDS QuickAnnotator's export: `data.tsv`, beside a folder `docs` with a sentence a line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from genuslab.annotation.judgement import Judgement
from genuslab.errors import UserError
from genuslab.files.text import lines, read_text
from genuslab.mentions.classes import COMPARED

_CLASS_CELLS = slice(3, 6)
_PLURAL_ROW_CELLS = 7
_ROW_START = re.compile(r"[^\t]*\t\d{1,9}\t")


def is_export(path: Path) -> bool:
    return path.suffix.lower() == ".tsv" and read_text(path).lower().startswith(
        "guid\tsatzid\twort\t"
    )


def read(path: Path, name: str) -> Iterator[Judgement]:
    """Rows give no token's place, so a word that recurs in its sentence needs one class for all."""
    labelled: dict[tuple[str, int, str], list[tuple[int, str]]] = defaultdict(list)
    plurals = set()
    for line, text in enumerate(lines(read_text(path)), start=1):
        cells = text.rstrip("\r\n").split("\t")
        if line == 1 or not text.strip():
            continue
        if len(cells) < _CLASS_CELLS.stop or not _ROW_START.match(text):
            raise UserError(f"{path}, line {line}: this is not a row of a QuickAnnotator export.")
        word = cells[0], int(cells[1]), cells[2]
        # Number and article come as further rows for the same word.
        if len(cells) >= _PLURAL_ROW_CELLS and cells[_PLURAL_ROW_CELLS - 1] == "1":
            plurals.add(word)
        marked = zip(COMPARED, cells[_CLASS_CELLS], strict=True)
        labelled[word] += [(line, class_) for class_, cell in marked if cell == "1"]

    @cache
    def sentences_of(guid: str) -> list[list[str]]:
        return [each.split() for each in lines(read_text(path.parent / "docs" / Path(guid).name))]

    for (guid, sentence, form), rows in labelled.items():
        counts = [tokens.count(form) for tokens in sentences_of(guid)] if rows else []
        here, problem = sum(counts[sentence : sentence + 1]), ""
        if not here:
            problem = "the word is not in that sentence of the export"
        elif len(rows) != here or len({class_ for _, class_ in rows}) > 1:
            problem = "the word recurs in its sentence, and the export does not say which is meant"
        for n, (line, class_) in enumerate(rows):
            yield Judgement(
                file=name,
                line=line,
                annotator=f"QuickAnnotator ({path.parent.name})",
                class_=class_,
                number="plural" if (guid, sentence, form) in plurals else "",
                form=form,
                doc_id=Path(guid).stem,
                nth=sum(counts[:sentence]) + n,
                tokens=sum(counts),
                problem=problem,
            )
