"""Who a mention is about. Most named uses of *Bundeskanzlerin* are one woman."""

import unicodedata


def person(referent: str, evidence: str, shard: int, document: int) -> str:
    """A key that the mentions of one person share: the surname, or else the document."""
    if referent:
        # Erdoğan, Erdogan and Erdogans are one man.
        letters = unicodedata.normalize("NFD", referent.lower())
        return "".join(filter(str.isalpha, letters)).removesuffix("s")
    # "Frau Präsidentin" in a thousand speeches is a few women, so these count as one.
    return "addressee" if evidence == "address" else f"{shard}/{document}"
