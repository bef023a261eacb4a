"""Gender-inclusive spellings: *Lehrer\\*innen*, *LehrerInnen*, *Lehrer(innen)* and their like."""

import re

_MARK = r"(?:[*:_·•⁎∗＊'’]|/-?)"
_FEMININE = r"[iI]n(?:nen)?"
_LETTER = r"[^\W\d_]"
_STEM = rf"(?<![\w-])(?P<stem>(?:\w+-)*{_LETTER}+?[a-zäöüß])"

INCLUSIVE = re.compile(
    rf"""{_STEM}(?:
        (?: {_MARK}[iI]nn{_MARK}?e?n       # Lehrer*innen, Kolleg*inn*en
          | \(-?inn\)en                    # Kolleg(inn)en
          | \(-?{_FEMININE}\) | \[-?{_FEMININE}\]
          | Innen | [!ï]nnen
          | -innen(?![a-zäöüß])
        )
        (?P<compound>[\w-]*)               # Lehrer*innenzimmer
      | (?:{_MARK}[iI]n | In)(?!\w)
      | (?:[*:_]|/-?)(?:e[mnrs]?|[mnrs])(?!\w)  # jede*r, Angestellte/-r
      | \((?:e[mnrs]?|r)\)
    )""",
    re.VERBOSE,
)
