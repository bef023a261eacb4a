"""The seven classes of a mention."""

GENERIC_MASCULINE = "generic_masculine"
SPECIFIC_MASCULINE = "specific_masculine"
SPECIFIC_FEMININE = "specific_feminine"
PAIR = "pair"
INCLUSIVE = "inclusive"
NAME = "name"
UNDECIDED = "undecided"

ANCHORS = [SPECIFIC_MASCULINE, SPECIFIC_FEMININE]
COMPARED = [GENERIC_MASCULINE, *ANCHORS]
CLASSES = [*COMPARED, PAIR, INCLUSIVE, NAME, UNDECIDED]
NUMBERS = ["singular", "plural"]

RULES, PEOPLE = "rules", "people"
"""Who labelled a mention."""

MATCHED_EVIDENCE = ["name", "address", "apposition", "predicate", "contrast", "sex"]
"""Signs of particular men or women. They are looked for in both genders alike."""
NAMELESS_EVIDENCE = ["vocative", "possessive", "narrative"]
"""Weaker signs. They never say who is meant, so people cannot be counted, and are not matched."""
