"""The mentions that the studies compare: capped, counted by people, and with matched anchors.

The sample serves two comparisons. Its columns `matched` and `unmatched` hold a mention's rank
within its noun, number and class, and are empty where that comparison leaves it out.
"""

import pandas as pd

from genuslab.config.mentions import Mentions
from genuslab.mentions import classes
from genuslab.mentions.finding import SUBCORPUS, in_turns

SELECTIONS = ["matched", "unmatched"]
CELL = ["noun", "number", "class"]
BY = "by "
"""A variable of `modern.group_by` is a column of the sample, with this before its name."""

# With fewer pairs within genres, a noun and number also takes pairs across them.
ENOUGH_PAIRS_WITHIN_GENRE = 20


def draw_sample(
    labelled: pd.DataFrame, settings: Mentions, people_only: bool = False
) -> pd.DataFrame:
    """People's labels come first, and the others by their hash. Subcorpora take turns."""
    mentions = labelled[labelled["class"].isin(classes.COMPARED) & (labelled["number"] != "")]
    if people_only:
        mentions = mentions[mentions["labelled_by"] == classes.PEOPLE]
    mentions = _spread(mentions.sort_values(["labelled_by", "key"]))
    mentions = mentions.assign(people=_count_people(mentions)).reset_index(drop=True)
    repeats = mentions.groupby([*CELL, "person"]).cumcount()
    mentions = mentions[
        ~mentions["class"].isin(classes.ANCHORS) | (repeats < settings.max_per_referent)
    ]
    # Again, or the subcorpus with the most repeats would fall behind.
    mentions = _spread(mentions).set_axis(mentions.index)
    generic = ~mentions["class"].isin(classes.ANCHORS)

    matched = unmatched = mentions.groupby(CELL).cumcount()
    if not people_only:
        matched = pd.concat([unmatched[generic], _match_anchors(mentions)])
    men = men_among_named(labelled).reindex(mentions["noun"]).to_numpy(float)
    sample = mentions.assign(matched=matched, unmatched=unmatched, men_among_named=men)
    return _ranked_below(
        sample.astype(dict.fromkeys(SELECTIONS, "Int64")), settings.max_per_class, settings
    )


def _spread(mentions: pd.DataFrame) -> pd.DataFrame:
    return in_turns(mentions, [*CELL, "labelled_by"]).sort_values("labelled_by", kind="stable")


def within_groups(sample: pd.DataFrame, column: str, settings: Mentions) -> pd.DataFrame:
    """Match the anchors and apply the minimums in each group, where `noun` reads as Lehrer SPD."""
    own = sample[sample[column] != ""].drop(columns=SUBCORPUS)
    own = own.assign(noun=own["noun"] + " " + own[column])
    if (own["labelled_by"] == classes.RULES).any():
        matched = selected(own, "matched")
        generics = matched.loc[~matched["class"].isin(classes.ANCHORS), "matched"]
        own["matched"] = pd.concat([generics, _match_anchors(matched)]).astype("Int64")
    return _ranked_below(own.assign(people=_count_people(own)), 2**62, settings)


def _count_people(mentions: pd.DataFrame) -> pd.Series:
    """For each mention, how many people its class is known to have.

    Only a name shows the rules that two singulars are different people. Plurals go by document,
    and so do people's labels without a referent.
    """
    known = (mentions["referent"] != "") | (mentions["number"] == "plural")
    known |= mentions["labelled_by"] == classes.PEOPLE
    people = mentions["person"].where(known)
    return people.groupby([mentions[column] for column in CELL]).transform("nunique")


def _match_anchors(mentions: pd.DataFrame) -> pd.Series:
    """Ranks for as many men as women in each noun, number and kind of evidence."""
    # People pick men by no particular sign, so any woman is a match for one of theirs.
    by_people = mentions["labelled_by"] == classes.PEOPLE
    free = _pairs(
        mentions[by_people | (mentions["class"] == classes.SPECIFIC_FEMININE)], ["noun", "number"]
    )
    anchors = mentions[
        mentions["class"].isin(classes.ANCHORS)
        & mentions["evidence"].isin(classes.MATCHED_EVIDENCE)
        & ~mentions.index.isin(free["woman"])
    ]
    within = _pairs(anchors, ["noun", "number", "evidence", "genre"])
    taken = pd.concat([within["man"], within["woman"]])
    across = _pairs(anchors.drop(index=taken), ["noun", "number", "evidence"])
    pairs = pd.concat(
        [free.assign(across=False), within.assign(across=False), across.assign(across=True)],
        ignore_index=True,
    )
    groups = pairs.groupby(["noun", "number"])["across"]
    few = groups.transform("size") - groups.transform("sum") < ENOUGH_PAIRS_WITHIN_GENRE
    pairs = pairs[few | ~pairs["across"]].sort_values(["across", "man"])
    if SUBCORPUS in mentions:
        men, women = (mentions.loc[pairs[side]].set_axis(pairs.index) for side in ("man", "woman"))
        # A pair from two subcorpora may serve no group, so it comes last.
        order = pairs.assign(by=men["labelled_by"], mixed=men[SUBCORPUS] != women[SUBCORPUS])
        tiers = ["by", "across", "mixed"]
        order = in_turns(order.join(men[SUBCORPUS]), ["noun", "number", *tiers])
        pairs = order.sort_values(tiers, kind="stable")
    rank = pairs.groupby(["noun", "number"]).cumcount().to_numpy()
    return pd.concat([pd.Series(rank, index=pairs[side]) for side in ("man", "woman")])


