"""From the counts to the study's tables."""

from collections.abc import Mapping, Sequence

import pandas as pd

from genuslab.report.wording import decimal, listed
from genuslab.stats.estimates import ALPHA
from genuslab.studies.forms.counting import Counts
from genuslab.studies.forms.differences import differences, trends
from genuslab.studies.forms.shares import shares
from genuslab.studies.forms.variables import NOUN, YEAR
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
MOST_NAMED = 3

MAIN_OUTCOME = (PLURAL, GENDER_FAIR)
OUTCOMES = [MAIN_OUTCOME, *((PLURAL, kind) for kind in KINDS), (SINGULAR, FEMININE)]


def form_tables(counts: Counts, variables: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Return all tables of the study, for the whole corpus and for each variable."""
    rows, alone = counts.rows(), [[], *([name] for name in variables)]
    crossed = [[name, YEAR] for name in variables if YEAR in variables and name != YEAR]
    totals = _stack([_by(counts, _as_total(rows, total), alone + crossed) for total in TOTALS])
    nouns = shares(counts, _as_total(of_number(rows, PLURAL), GENDER_FAIR), [NOUN])
    nouns = nouns[(nouns["form"] == GENDER_FAIR) & (nouns["references"] >= FEWEST_PLURALS)]
    nouns = nouns[~nouns[0].map(mostly_other_things).astype(bool)].rename(columns={0: NOUN})
    nouns = nouns.sort_values(["share", "references"], ascending=False, kind="stable")
    tables = {
        "forms": _by(counts, rows, alone).drop(columns=YEAR),
        "form_addresses": _by(counts, counts.rows(address=True), alone).drop(columns=YEAR),
        "form_totals": totals[totals["form"] != ""].drop(columns="feminine_first"),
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
        rows, forms = of_number(counts.rows(), number), TOTALS.get(form, [form])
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


def of_number(table: pd.DataFrame, number: str) -> pd.DataFrame:
    return table[table["number"] == number]


def _as_total(rows: pd.DataFrame, total: str) -> pd.DataFrame:
    """Give the forms of a total its name, and all others none."""
    forms = pd.Categorical.from_codes(rows["form"].isin(TOTALS[total]).astype("int8"), ["", total])
    return rows.assign(form=forms)


def _by(counts: Counts, rows: pd.DataFrame, groupings: list[list[str]]) -> pd.DataFrame:
    """Put the shares for several groupings below each other. A second variable is the year."""
    tables = []
    for by in groupings:
        table = shares(counts, rows, by)
        table = table[table[1] != ""] if by[1:] else table  # an empty year stands for all years
        head = {"variable": by[0] if by else "", "value": table.get(0, ""), YEAR: table.get(1, "")}
        rest = table.drop(columns=range(len(by)))
        tables.append(pd.DataFrame(head, table.index, dtype="str").join(rest))
    return _stack(tables)


def _stack(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([each for each in tables if len(each)] or tables[:1], ignore_index=True)


def verdicts(tables: Mapping[str, pd.DataFrame]) -> str:
    """Say in one sentence what the tests of gender-fair plurals show. Without tests it is empty."""
    clauses = []
    for kind in filter(tables.__contains__, ["form_differences", "form_trends"]):
        main = of_number(tables[kind], PLURAL)
        for variable, rows in main[main["form"] == GENDER_FAIR].groupby("variable"):
            if kind == "form_differences":
                clauses.append(_difference(variable, rows))
            elif not variable:
                clauses.append(_trend(rows.iloc[0]))
    return (
        f"For the same nouns, the share of gender-fair plurals {listed(clauses)}."
        if clauses
        else ""
    )


def _difference(variable: str, rows: pd.DataFrame) -> str:
    clear = rows[rows["p_holm"] < ALPHA].sort_values("estimate")
    if clear.empty:
        shown = "is not shown to differ" if rows["p"].notna().any() else "cannot be compared"
        return f"{shown} by {variable}"
    sides = {"above": clear[clear["estimate"] > 0][::-1], "below": clear[clear["estimate"] < 0]}
    named = [f"{_named(own['value'])} {side} the rest" for side, own in sides.items() if len(own)]
    return f"differs by {variable} ({'; '.join(named)})"


def _named(groups: pd.Series) -> str:
    """Name the first groups and count the others, so that none seems to be the only one."""
    names, more = list(groups[:MOST_NAMED]), len(groups) - MOST_NAMED
    return listed(names + [f"{more} more"] * (more > 0)) + (" are" if names[1:] else " is")


def _trend(row: pd.Series) -> str:
    if not row["p"] < ALPHA:
        made = pd.notna(row["p"])
        return "shows no clear overall trend" if made else "cannot be followed over time"
    way = "rises" if row["estimate"] > 0 else "falls"
    return f"{way} by {decimal(abs(100 * row['estimate']), 1)} percentage points a year"
