"""Tables of hits with their context, as from Sketch Engine, NoSketch Engine, AntConc and CQPweb."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from genuslab.corpus.joining import join_hit, join_tokens
from genuslab.corpus.paragraph import clean
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files.tables import sheet_rows
from genuslab.files.text import lines

# A hit's line, its other cells, and its text with the markup.
Hit = tuple[int, dict[str, str], str]

# The columns that name the text from which a hit comes.
SOURCES = ("text_id", "file", "filename", "file_name", "docname", "reference")

_CONTEXTS = [
    ("left", "right"),
    ("left_context", "right_context"),
    ("context_before", "context_after"),
    ("pre", "post"),
    ("links", "rechts"),
    ("linker_kontext", "rechter_kontext"),
]
_HITS = ("kwic", "hit", "query_item", "node", "keyword", "key", "match", "treffer")

# The source and the whole line, as CQPweb and Sketch Engine name them in their view of sentences.
_LINES = [("text_id", "concordance_line"), ("reference", "sentence")]

# CQPweb can list its columns above the hits, in place of a header.
_CQPWEB_LIST = re.compile(r"\n1\. Number of hit\s+2\. Text ID\s")
_SKETCH_HEADER = re.compile(r"(?im)# ?corpus:[\s\S]*^# ?(?:query|hits):")
# Lines without a header: the hit's number, its source and its text, in each program's order.
_SKETCH = re.compile(r"(?:\d+\t(?=.*\t))?(?P<reference>[^\t]*?)(?:\t| \| )(?P<text>.+)")
_CQPWEB = re.compile(r"\d+\t(?P<text_id>[^\t]+)\t(?P<text>[^\t]*\t?<<<[^\t]*>>>\t?[^\t]*)(?:\t.*)?")
_ANTCONC = re.compile(r"\d+\t(?P<text>.+)\t(?P<file>[^\t]+\.(?:txt|xml|html?))(?:\t\d+)*")

_SENTENCE_END = re.compile(r"</?(?:s|p|doc)(?: [^<>]*)?>")
_MARKUP = re.compile(r"<<<|>>>|</?(?:coll|[a-z]+ \w+=[^<>]*)>|</[a-z]+>")
_MARKED_HIT = re.compile(r"(?<!\S)< ?([^<>]+?) ?>(?!\S)")
_STRUCTURE = re.compile(r"^(?:doc|text)\.(?!id$)")
_ATTRIBUTE = re.compile(r"(?:^|,)(\w+\.\w+)=(.*?)(?=,\w+\.\w+=|$)")


def sides(file: OpenFile) -> tuple[str, ...]:
    """The names of the left and the right column, if the file has them."""
    return next((pair for pair in _CONTEXTS if file.has_columns(*pair)), ())


def _columns(file: OpenFile) -> tuple[str, ...]:
    """The names of the left, the hit's and the right column, or of the one that has all three."""
    if not (pair := sides(file)):
        return next(((line,) for source, line in _LINES if file.has_columns(source, line)), ())
    left, right = pair
    return next(((left, hit, right) for hit in _HITS if file.has_columns(left, hit, right)), ())


def recognises(file: OpenFile) -> bool:
    return bool(_columns(file) or _line_pattern(file))


def hits(file: OpenFile) -> Iterator[Hit]:
    """The hits of a file that `recognises` accepts."""
    named = _columns(file)
    for line, cells, text in _of_rows(file, named) if named else _of_lines(file):
        # Sketch Engine writes attributes as doc.year, and may put several into the reference.
        cells |= dict(_ATTRIBUTE.findall(cells.get("reference", "")))
        own = {_STRUCTURE.sub("", name).replace(".", "_").lower(): v for name, v in cells.items()}
        yield line, {name: cell for name, cell in own.items() if "tagged" not in name}, text


def sentences(text: str) -> list[str]:
    """A hit as running text without markup, split where the corpus marks sentences."""
    parts = _SENTENCE_END.split(re.sub(r" ?<g/> ?", "", text))
    parts = [_MARKED_HIT.sub(r"\1", _MARKUP.sub(" ", part)) for part in parts]
    return [join_tokens(clean(part).split()) for part in parts]


def _of_rows(file: OpenFile, named: tuple[str, ...]) -> Iterator[Hit]:
    for line, row in sheet_rows(file, file.sheets, named):
        cells = [_MARKUP.sub("", row.pop(name)).strip() for name in named]
        yield line, row, join_hit(*cells) if cells[1:] else cells[0]


def _of_lines(file: OpenFile) -> Iterator[Hit]:
    pattern = _line_pattern(file) or _SKETCH
    rows: Iterator[tuple[int, str]] = enumerate(map(str.rstrip, lines(file.text)), start=1)
    if _CQPWEB_LIST.search(file.start, 0, 2000):
        rows = dropwhile(lambda row: not re.match(r"\d+\t", row[1]), rows)
    for number, line in rows:
        if not line or re.match(r"#(?!\d)", line):
            continue
        if match := pattern.fullmatch(line):
            cells = {name: cell.strip() for name, cell in match.groupdict().items()}
            yield number, cells, cells.pop("text")
        elif pattern is _SKETCH:  # an export without references
            yield number, {}, line
        else:
            raise UserError(f"{file}, line {number} is no hit like the others. Mend or remove it.")


def _line_pattern(file: OpenFile) -> re.Pattern[str] | None:
    start = file.start[:20_000]
    if _SKETCH_HEADER.match(start[:2000]):
        return _SKETCH
    if _CQPWEB_LIST.search(start, 0, 2000):
        return _CQPWEB
    first = [line.rstrip()[:2000] for line in islice(filter(str.strip, lines(start)), 10)]
    fitting = (
        p for p in (_CQPWEB, _ANTCONC) if 2 * sum(map(bool, map(p.match, first))) > len(first)
    )
    return next(fitting, None)
