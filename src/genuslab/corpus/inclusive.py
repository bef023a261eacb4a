"""Gender-inclusive spellings: *Lehrer\\*innen*, *LehrerInnen*, *Lehrer(inne)n* and their like."""

import re
from enum import StrEnum


class GenderSign(StrEnum):
    """The sign that sets off an inclusive ending."""

    STAR = "star"
    COLON = "colon"
    UNDERSCORE = "underscore"
    CAPITAL_I = "capital_i"
    SLASH = "slash"
    BRACKETS = "brackets"
    OTHER_SIGN = "other_sign"


# Each sign with the characters that look like it.
_STARS = "*∗⁎＊﹡✱✲✳✴✶✻⋆★☆⚹٭"
_COLONS = ":꞉∶：﹕ː˸։⁚"
_UNDERSCORES = "_＿‗‿"
_SLASHES = "/⁄∕／"
_DOTS = "·•∙⋅‧・･˙"
_DASH = "[-‐‑‒–—−]"

_GAP = rf"\\?[{_STARS}{_COLONS}{_UNDERSCORES}{_DOTS}~]"
_SLASH = rf"{_DASH}?[{_SLASHES}]{_DASH}?"
_SIGN = rf"(?:{_GAP}{_DASH}?|{_SLASH}|['’‘ʼ´`′|¦+°^\#\\])"
# These also end a sentence, and the space after one may be missing: "Lehrer.In der Schule".
_ANY_SIGN = rf"(?:{_SIGN}|[.!](?-i:(?!In)))"
_OPEN, _CLOSE = rf"[(\[{{<]{_DASH}?", r"[)\]}>]"
_MASCULINE = "(?:e[nrs]?|[nrs])"
_ADJECTIVAL = "(?:e[mnrs]?|[mnrs])"
_ALPHANUMERIC = r"[^\W_]"

# The masculine's own ending may come first: Student/en/innen, Lehrer(n)/-innen.
_BEFORE = rf"(?:{_OPEN}{_MASCULINE}{_CLOSE}|{_SIGN}{_MASCULINE})?"
_MAY_START_COMPOUND = rf"""
    (?i:{_BEFORE}{_ANY_SIGN} in (?: {_ANY_SIGN}?n{_ANY_SIGN}?e{_ANY_SIGN}?n    # Lehrer/inne/n
                                  | n{_ANY_SIGN}[en] | n\(en?\)n? ))           # Ärzt*inn*e
  | (?i:{_BEFORE}{_OPEN}(?:{_MASCULINE}?{_SIGN})? in(?:n(?:en?)?)?{_CLOSE}     # Lehrer(inne)n
        (?:n?en|e\(n\)|[en])? )
  | inn?{_GAP}n?en                                                             # Lehrerin_nen
  | (?<=[a-zäöüß])(?:Inn(?:e[nN]|\(e\)n|{_SIGN}en)|INNEN) | (?<=[A-Z])iNNEN
  | (?i:[!¡ï]nnen) | (?i:[.!]innen|{_DASH}innen)(?![a-zäöüß])
"""
_ENDS_WORD = rf"""
    (?: (?i:{_BEFORE}{_ANY_SIGN}ins?) | [!¡ï]n | (?<=[a-zäöüß])I[nN]           # Ärzt_in
      | (?<=[a-zäöüß])(?:(?:{_GAP}|{_SLASH}){_ADJECTIVAL}){{1,2}}              # Angestellte*r
      | (?<=[a-zäöüß]e)[MNR]                                                   # AngestellteR
    )(?!\w)
  | (?<=[a-zäöüß])\({_DASH}?(?:e[mnrs]?|[mnr])\)                               # Angestellte(r)
"""

INCLUSIVE_FORM = re.compile(
    rf"""(?<![\w-])(?!(?i:au(?:ß|ss)en)\W)
    (?P<stem>-?(?:\w+-|{_ALPHANUMERIC}+{_GAP}(?=innen\w))*{_ALPHANUMERIC}+?[^\W\d_])
    (?P<ending>(?:{_MAY_START_COMPOUND})(?P<compound>[\w-]*)|{_ENDS_WORD})""",
    re.VERBOSE,
)
"""Matches a `stem` and its `ending`, with the rest of a `compound` such as *Lehrer:innenzimmer*."""

_SIGNS = {
    GenderSign.STAR: re.compile(f"[{_STARS}]"),
    GenderSign.COLON: re.compile(f"[{_COLONS}]"),
    GenderSign.UNDERSCORE: re.compile(f"[{_UNDERSCORES}]"),
    GenderSign.CAPITAL_I: re.compile("^(?:[IMNR]|iN)"),
    GenderSign.SLASH: re.compile(f"[{_SLASHES}]"),
    GenderSign.BRACKETS: re.compile(_OPEN),
}


def gender_sign(form: str) -> GenderSign | None:
    """Return the sign in the token `form`, or None if the token has no inclusive ending.

    This goes by spelling alone, so *LinkedIn* has a sign too. `FormIndex.read` tells whether the
    token is the inclusive form of a role noun.
    """
    if not (inclusive := INCLUSIVE_FORM.fullmatch(form)):
        return None
    ending = inclusive["ending"].removesuffix(inclusive["compound"] or "")
    found = (sign for sign, pattern in _SIGNS.items() if pattern.search(ending))
    return next(found, GenderSign.OTHER_SIGN)
