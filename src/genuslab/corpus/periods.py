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
