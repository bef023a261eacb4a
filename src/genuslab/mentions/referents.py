"""Who a mention is about. Most named uses of *Bundeskanzlerin* are one woman."""

import unicodedata

import pandas as pd

from genuslab.mentions.classes import ANCHORS, RULES, SPECIFIC_MASCULINE


def person(referent: str, evidence: str, shard: int, document: int) -> str:
    """A key that the mentions of one person share: the surname, or else the document."""
    if referent:
        # Erdoğan, Erdogan and Erdogans are one man.
        letters = unicodedata.normalize("NFD", referent.lower())
        return "".join(filter(str.isalpha, letters)).removesuffix("s")
    # "Frau Präsidentin" in a thousand speeches is a few women, so these count as one.
    return "addressee" if evidence == "address" else f"{shard}/{document}"


def men_among_named(labelled: pd.DataFrame) -> pd.Series:
    """By noun, the proportion of men among the people whom it names.

    The two genders are parsed up to different points of one random order. Only the part that
    both have reached counts, or the rarer gender would be counted more fully.
    """
    labelled = labelled[labelled["labelled_by"] == RULES]
    singulars = labelled[(labelled["gender"] == "masculine") | (labelled["number"] == "singular")]
    reached = singulars[singulars["gender"] != ""].groupby(["noun", "gender"])["key"].max()
    limits = reached.groupby("noun").min()
    named = singulars[singulars["class"].isin(ANCHORS) & (singulars["referent"] != "")]
    named = named[named["key"].to_numpy() <= limits[named["noun"]].to_numpy()]
    people = named.drop_duplicates(["noun", "class", "person"])
    return (people["class"] == SPECIFIC_MASCULINE).groupby(people["noun"]).mean()