def _pairs(anchors: pd.DataFrame, stratum: list[str]) -> pd.DataFrame:
    """The nth man of a stratum goes with its nth woman, if it has one."""
    if SUBCORPUS in anchors and SUBCORPUS not in stratum:
        together = _pairs(anchors, [*stratum, SUBCORPUS]).drop(columns=SUBCORPUS)
        rest = anchors.drop(index=[*together["man"], *together["woman"]], columns=SUBCORPUS)
        return pd.concat([together, _pairs(rest, stratum)])
    numbered = anchors.assign(nth=anchors.groupby([*stratum, "class"]).cumcount())
    men, women = (
        numbered.loc[numbered["class"] == anchor, [*stratum, "nth"]].reset_index(names=side)
        for anchor, side in zip(classes.ANCHORS, ("man", "woman"), strict=True)
    )
    return men.merge(women, on=[*stratum, "nth"])


def _ranked_below(sample: pd.DataFrame, cap: int, settings: Mentions) -> pd.DataFrame:
    """Cap each class, then leave out what no comparison can use."""
    sample = sample.copy()
    for selection in SELECTIONS:
        chosen = sample[(sample[selection] < cap).fillna(False)]
        generic = ~chosen["class"].isin(classes.ANCHORS)
        # Few unmatched feminines have a name, so there the names outside the sample count too.
        people = _count_people(chosen) if selection == "matched" else chosen["people"]
        enough = chosen.groupby(CELL)["key"].transform("size") >= settings.min_per_class
        enough &= generic | (people >= settings.min_referents)
        if selection == "matched":
            # Matched anchors stand and fall together.
            both = (enough | generic).groupby([chosen["noun"], chosen["number"]]).transform("all")
            enough &= generic | both
        chosen = chosen[enough]
        chosen = chosen[chosen.groupby(["noun", "number"])["class"].transform("nunique") > 1]
        sample[selection] = chosen[selection]
    return sample.dropna(subset=SELECTIONS, how="all")


def thin_sample(sample: pd.DataFrame, most: int, settings: Mentions) -> pd.DataFrame:
    """At most so many mentions.

    Anchors with no generics to compare go first. Then every class gets a lower cap. The unmatched
    check's is about half as high, and a noun that lacks a class gives way before any other. Only
    then are the rarest nouns left out.
    """
    generic = sample["class"] == classes.GENERIC_MASCULINE
    if len(sample) > most and generic.any():
        sample = sample[generic.groupby([sample["noun"], sample["number"]]).transform("any")]
    if len(sample) <= most:
        return sample
    lacking = ~_has_published_classes(sample)
    surplus = (sample["unmatched"] - settings.min_per_class + 1).clip(lower=0)
    delay = surplus * lacking.map({True: len(sample), False: 1})
    sample = sample.assign(unmatched=sample["unmatched"] + delay)
    first_rank = sample[SELECTIONS].min(axis=1).sort_values()
    cap = max(int(first_rank.iloc[most]), settings.min_per_class)
    thinned = _ranked_below(sample, cap, settings)
    by_size = sample["noun"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    total = thinned["noun"].value_counts().reindex(by_size.index, fill_value=0).cumsum()
    return thinned[thinned["noun"].isin(total.index[total <= most])]


def selected(sample: pd.DataFrame, selection: str) -> pd.DataFrame:
    return sample[sample[selection].notna()]


def complete(mentions: pd.DataFrame) -> pd.DataFrame:
    """Keep the nouns and numbers that have generics, men and women."""
    return mentions[_has_published_classes(mentions)]


def _has_published_classes(mentions: pd.DataFrame) -> pd.Series:
    needed = mentions["class"].where(mentions["class"].isin(classes.PUBLISHED_CLASSES))
    present = needed.groupby([mentions["noun"], mentions["number"]]).transform("nunique")
    return present == len(classes.PUBLISHED_CLASSES)


def men_among_named(labelled: pd.DataFrame) -> pd.Series:
    """By noun, the proportion of men among the people whom it names.

    The two genders are parsed up to different points of one random order. Only the part that
    both have reached counts, or the rarer gender would be counted more fully.
    """
    labelled = labelled[labelled["labelled_by"] == classes.RULES]
    singulars = labelled[(labelled["gender"] == "masculine") | (labelled["number"] == "singular")]
    genders = singulars[singulars["gender"] != ""].groupby(["noun", "gender"])
    reached = genders["reached" if "reached" in labelled else "key"].max()
    limits = reached.groupby("noun").min()
    named = singulars[singulars["class"].isin(classes.ANCHORS) & (singulars["referent"] != "")]
    named = named[named["key"].to_numpy() <= limits[named["noun"]].to_numpy()]
    people = named.drop_duplicates(["noun", "class", "person"])
    return (people["class"] == classes.SPECIFIC_MASCULINE).groupby(people["noun"]).mean()
