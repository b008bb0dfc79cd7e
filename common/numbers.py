"""Numbers as people and spreadsheets write them: either decimal mark, and grouped digits."""

import math
import re
from collections.abc import Iterable

from .errors import LeewayError, quoted

# 1,234 and 1.234 are each a thousand in one country and about one in another.
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*+((?!\1)[.,]\d*)?")


def parse_number(text: str, decimal: str | None = None) -> float:
    """A finite number. `decimal` is "." or ",", if the rest of its column shows which is meant."""
    text = text.strip().removeprefix("'").replace("−", "-")
    if decimal is None and EITHER_WAY.fullmatch(text):
        raise LeewayError(f"{quoted(text)} could be thousands or decimals; drop the separator")
    digits = text
    grouped = GROUPED.fullmatch(text)
    if grouped and grouped[1] != decimal:
        digits = text.replace(grouped[1], "")
    has_other_mark = decimal is not None and _other(decimal) in digits
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        number = math.nan
    if has_other_mark or "_" in text or not math.isfinite(number):
        raise LeewayError(f"{quoted(text)} is not a number")
    return number


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """The decimal marks that a column's numbers prove, as 0,5 and 1.234,5 prove the comma.

    The set is empty if no number proves one, and has both if the numbers contradict each other.
    """
    proven = set()
    for number in numbers:
        commas, points = number.count(","), number.count(".")
        if commas and points:
            proven.add("," if number.rfind(",") > number.rfind(".") else ".")
        elif commas + points == 1:
            if not EITHER_WAY.fullmatch(number):
                proven.add("," if commas else ".")
        elif GROUPED.fullmatch(number) and commas + points:
            proven.add("." if commas else ",")
    return proven


def _other(mark: str) -> str:
    return "," if mark == "." else "."
