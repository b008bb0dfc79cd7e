"""What a person can say about a file that does not say it itself.

Messages name a hint as the commands do, `--unit`, in words that also fit a field of the page.
"""

from dataclasses import dataclass, fields
from functools import cache
from zoneinfo import available_timezones

from ...common.errors import LeewayError, quoted
from ..options import Options, choice, option


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


def _zone(name: str) -> str:
    for zone in time_zones():
        if zone.casefold() == name.casefold().replace(" ", "_"):
            return zone
    raise LeewayError(f"{quoted(name)} is not a name such as Europe/Paris")


@dataclass(frozen=True)
class Hints(Options):
    """An empty hint leaves it to the file."""

    prefix = "--"

    channel: str = option(
        "", str, "The column to read. 'A + B' adds two up; with 'all', each is one home."
    )
    unit: str = option("", str, "The unit of the values, such as kWh, Wh, W, m3 or %.")
    kind: str = choice(
        *("", "amount", "counter", "rate"),
        help="What a value is: the amount used in its interval, a running counter, "
        "or a rate such as power or temperature.",
    )
    step: str = option("", str, "The time from one reading to the next, such as 15min or 0.02s.")
    stamp: str = choice(
        "", "start", "end", help="Whether a time marks the start or the end of its interval."
    )
    timezone: str = option("", _zone, "The home's time zone, such as Europe/Paris.")
    dates: str = choice("", "day-first", "month-first", help="How to read 01/02/2024.")
    decimal: str = choice("", "point", "comma", help="The decimal mark in a number such as 1,234.")
    gaps: str = choice("", "keep", "zero", help="Whether a time without a row is unknown or zero.")
    duplicates: str = choice("", "last", "sum", help="Which of several values for one time counts.")
    time: str = option("", str, "The column of times, or 'Date + Time' if they are in two.")
    home: str = option("", str, "The column that tells homes apart, or 'none'.")
    table: str = option("", str, "Which sheet to read, or which of the tables side by side.")

    @classmethod
    def choices(cls, name: str) -> list[str]:
        """The words that a hint takes, if they are the same for every file."""
        return next(list(hint.metadata["choices"]) for hint in fields(cls) if hint.name == name)

    def given(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value}
