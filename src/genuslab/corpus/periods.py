"""Spans of years."""

from typing import NamedTuple, Self


class Period(NamedTuple):
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(*map(int, name.split("-")))


def pair_folder(earlier: str, later: str) -> str:
    """For the models that are trained after shuffling documents between two periods."""
    return f"{earlier}_with_{later}"
