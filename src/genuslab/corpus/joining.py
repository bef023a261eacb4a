"""Joining lines, tokens and the cells of a concordance into running text."""

import re
from collections.abc import Iterable, Iterator

# A control character that neither XML nor clean text can hold.
LINE_BREAK = "\x01"

_HYPHENS = "-‐‑¬⸗=\xad"
_INCLUSIVE_SIGNS = "*:_/·(\\"
_SIGNS = _HYPHENS + _INCLUSIVE_SIGNS
# A line that ends in one of these may end in a broken word, or in one and a page number.
LAST_OF_BROKEN = frozenset(f"{_SIGNS}0123456789–—]")

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD_END = re.compile(rf"{_LETTER}|\d")
_PAGE = r"(?:[-–—\[] ?)?(?:Seite |S\. ?)?\d{1,4}(?:(?: von | ?/ ?)\d{1,4})?(?: ?[-–—\]])?"
_PAGE_NUMBER = re.compile(_PAGE)
_PAGE_AT_END = re.compile(rf"(?<=[a-zäöüßſ*:_/·(][{_HYPHENS}])(?: {_PAGE}){{1,2}}$")
_PAGE_AT_START = re.compile(rf"{_PAGE} (?=[a-zäöüßſ])")
_INCLUSIVE_ENDING = re.compile(r"\(-?[iI]n(?:ne?n?)?\)|\\?[*:_/·]-?[iI]n(?:nen|(\b))")
# "in" after a star is the preposition, if the star marks a footnote.
_AFTER_SIGN = re.compile(r"[iI]nnen|in\b(?! (?:d[eai]|ein|[A-ZÄÖÜ\d]))")

_FORMER_LINE_END = re.compile(r"(?<=[¬\xad]) |(?<=[^\W\d]¬)(?=[a-zäöüßſ])")

_BROKEN_END = re.compile(rf"[a-zäöüßſ][{_HYPHENS}]")
# A running head is short, and has no words in lower case but those that titles have.
_HEAD = re.compile(
    r"(?!.{90})(?:(?:[^a-zäöüßſ\s]\S*|de[mnrs]|die|das|und|vo[mn]|zu[mr]?|i[mn]|für|über|aus"
    r"|[ivx]+|\w+(?:lich|sch)e[nr]?)(?:\s+|$))*+"
)
_NUMBER_AT_EDGE = re.compile(r"^\W{0,2}\d|\d\W{0,2}$|^[ivx]+$")
_MOST_LINES_BETWEEN_PAGES = 12

# These are matched against the parts of the word, with a space between them.
_SHORTENED = re.compile(
    rf"""\S*\ (?:[uv]nn?d|oder|bzw|beziehungsweise|respektive|resp(?=\.)|[sſ]owie|[uo](?=\.)
      | zu[mr] | vs | (?:als|wie)\ auch
      | (?<!\bden\ )(?<!\bdan\ )(?<!\bdenn\ )(?<!\bdem\ )(?<!dann\ )(?<!\bje\ )noch(?=\ [A-ZÄÖÜ])
    )(?!{_LETTER})
    | (?!\S*(?:k[üu]r|\bim|\bge|canna|\bali|kom|azu|\btra|bam)\ )\S*\ bi[sß]\ \w""",
    re.VERBOSE,
)
_CAPITAL_I = re.compile(r"\S* Innen\b|\S*er In(?:nen(?!mini)|\b)")
_COLOUR = "(?:rot|grün|schwarz|gelb|blau|weiß|gold)"
_COMPOUND = re.compile(
    rf"""(?:deutsch|\S{{3,}}isch|\S{{3,}}lich)
        \ (?:deutsch|\w{{3,}}(?:isch|lich|ell|al|iv|är))(?:e[mnrs]?)?\b
    | {_COLOUR}\ {_COLOUR}(?:e[mnrs]?)?\b
    | \S*\ (?:(?:ups?|how|outs?|off)\b|(?:zu|für|und|to|of)-[A-ZÄÖÜ])""",
    re.VERBOSE,
)


def join_lines(lines: Iterable[str]) -> str:
    """Join lines that have no space around them, with each word whole that a line's end divides."""
    pieces: list[str] = []
    for line in filter(None, lines):
        if not pieces:
            pieces.append(line)
        elif (pieces[-1][-1] in LAST_OF_BROKEN or line[0] in _INCLUSIVE_SIGNS) and (
            parts := seam(pieces[-1], line)
        ):
            pieces[-1:] = parts
        else:
            pieces += " ", line
    return "".join(pieces)


def split_lines(text: str) -> Iterable[str]:
    """Split also after ¬ or a soft hyphen, which show where a line once ended."""
    if "¬" in text or "\xad" in text:
        text = _FORMER_LINE_END.sub("\n", text)
    return map(str.strip, text.replace(LINE_BREAK, "\n").splitlines())


def without_running_heads(lines: Iterable[str]) -> Iterator[str]:
    """The lines of a text, without the heads and page numbers that stand within a broken word."""
    gap: list[str] | None = None
    for line in lines:
        text = line.strip()
        if gap is not None:
            if len(gap) < _MOST_LINES_BETWEEN_PAGES and _HEAD.fullmatch(text):
                gap.append(line)
                continue
            if not (text[:1].islower() and _turns_page(gap)):
                yield from gap
        yield line
        gap = [] if text[-1:] in _HYPHENS and _BROKEN_END.fullmatch(text[-2:]) else None
    yield from gap or ()


