"""From the counts to the study's tables."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from genuslab.stats.corrections import ALPHA
from genuslab.studies.forms.counting import NOUN, YEAR, Counts
from genuslab.studies.forms.differences import differences, trends
from genuslab.studies.forms.shares import shares
from genuslab.studies.forms.words import (
    FEMININE,
    GENDER_FAIR,
    KINDS,
    PLURAL,
    SINGULAR,
    TOTALS,
    mostly_other_things,
)

FEWEST_PLURALS = 30
MOST_NAMED = 8

MAIN_OUTCOME = (PLURAL, GENDER_FAIR)
OUTCOMES = [MAIN_OUTCOME, *((PLURAL, kind) for kind in KINDS), (SINGULAR, FEMININE)]


def form_tables(counts: Counts, variables: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Return all tables of the study, for the whole corpus and for each variable."""
    rows, alone = counts.rows(), [[], *([name] for name in variables)]
    crossed = [[name, YEAR] for name in variables if YEAR in variables and name != YEAR]
    totals = [
        _by(counts, _as_total(rows, total), alone + crossed).query("form == @total")
        for total in TOTALS
    ]
    nouns = shares(counts, _as_total(rows[rows["number"] == PLURAL], GENDER_FAIR), [NOUN])
    nouns = nouns[(nouns["form"] == GENDER_FAIR) & (nouns["references"] >= FEWEST_PLURALS)]
    nouns = nouns[~nouns[0].map(mostly_other_things).astype(bool)].rename(columns={0: NOUN})
    nouns = nouns.sort_values(["share", "references"], ascending=False, kind="stable")
    tables = {
        "forms": _by(counts, rows, alone).drop(columns=YEAR),
        "form_addresses": _by(counts, counts.rows(address=True), alone).drop(columns=YEAR),
        "form_totals": _stack(totals).drop(columns="feminine_first"),
        "form_nouns": nouns[[NOUN, "count", "share", "low", "high", "references", "clusters"]],
    }
    if crossed:
        tables["forms_by_year"] = _by(counts, rows, crossed)
    return tables | comparisons(counts, variables, OUTCOMES)


def comparisons(
    counts: Counts, variables: Sequence[str], outcomes: Sequence[tuple[str, str]]
) -> dict[str, pd.DataFrame]:
    """Return `form_differences` and `form_trends`, as far as the variables allow them."""
    found: dict[str, list[pd.DataFrame]] = {"form_differences": [], "form_trends": []}
    for number, form in outcomes:
        rows, forms = counts.rows().query("number == @number"), TOTALS.get(form, [form])
        for name in variables:
            own = {}
            if name not in (NOUN, YEAR):
                own["form_differences"] = differences(counts, rows, name, forms)
            if YEAR in variables:
                own["form_trends"] = trends(counts, rows, None if name == YEAR else name, forms)
            for kind, table in own.items():
                table.insert(0, "variable", "" if name == YEAR else name)
                table.insert(2, "number", number)
                table.insert(3, "form", form)
                found[kind].append(table)
    return {kind: _stack(tables) for kind, tables in found.items() if tables}


def _as_total(rows: pd.DataFrame, total: str) -> pd.DataFrame:
    """Give the forms of a total its name, and all others none."""
    forms = pd.Categorical.from_codes(rows["form"].isin(TOTALS[total]).astype("int8"), ["", total])
    return rows.assign(form=forms)


def _by(counts: Counts, rows: pd.DataFrame, groupings: list[list[str]]) -> pd.DataFrame:
    """Put the shares for several groupings below each other. A second variable is the year."""
    tables = []
    for by in groupings:
        table = shares(counts, rows, by)
        head = {"variable": by[0] if by else "", "value": table.get(0, ""), YEAR: table.get(1, "")}
        rest = table.drop(columns=range(len(by)))
        tables.append(pd.DataFrame(head, table.index, dtype="str").join(rest))
    return _stack(tables)


def _stack(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([each for each in tables if len(each)] or tables[:1], ignore_index=True)


def verdicts(tables: Mapping[str, pd.DataFrame]) -> Iterator[str]:
    """Say in a sentence for each variable what its tests of gender-fair plurals show."""
    for kind in ("form_differences", "form_trends"):
        if kind not in tables:
            continue
        main = tables[kind].query("number == @PLURAL and form == @GENDER_FAIR")
        for variable, rows in main.groupby("variable"):
            clear = rows[rows["p_holm"] < ALPHA].sort_values("estimate", ascending=False)
            clear = clear.iloc[[0, -1]] if len(clear) > MOST_NAMED else clear
            sizes = ", ".join(
                f"{value} {100 * estimate:+.1f}".strip()
                for value, estimate in zip(clear["value"], clear["estimate"], strict=True)
            )
            yield _verdict(kind == "form_trends", variable, rows, sizes)


def _verdict(trend: bool, variable: str, rows: pd.DataFrame, sizes: str) -> str:
    by = f"by {variable}" if not trend else f"over time{variable and ' within a ' + variable}"
    if rows["p"].isna().all():
        return f"Whether gender-fair plurals differ {by} cannot be told: {rows['note'].iloc[0]}."
    if not sizes:
        return f"Within nouns, no difference {by} is shown in gender-fair plurals."
    unit = "a year" if trend else "against all others"
    return f"Within nouns, gender-fair plurals differ {by} (percentage points {unit}: {sizes})."
