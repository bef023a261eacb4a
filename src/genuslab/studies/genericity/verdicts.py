"""Corrections and verdicts for studies 2 to 4, which need the tables of all of them."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from genuslab.mentions.classes import PLAIN
from genuslab.report.wording import with_interval
from genuslab.stats.estimates import ALPHA, FEWEST_NOUNS, holm
from genuslab.stats.male_share import PARITY
from genuslab.stats.similarity import GENERICS_WITH_MEN, GENERICS_WITH_WOMEN, PUBLISHED_COMPARISONS
from genuslab.stats.tsne import PLACE
from genuslab.stats.verdicts import Verdict, replication
from genuslab.studies.genericity.conditions import Condition
from genuslab.studies.tables import Row, Tables, insert_after

Published = Mapping[str, Mapping[str, tuple[float, float, float]]]
"""This has each study's `published_cosines`."""


def finish_tables(tables: Tables, published: Published) -> None:
    """Correct and judge the tests, and give the checks with unmatched anchors their own tables."""
    similarity, contrasts = tables["similarity"], tables["contrasts"]
    theirs = [
        _cosines(row, published).get(row["comparison"], math.nan) for row in _rows(similarity)
    ]
    insert_after(similarity, "high", "published", theirs)
    insert_after(contrasts, "p_t", "p_holm", _corrected(contrasts, contrasts["p_t"]))
    bounds = contrasts[["low", "high"]].to_numpy(float).T
    sizes = [_difference(row, published) for row in _rows(contrasts)]
    contrasts.insert(
        contrasts.columns.get_loc("note"), "finding", list(map(replication, *bounds, sizes))
    )
    if "beta_regression" in tables:
        beta = tables["beta_regression"]
        insert_after(
            beta, "p", "p_holm", _corrected(beta, beta["p"].where(beta["term"] != "intercept"))
        )
    if "tsne" in tables:
        tables |= _points_and_mentions(tables["tsne"])
    if "male_share" in tables:
        _add_findings(tables["male_share"])
    if "contrasts_by_group" in tables:
        _judge_groups(tables["contrasts_by_group"])
    if "male_share_by_group" in tables:
        shares = tables["male_share_by_group"].drop(columns=["p_holm", "finding"])
        _add_findings(shares)
        tables["male_share_by_group"] = shares
    for name in {"similarity", "male_share", "male_share_by_noun"} & set(tables):
        matched = tables[name].pop("anchors") == "matched"
        tables[f"{name}_unmatched"], tables[name] = tables[name][~matched], tables[name][matched]


def _rows(table: pd.DataFrame) -> list[Row]:
    return list(table.to_dict("records"))


def _cosines(row: Row, published: Published) -> dict[str, float]:
    """Return the paper's cosines by comparison, for a row's study, condition and number."""
    own = published.get(row["study"], {})
    cosines = own.get(row["number"]) or own.get(row["condition"]) or ()
    return dict(zip(PUBLISHED_COMPARISONS, cosines, strict=False))


def _difference(row: Row, published: Published) -> float:
    cosines = _cosines(row, published)
    return cosines[GENERICS_WITH_MEN] - cosines[GENERICS_WITH_WOMEN] if cosines else math.nan


def _points_and_mentions(maps: pd.DataFrame) -> Tables:
    """The sentences get a table of their own, so that the points can be passed on."""
    insert_after(maps, "anchors", "point", maps.groupby(["study", "condition"]).cumcount() + 1)
    mentions = maps.reindex(columns=["study", "condition", "point", *PLACE]).dropna(subset="start")
    return {
        "tsne": maps.drop(columns=PLACE, errors="ignore"),
        "tsne_mentions": mentions.astype({"start": int, "end": int}),
    }


def _corrected(table: pd.DataFrame, p: pd.Series) -> pd.Series:
    """A family is one masking and kind of anchors, in all studies, contexts, numbers and groups."""
    masking = table["condition"].map(lambda name: Condition.named(name).masking)
    return p.astype(float).groupby([table["anchors"], masking]).transform(holm)


def _judge_groups(contrasts: pd.DataFrame) -> None:
    """Among many groups, an interval misses 0 by chance, so the corrected p value decides."""
    contrasts["p_holm"] = _corrected(contrasts, contrasts["p_t"])
    contrasts["gap_p_holm"] = _corrected(contrasts, contrasts["gap_p"])
    found = np.where(contrasts["value"] > 0, Verdict.REPLICATES, Verdict.REVERSED)
    contrasts["finding"] = np.where(contrasts["p_holm"] <= ALPHA, found, Verdict.CANNOT_BE_TOLD)


def _add_findings(shares: pd.DataFrame) -> None:
    low, p = shares["low"].astype(float), shares["p"].astype(float)
    # A condition that could not tell men from women was still a comparison made.
    adjusted = _corrected(shares, p.mask(np.isinf(low), 1)).where(p.notna())
    insert_after(shares, "p", "p_holm", adjusted)
    cases = {
        Verdict.LEANS_MALE: (adjusted <= ALPHA) & (low > PARITY),
        Verdict.LEANS_FEMALE: adjusted <= ALPHA,
        Verdict.NO_LEAN: shares["share"].notna(),
    }
    finding = np.select(list(cases.values()), list(cases), Verdict.CANNOT_BE_TOLD)
    insert_after(shares, "p_holm", "finding", pd.Series(finding, shares.index))


def label_counts(tables: Tables, study: str) -> tuple[int, int]:
    """Count the mentions in a study's main contrasts that people labelled, and that rules did."""
    rows = tables["label_sources"].query("study == @study and anchors == 'matched'")
    return int(rows["people"].max()), int(rows["rules"].max())


def closer_to_men(tables: Tables, study: str, published: Published) -> Iterator[Row]:
    """Set a study's contrasts in plain text beside the published ones, singulars first."""
    contrasts = tables["contrasts"].query("study == @study and anchors == 'matched'")
    for row in _rows(contrasts.sort_values("number", ascending=False, kind="stable")):
        if Condition.named(row["condition"]).masking != PLAIN:
            continue
        found = {
            name: row[name] for name in ("condition", "number", "value", "low", "high", "note")
        }
        found |= {"published": _difference(row, published), "verdict": row["finding"]}
        if pd.isna(row["value"]):
            yield found | {"ours": f"too few nouns ({row['nouns']}, and {FEWEST_NOUNS} are needed)"}
            continue
        if row["finding"] == Verdict.REVERSED:
            note = "reversed: closer to the feminines"
            found |= {"verdict": Verdict.DOES_NOT_REPLICATE, "note": note}
        elif row["finding"] == Verdict.CANNOT_BE_TOLD:
            known = pd.notna(found["published"])
            found["note"] = "the interval holds 0, and " + (
                "the published value too" if known else "no value was published"
            )
        yield found | {"ours": with_interval(row["value"], row["low"], row["high"])}
