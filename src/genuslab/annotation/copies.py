"""Telling a copy of a filled sheet from a second person's sheet.

Two people fill in the same empty sheet, so the rows cannot tell. Names in the column `annotator`
always do. Without them, the names of the files and an unlikely degree of agreement must.
"""

import filecmp
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import combinations
from pathlib import Path

from genuslab.annotation.judgement import Judgement
from genuslab.corpus.paragraph import composed
from genuslab.errors import UserError
from genuslab.files.workbooks import SUFFIXES
from genuslab.mentions.names import is_first_name

# Two people who agree on nine rows in ten agree on all of so many in one case in 24.
UNLIKELY_AGREEMENT = 30

# What file managers and people add to the name of a copy.
_VERSION = re.compile(
    r"""\(\d+\) | \d{4}-?\d\d-?\d\d | \d\d?\.\d\d?\.\d{2,4}
    | (?<![^\W\d_])(?: (?:v|version|rev)[ _.-]?\d+
        | kopie|copy|von|of|backup|sicherung|korr\w*?|correct\w*?|fixed|revised|überarbeitet
        | final|endfassung|fertig|neu|new|alt|old|orig\w*?|entwurf|draft )(?![^\W\d_])""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGN_THEM = (
    'If two people filled them in, write each one\'s name into the column "annotator", '
    "in every row."
)

_Labels = dict[tuple[str, str, str, int], Judgement]


def without_copies(
    judgements: list[Judgement], paths: Mapping[str, Path], warn: Callable[[str], object]
) -> list[Judgement]:
    """Count each copied label once. Raise a UserError where the user must say which holds."""
    by_annotator: dict[str, _Labels] = defaultdict(dict)
    for label in judgements:
        earlier = by_annotator[label.annotator].setdefault(_mention(label), label)
        if label.id and _contradict(earlier, label):
            raise UserError(
                f"{_place(earlier)} and {_place(label)}: {label.annotator} labels one mention in "
                f"two ways. Which one holds? Keep only that. {_SIGN_THEM}"
            )
    original = {name: name for name in sorted(by_annotator, key=len)}
    repeated = set()
    for first, second in combinations(original, 2):
        own, other = by_annotator[first], by_annotator[second]
        pairs = [(own[mention], label) for mention, label in other.items() if mention in own]
        if pairs and _is_copy(pairs, paths):
            repeated |= {label for _, label in pairs}
            if original[second] == second:
                original[second] = original[first]
                warn(
                    f"Warning: {pairs[0][1].file} is taken for a copy of {pairs[0][0].file}, "
                    f"and so for no second annotator. {_SIGN_THEM}"
                )
    kept = (label for label in judgements if label not in repeated)
    return [label._replace(annotator=original[label.annotator]) for label in kept]


def _is_copy(pairs: list[tuple[Judgement, Judgement]], paths: Mapping[str, Path]) -> bool:
    """Judge by the pairs of labels that two annotators, or two names of one, gave to a mention."""
    first, second = pairs[0]
    signed = all(a.signed and b.signed for a, b in pairs)
    if signed and first.annotator.casefold() != second.annotator.casefold():
        return False
    differing = [(a, b) for a, b in pairs if _answers(a) != _answers(b)]
    if _are_versions(first.annotator, second.annotator):
        if differing:
            raise UserError(
                f"{first.file} and {second.file} look like two versions of one person's sheet, and "
                f"differ in {len(differing)} of {len(pairs)} labels (first in "
                f"{_place(differing[0][1])}). Which sheet holds? Name only that one. {_SIGN_THEM}"
            )
        return True
    if differing or first.file == second.file:
        return False
    same_bytes = filecmp.cmp(paths[first.file], paths[second.file], shallow=False)
    # A workbook records when it was saved, so only a copy has the same bytes.
    if same_bytes and paths[first.file].suffix.lower() in SUFFIXES:
        return True
    if len(pairs) >= UNLIKELY_AGREEMENT:
        raise UserError(
            f"{first.file} and {second.file} agree on all {len(pairs)} rows that they share, so "
            f"one may be a copy. If so, name only the sheet that holds. {_SIGN_THEM}"
        )
    return False


def _are_versions(first: str, second: str) -> bool:
    """Tell whether one name only adds to the other, and adds nobody's first name."""
    fewer, more = sorted(map(_words, (first, second)), key=len)
    return fewer <= more and not any(is_first_name(word.title()) for word in more - fewer)


def _words(name: str) -> set[str]:
    name = re.sub("(?<=[a-z])(?=[A-Z])", " ", composed(name))
    return set(re.findall(r"[^\W\d_]+|\d+", _VERSION.sub(" ", name).lower()))


def _mention(label: Judgement) -> tuple[str, str, str, int]:
    return (label.id, "", "", 0) if label.id else ("", label.doc_id, label.form, label.nth)


def _answers(label: Judgement) -> tuple[str, str, str]:
    return label.class_, label.number, label.referent


def _contradict(first: Judgement, second: Judgement) -> bool:
    return any(a and b and a != b for a, b in zip(_answers(first), _answers(second), strict=True))


def _place(label: Judgement) -> str:
    return f"{label.file}, row {label.line}"
