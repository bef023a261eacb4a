"""Words that may be a target in another spelling."""

import re
from collections import Counter, defaultdict

from genuslab.corpus.targets import Targets

FEWEST_TOKENS = 2

# Early New High German scribes and printers varied in these ways.
_VARIATION = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[yj]", "i"),
        (r"^v(?=[rl])", "f"),
        (r"^w", "W"),
        (r"[vw]", "u"),
        (r"ä|ae", "e"),
        (r"ü|ue", "u"),
        (r"[ao]u+", "au"),
        (r"ai", "ei"),
        (r"ie", "i"),
        (r"(?<=n)[ckg]+h?|ck|kh", "k"),
        (r"dt|th|d(?![aeiou])", "t"),
        (r"p(?![aeiou])", "b"),
        (r"ß", "s"),
        (r"(.)\1+", r"\1"),
        (r"(?<=...)(?:e[nrs]?|ern|s|(?<=u)n)$", ""),
    ]
]


def skeleton(word: str) -> str:
    for pattern, replacement in _VARIATION:
        word = pattern.sub(replacement, word)
    return word


def likely_spellings(counts: Counter[str], targets: Targets) -> dict[str, list[tuple[str, int]]]:
    """For each target, list the unlisted forms that resemble a listed one, commonest first."""
    skeletons = {skeleton(spelling): word for spelling, word in targets.spellings.items()}
    found = defaultdict(list)
    initials = {spelling[0] for spelling in targets.spellings} | set("ijyfv")
    for form, count in counts.most_common():
        new = count >= FEWEST_TOKENS and form[0] in initials and form not in targets.spellings
        if new and (word := skeletons.get(skeleton(form))):
            found[word].append((form, count))
    return found
