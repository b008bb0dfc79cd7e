"""A file that has been read, and what Leeway understood it to say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...common.words import count
from ..readings import DAY, HOUR, Readings
from .hints import Hints
from .layout import Layout

Recall = Callable[[list[str]], Hints]  # from a file's header to the hints remembered for it


KINDS = {
    "amount": "the amount used in each interval",
    "counter": "a running counter",
    "power": "mean power, turned into energy",
    "rate": "a level that holds for a time",
}


class Fact(NamedTuple):
    """One thing that was understood, for the person to check."""

    label: str
    value: str
    reason: str = ""


@dataclass(frozen=True)
class Export:
    """One channel of a file, and how it was read."""

    homes: list[Readings]  # in the order of the file
    names: list[str]  # what the file calls each home, if anything. Never for sharing.
    notes: list[str]  # what was chosen or assumed, for the person to check
    layout: Layout = field(default_factory=Layout)
    unit: str = ""  # the one that the file's values are in
    options: dict[str, list[str]] = field(default_factory=dict)  # for hints that name a column
    header: list[str] = field(default_factory=list)  # what files of this export have in common
    hints: Hints = field(default_factory=Hints)  # those given, with those that were remembered

    def understood(self) -> list[Fact]:
        layout, homes, why = self.layout, self.homes, self.layout.reasons.get
        first = min(home.clock[0] for home in homes)
        last = max(home.clock[-1] + home.durations[-1] for home in homes)
        column = f" in “{layout.text('time')}”" if layout.time else ""
        times = f"each time{column} is the {layout.stamp} of its interval"
        facts = [
            Fact("Format", layout.export),
            Fact("Table", layout.table if "table" in layout.reasons else "", why("table", "")),
            Fact("Column", layout.text("channel"), why("channel", "")),
            Fact("Unit", self.unit or "not stated", why("unit", "")),
            Fact("Values", KINDS[layout.kind], why("kind", "")),
            Fact("Times", times if layout.kind in ("amount", "power") else "", why("stamp", "")),
            Fact("Dates", layout.dates.replace("-", " "), why("dates", "")),
        ]
        for part in ("timezone", "decimal", "gaps", "duplicates"):
            facts.append(Fact(part.capitalize(), layout.text(part), why(part, "")))
        facts += [
            Fact("Homes", f"{len(homes):,}" if len(homes) > 1 else "", why("home", "")),
            Fact("Period", f"{_moment(first)} to {_moment(last)}"),
            Fact("Step", _length(homes[0].step), why("step", "")),
            Fact("Total", total_in_words(homes)),
        ]
        return [fact for fact in facts if fact.value]


def total_in_words(homes: Sequence[Readings]) -> str:
    """`12.5 kWh in 96 readings`. Rates have no total, so theirs is the mean."""
    size = sum(map(len, homes))
    total = sum(float(home.values.sum()) for home in homes)
    is_rate = homes[0].kind == "rate"
    figure = f"{total / size if is_rate else total:,.3f}".rstrip("0").removesuffix(".")
    amount = f"{'a mean of ' if is_rate else ''}{figure} {homes[0].unit}".strip()
    return f"{amount} in {count(size, 'reading')}"


def _moment(clock: float) -> str:
    return str(np.datetime64(round(clock), "s"))[:16].replace("T", " ")


def _length(seconds: float) -> str:
    for name, size in (("day", DAY), ("hour", HOUR), ("minute", 60)):
        if seconds >= size:
            return count(round(seconds / size, 1), name)
    return count(round(seconds, 4), "second")
