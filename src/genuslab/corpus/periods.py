"""Spans of years."""

from typing import NamedTuple

from genuslab.config.settings import Change


class Period(NamedTuple):
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"


def periods_of(settings: Change) -> list[Period]:
    firsts = range(settings.first_year, settings.last_year + 1, settings.period_years)
    return [
        Period(year, min(year + settings.period_years - 1, settings.last_year)) for year in firsts
    ]
