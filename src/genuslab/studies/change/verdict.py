"""The verdict on the published finding about Magd. docs/report.md states the rule."""

from dataclasses import dataclass

import pandas as pd

from genuslab.report.wording import listed
from genuslab.stats.verdicts import Verdict
from genuslab.studies.change.neighbours import PUBLISHED_TARGET
from genuslab.studies.tables import Row, Tables


@dataclass(frozen=True)
class _Side:
    """This is one of the two periods for which the study lists neighbours."""

    period: str
    shared: int
    """So many of the published neighbours are among ours."""
    doubts: list[str]


def magd_finding(tables: Tables, neighbours: int, few_tokens: int) -> Row:
    """Set our result for Magd beside the published one."""
    published = tables["published_neighbours"]
    if published.empty:
        return {"verdict": Verdict.CANNOT_BE_TOLD, "note": "Magd is not among the targets"}
    if published["vocabulary"].isna().any() or published["period"].nunique() < 2:
        note = "it needs a vector of Magd for the early 16th century and one for the late 17th"
        return {"verdict": Verdict.CANNOT_BE_TOLD, "note": note}
    target = next(name for name in tables["targets"]["target"] if name.lower() == PUBLISHED_TARGET)
    early, late = sides = [
        _side(tables, target, own, neighbours, few_tokens)
        for _, own in published.groupby("published_period", sort=False)
    ]
    score = tables["change_scores"].query(
        "target == @target and period == @early.period and later_period == @late.period "
        "and measure == 'cosine'"
    )
    stands_out = (score["finding"] == Verdict.STANDS_OUT).any()
    differing = [side for side in sides if not side.shared]
    if not differing:
        verdict = Verdict.REPLICATES if stands_out else Verdict.CANNOT_BE_TOLD
    else:
        verdict = (
            Verdict.CANNOT_BE_TOLD
            if all(side.doubts for side in differing)
            else Verdict.DOES_NOT_REPLICATE
        )
    change = next(iter(score["finding"].dropna()), "is missing")
    notes = [f"its change score {change}"]
    notes += [
        f"in {side.period}, none of the published neighbours is among ours"
        for side in differing
        if not side.doubts
    ]
    doubted = [side for side in differing or sides if side.doubts]
    notes += [f"in {side.period}, {listed(side.doubts)}" for side in doubted]
    return {
        "condition": f"{early.period} to {late.period}",
        "ours": f"shared neighbours: {early.shared} early, {late.shared} late",
        "verdict": verdict,
        "note": "; ".join(notes),
    }


def _side(
    tables: Tables, target: str, published: pd.DataFrame, neighbours: int, few_tokens: int
) -> _Side:
    period, ranks = published["period"].iloc[0], published["rank"].dropna()
    tokens = tables["targets"].set_index(["target", "period"])["tokens"][target, period]
    dominated = tables["neighbours_without_source"].query("target == @target and period == @period")
    rare = len(published) - len(ranks)
    doubts = {
        f"it has only {tokens} tokens": tokens < few_tokens,
        "one source supplies most tokens": len(dominated) > 0,
        f"{rare} of the {len(published)} published neighbours are too rare": rare > len(ranks),
    }
    shared = int((ranks <= neighbours).sum())
    return _Side(period, shared, [doubt for doubt, holds in doubts.items() if holds])
