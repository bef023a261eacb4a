"""One label a mention from several people's, and how far they and the rules agree."""

from collections import Counter

import numpy as np
import pandas as pd

from genuslab.annotation.attaching import ATTACHED
from genuslab.annotation.judgement import NO_PERSON
from genuslab.annotation.labels import CHOICES
from genuslab.mentions import classes
from genuslab.mentions.parsing import HOMOGRAPH, person

NO_MAJORITY = "no majority"

_ANSWERS = ["class", "number", "referent"]


def majority(values: pd.Series) -> str:
    """Return the answer that over half of those who answered gave, or the empty string."""
    given = [value for value in values if value]
    return next((v for v, n in Counter(given).most_common(1) if 2 * n > len(given)), "")


def votes(labels: pd.DataFrame) -> pd.DataFrame:
    """Keep one attached label for each annotator and mention, however many sheets repeat it."""
    return labels[labels["mention"] >= 0].drop_duplicates(["mention", "annotator"])


def people_labelled(labels: pd.DataFrame, parsed: pd.DataFrame) -> pd.DataFrame:
    """Return the mentions as people labelled them. What they left open comes from the parse."""
    said = votes(labels).groupby("mention")[_ANSWERS].agg(majority)
    said = said.reindex(parsed.index).astype(str)
    table = parsed.assign(rule_class=parsed["class"], labelled_by=classes.PEOPLE)
    table["class"] = said["class"].replace({"": classes.UNDECIDED, NO_PERSON: HOMOGRAPH})
    table["evidence"] = np.where(said["class"] == "", NO_MAJORITY, classes.PEOPLE)
    for column in ("number", "referent"):
        table[column] = said[column].where(said[column] != "", parsed[column])
    feminine = table["class"] == classes.SPECIFIC_FEMININE
    compared = table["class"].isin(classes.COMPARED)
    table["gender"] = table["gender"].mask(compared, "masculine").mask(feminine, "feminine")
    # A surname beside a generic was the rules' mistake.
    table["referent"] = table["referent"].where(table["class"].isin(classes.ANCHORS), "")
    columns = table["referent"], parsed["evidence"], table["shard"], table["document"]
    return table.assign(person=list(map(person, *columns)))


def label_tables(labels: pd.DataFrame, mentions: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Build the tables about people's labels. `mentions` is the result of `people_labelled`."""
    numberless = mentions.index[
        mentions["class"].isin(classes.COMPARED) & (mentions["number"] == "")
    ]
    status = labels["status"].mask(labels["mention"].isin(numberless), "its number is unknown")
    labels = labels.assign(
        status=status, used=(labels["mention"] >= 0) & ~labels["mention"].isin(numberless)
    )
    cast = votes(labels)
    said = cast[_ANSWERS].replace("", np.nan).groupby(cast["mention"]).transform("nunique")
    differing = cast[(said > 1).any(axis=1)]
    context = mentions[["doc_id", "sentence", "start", "end", "form"]]
    decided = mentions[mentions["evidence"] != NO_MAJORITY]
    by_annotator = labels.groupby("annotator")["used"].agg(labels="size", used="sum")
    return {
        "annotators": by_annotator.astype("int64").reset_index(),
        "label_problems": labels.loc[
            labels["status"] != ATTACHED, ["file", "line", "form", "class", "used", "status"]
        ],
        "agreement": _agreement(cast),
        "disagreements": differing[["mention", "annotator", *_ANSWERS, "file", "line"]]
        .join(context, on="mention")
        .sort_values(["mention", "annotator"]),
        "rule_scores": _rule_scores(decided),
        "confusion": _confusion(cast, decided),
    }


def _confusion(cast: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """Count the people's classes against the rules', and each annotator's against each other's."""
    pairs = cast.merge(cast, on="mention", suffixes=("", "_2")).query("annotator < annotator_2")
    judged = decided[["class", "rule_class"]].replace(HOMOGRAPH, NO_PERSON).to_numpy()
    counts = Counter((classes.PEOPLE, classes.RULES, *each) for each in judged)
    counts.update(map(tuple, pairs[["annotator", "annotator_2", "class", "class_2"]].to_numpy()))
    rows = [
        [*judges, class_, *(counts[*judges, class_, other] for other in CHOICES)]
        for judges in dict.fromkeys(key[:2] for key in counts)
        for class_ in CHOICES
    ]
    table = pd.DataFrame(rows, columns=["first", "second", "class", *map(str, CHOICES)])
    return table[table[CHOICES].any(axis=1)]


def _agreement(cast: pd.DataFrame) -> pd.DataFrame:
    """Feminines are easy, so the choice between the two masculines gets a row of its own."""
    masculine = cast["class"].isin([classes.GENERIC_MASCULINE, classes.SPECIFIC_MASCULINE])
    rows = []
    for scope, own in {
        "all classes": cast,
        "generic or specific masculine": cast[masculine],
    }.items():
        counts = pd.crosstab(own["mention"], own["class"]).to_numpy()
        counts = counts[counts.sum(axis=1) > 1]
        row = {"scope": scope, "mentions": len(counts), "note": ""}
        if not len(counts):
            row["note"] = "no mention has two annotators"
        elif np.count_nonzero(counts.sum(axis=0)) < 2:
            row["note"] = "only one class was used"
        else:
            row |= {"alpha": krippendorff_alpha(counts)}
        rows.append(row)
    return pd.DataFrame(rows, columns=["scope", "alpha", "mentions", "note"])


def krippendorff_alpha(counts: np.ndarray) -> float:
    """Compute nominal alpha from `counts` of items by classes, with two or more labels an item."""
    labels, totals = counts.sum(axis=1), counts.sum(axis=0)
    observed = ((labels**2 - (counts**2).sum(axis=1)) / (labels - 1)).sum()
    expected = (totals.sum() ** 2 - (totals**2).sum()) / (totals.sum() - 1)
    return float(1 - observed / expected)


def _rule_scores(mentions: pd.DataFrame) -> pd.DataFrame:
    abstained = mentions["rule_class"] == classes.UNDECIDED
    right = (mentions["rule_class"] == mentions["class"]) & ~abstained
    scored = mentions.assign(right=right, wrong=~right & ~abstained, abstained=abstained)
    groups = scored.replace({"class": {HOMOGRAPH: NO_PERSON}}).groupby(["class", "number"])
    counts = groups[["right", "wrong", "abstained"]].sum().astype("int64")
    return groups.size().to_frame("mentions").join(counts).reset_index()
