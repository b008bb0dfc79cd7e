"""NEM12, the Australian market's format: a row for each day and channel."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from ...common.errors import LeewayError, quoted
from ...common.words import listing
from ..readings import DAY, HOUR
from .cells import numbers
from .channels import Channel
from .layout import Layout, UnclearError
from .times import moments
from .units import Unit, unit_in

MARKET_TIME = 10 * HOUR  # all year, in every state
FLOWS = {"E": "import", "B": "export", "K": "reactive", "Q": "reactive"}


class Day(NamedTuple):
    line: int
    home: str
    date: str
    step: int  # seconds
    factor: float
    values: list[str]


def is_nem12(cells: pd.DataFrame) -> bool:
    if cells.shape[1] > 1 and len(cells) and cells.iloc[0, 1].strip().upper() == "NEM13":
        raise LeewayError("NEM13 holds only a reading for each bill; ask for NEM12 interval data")
    records = " ".join(cell.strip()[:3] for cell in cells[0].head(60) if cell.strip())
    return cells.shape[1] > 8 and "200 300" in records


class Nem12File:
    def __init__(self, cells: pd.DataFrame) -> None:
        self._days = {key: days for key, days in _days_by_channel(cells).items() if days}
        self._names = {key: f"{key[0]} {FLOWS.get(key[0][:1], '')}".strip() for key in self._days}
        self.header = ["NEM12", *self._names.values()]

    def work_out(self, layout: Layout) -> Layout:
        layout = replace(layout, export="NEM12").settle("the format says so", stamp="start")
        # There may be several imports, such as a water heater with a tariff of its own.
        if imports := tuple(name for name in self._names.values() if name.endswith("import")):
            layout = layout.settle("the format marks it as import", channel=imports)
        names = list(self._names.values())
        if names and layout.is_open("channel"):
            held = listing([quoted(name) for name in names[:8]])
            message = (
                f"the file has no channel of what you use, but only {held}; "
                "to share one all the same, set --channel to it"
            )
            raise UnclearError(message, "channel", names)
        return layout

    def channels(self, layout: Layout) -> list[Channel]:
        return [
            Channel(name, key[1], partial(_rows, self._days[key], layout), kind="amount")
            for key, name in self._names.items()
        ]

    def meter_ids(self, layout: Layout, home: str) -> tuple[str, list[str]]:
        return "NMI", [home]

    def options(self, layout: Layout) -> dict[str, list[str]]:
        return {}


def _days_by_channel(cells: pd.DataFrame) -> dict[tuple[str, Unit], list[Day]]:
    found: dict[tuple[str, Unit], list[Day]] = defaultdict(list)
    days: list[Day] = []
    home, step, unit = "", 0, Unit()
    for line, *row in cells.itertuples():
        record, *fields = (cell.strip().removesuffix(".0") for cell in row)
        if record == "200":
            if fields[7].lstrip("0") not in ("1", "5", "10", "15", "30", "60"):
                raise LeewayError(f"line {line}: the interval is not 1 to 60 minutes")
            home, step, unit = fields[0], 60 * int(fields[7]), unit_in(fields[6]) or Unit()
            days = found[fields[3].upper(), replace(unit, factor=1)]
        elif record == "300" and step:
            values, quality = fields[1 : 1 + DAY // step], fields[1 + DAY // step :][:1]
            if not "".join(quality)[:1].isalpha():
                raise LeewayError(f"line {line}: not {DAY // step} values and then their quality")
            values = [""] * len(values) if quality[0].upper() == "N" else values
            days.append(Day(line, home, fields[0], step, unit.factor, values))
        elif record == "400" and days and fields[2].upper() == "N":
            if not all(field.isdecimal() and len(field) < 5 for field in fields[:2]):
                raise LeewayError(f"line {line}: not a range of intervals")
            values, missing = days[-1].values, slice(int(fields[0]) - 1, int(fields[1]))
            values[missing] = [""] * len(values[missing])
    return found


def _rows(days: list[Day], layout: Layout) -> pd.DataFrame:
    latest = {(day.home, day.date): day for day in days}  # a day sent again is a correction
    rows = pd.DataFrame(latest.values()).set_index("line")
    rows = rows.assign(midnight=moments(rows.date, layout.dates)[0]).explode("values")
    return pd.DataFrame(
        {
            "home": rows.home,
            "time": rows.midnight + rows.groupby("line").cumcount() * rows.step,
            "offset": MARKET_TIME,
            "duration": rows.step,
            "value": numbers(rows["values"], layout.decimal) * rows.factor,
        }
    )