def _turns_page(gap: list[str]) -> bool:
    """Whether these lines are the edges of two pages. One sign of it alone may be chance."""
    texts = list(map(str.strip, gap))
    has_feed, has_number = "\f" in "".join(gap), any(map(_NUMBER_AT_EDGE.search, texts))
    is_set_off = texts[-1:] == [""]
    return any(map(_PAGE_NUMBER.fullmatch, texts)) or has_feed + has_number + is_set_off >= 2


def seam(first: str, second: str, apart: bool = False) -> list[str] | None:
    """Two lines, cut so that they fit together. None if no word runs from one into the other.

    `apart` says that an empty line stands between them, so that only a clear case is joined.
    """
    page = None if first[-2:-1].isalpha() else _PAGE_AT_END.search(first[-40:])
    line = first.removesuffix(page[0]) if page else first
    stem = line.rstrip(_SIGNS)
    sign = line[len(stem) :]
    if len(sign) > 3 or not _WORD_END.match(stem[-1:]):
        return None
    marker = sign.rstrip(_HYPHENS)
    hyphen = sign[len(marker) :]
    if not hyphen:
        ending = _INCLUSIVE_ENDING.match(second)
        follows = _AFTER_SIGN.match(second) if marker else ending and ending[1] is None
        is_sign = marker[-1:] in "*_·" or second[1:3] == "nn"
        is_noun = stem[-60:].rpartition(" ")[2].lstrip('„"»(')[:1].isupper()
        return [line, second] if follows and is_sign and is_noun else None
    if len(hyphen) > 1 and "\xad" not in hyphen:
        return None
    if stem[-1].islower() and _PAGE_NUMBER.fullmatch(second):
        # The word goes on after the page number, until when a soft hyphen must stay visible.
        return [f"{first} {second}".replace("\xad ", "¬ ")]
    if apart and stem[-1].islower() and (number := _PAGE_AT_START.match(second)):
        second = second[number.end() :]
    if marker:
        kept = sign if marker in "/(" and hyphen == "-" else marker
        return [stem + kept, second] if second[0].islower() or second[:2] == "In" else None
    joint = _joint(stem[-60:].rpartition(" ")[2], hyphen, second[:60], apart)
    return None if joint is None else [stem + joint, second]


def _joint(word: str, hyphen: str, following: str, apart: bool) -> str | None:
    """What stands between the parts of a word: nothing, a hyphen, or a hyphen and a space."""
    if _INCLUSIVE_ENDING.match(following):
        return ""
    if not following[0].isalnum():
        return None
    if "\xad" in hyphen:
        return ""
    both = f"{word.lower()} {following}"
    # "Lehre-" before "rin" is a broken word; "Lehrer-" before "und" is a shortened compound.
    if _SHORTENED.match(both):
        return "- " if word[0].isupper() or not apart else None
    if hyphen == "¬":
        return ""
    if following[0].islower():
        is_short_form = len(word) > 1 and word.isupper() and word.isalpha()
        stays = word[-1].isdigit() or is_short_form or _COMPOUND.match(f"{word} {following}")
        return "-" if stays else ""
    if _CAPITAL_I.match(both):
        return ""
    return "-" if word[0].isupper() or not apart else None


_CLOSING = re.compile(r"[.,;:!?…)\]]+")
_OPENING = {"(", "["}
# Each opening quotation mark, and those that close it.
_QUOTES = {"„": '“”"', "‚": "‘’", "»": "«", "«": "»", "›": "‹", "‹": "›", '"': '"', "“": "”"}
# Tokenisers split "Lehrer*innen", which would leave a false masculine.
_SPLIT_INCLUSIVE = re.compile(r"(?<=[a-zß]) ?([*:_/]) ?(-?) ?(?=[iI]nnen\b)")
_REST_OF_HIT = re.compile(r"(?:[*:_/(]-?|-)[iI]n(?:nen)?\b")
_ENDS_OPEN = re.compile(r"(?:^|\s)[\"'„‚»«›‹]*[(\[]+$|(?:^|\s)[(\[]*[\"'„‚»«›‹]+$")
_STARTS_CLOSED = re.compile(r"[.,;:!?…)\]]|-\w|[\"'“”‘’«»‹›]+(?![\w(])")


def join_tokens(tokens: Iterable[str]) -> str:
    """Running text, with punctuation beside its word."""
    pieces: list[str] = []
    closers: list[list[str]] = []
    attached = True
    for token in tokens:
        closes = bool(closers) and token in closers[-1]
        opens = not closes and token in _QUOTES
        if closes:
            closers.pop()
        elif opens:
            closers.append(list(_QUOTES[token]))
        if not (attached or closes or _CLOSING.fullmatch(token)):
            pieces.append(" ")
        pieces.append(token)
        attached = opens or token in _OPENING
    text = "".join(pieces)
    return _SPLIT_INCLUSIVE.sub(r"\1\2", text) if "nnen" in text else text


def join_hit(left: str, hit: str, right: str) -> str:
    """The three cells of a concordance line as running text."""
    before = "" if _ENDS_OPEN.search(left[-8:]) else " "
    after = "" if _STARTS_CLOSED.match(right) or _REST_OF_HIT.match(right) else " "
    return f"{left}{before}{hit}{after}{right}"
