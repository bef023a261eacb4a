"""How the page and its figures write numbers and lists."""

import math
from collections.abc import Iterable

MOST_DIGITS = 6


def decimal(value: float | None, digits: int = 3) -> str:
    if value is None:
        return ""
    # A bound of 0.0003 must not read as 0.000 beside "replicates".
    if value and not round(value, digits):
        digits = -math.floor(math.log10(abs(value)))
    text = f"{value:.{digits}f}" if digits <= MOST_DIGITS else f"{value:.0e}"
    return (text.replace("inf", "∞") if math.isinf(value) else text).replace("-", "−")


def with_interval(value: float, low: float, high: float, digits: int = 3) -> str:
    return f"{decimal(value, digits)} [{decimal(low, digits)}, {decimal(high, digits)}]"


def percent(value: float | None) -> str:
    return "" if value is None else f"{value:.0%}"


def count(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def p_value(value: float | None) -> str:
    return "< 0.001" if value is not None and value < 0.001 else decimal(value)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final
