"""Read a table's rows into channels, by a layout that names its columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

import numpy as np
import pandas as pd

from ....common.errors import LeewayError, quoted
from ....common.numbers import decimal_marks
from ....common.words import slug
from ...readings import DAY, Floats
from ..cells import MARKS, each, number_in, numbers, refuse
from ..channels import METER, Channel, check_count
from ..headings import mentions
from ..layout import Layout
from ..times import clock, duration, moments, period, shape
from ..units import UNITS, VOLUMES, Unit, is_unit, unit_in
from .columns import Column, having, rows_with_readings
from .finding import Table
from .stamps import stamps

DOTTED_DATE = re.compile(r"\d\.\d\d?\.\d\d")


@dataclass(frozen=True, eq=False)
class Body:
    """The rows of a table that hold readings."""

    table: Table
    whole_columns: Sequence[Column]  # with titles, totals and empty rows too
    time: Sequence[str]

    @cached_property
    def keep(self) -> np.ndarray:
        by_name = {column.name: column for column in self.whole_columns}
        return rows_with_readings(self.whole_columns, [by_name[name] for name in self.time])

    @cached_property
    def columns(self) -> list[Column]:
        return [replace(column, cells=column.cells[self.keep]) for column in self.whole_columns]

    def named(self, names: Sequence[str]) -> list[Column]:
        return [column for name in names for column in self.columns if column.name == name]

    def homes(self, layout: Layout) -> pd.Series:
        """Each row's home, followed by its meters."""
        homes = self.joined(self.named(layout.home))
        for column in self.named(layout.meter):
            homes = homes + each(self.joined([column]), lambda meter: METER + meter, object)
        return homes

    def joined(self, columns: Sequence[Column]) -> pd.Series:
        """Each row's cells in these columns, as one text."""
        parts = [each(column.cells, lambda cell: cell.strip("=\"'"), object) for column in columns]
        text = reduce(lambda left, right: left + " " + right, parts) if parts else ""
        return pd.Series(text, self.columns[0].cells.index, object)

    @cached_property
    def decimal(self) -> str:
        """The decimal mark that the first rows of all value columns agree on, if any."""
        cells = [one for column in having(self.columns, "value") for one in column.cells[:200]]
        marks = decimal_marks(match[1] for cell in cells if (match := number_in(cell.strip())))
        has_commas = any("," in cell for cell in cells)
        dates = having(self.columns, "date", "both")
        if has_commas and not marks and dates and DOTTED_DATE.search(dates[0].cells.iloc[0]):
            return "comma"  # where dates are written 31.1.2024, no one sets off thousands by commas
        return next((name for name, mark in MARKS.items() if marks == {mark}), "")

    @cached_property
    def sections(self) -> np.ndarray:
        """For each row, how often the header has been repeated above it."""
        heading = max(self.table.header, key=len)
        cells = self.table.body[self.table.header.index(heading)]
        return (cells.to_numpy() == (heading or None)).cumsum()[self.keep]


def read_rows(body: Body, layout: Layout) -> pd.DataFrame:
    """The columns home, time, offset and duration."""
    if _has_dated_slots(body):
        return pd.DataFrame({"home": body.homes(layout), "time": 0.0, "duration": np.nan})
    return stamps(body.named(layout.time), body.named(layout.end), body.homes(layout), layout)


def read_channels(body: Body, rows: pd.DataFrame, layout: Layout) -> list[Channel]:
    labels = body.named(layout.labels)
    if slots := having(body.columns, "slot"):
        return [
            Channel(
                label or "value",
                _unit(body, slots[0], group, ""),
                partial(_from_slots, slots, rows, group, layout),
                remarks=_remarks(body, group),
            )
            for label, group in _groups(body.joined(labels))
        ]

    channels, times_used = [], Counter[str]()
    values = having(body.columns, "value")
    for column, whole in zip(values, having(body.whole_columns, "value"), strict=True):
        headings = _headings(whole, body.keep)
        for family, group in _groups(body.joined([*labels, replace(column, cells=headings)])):
            unit = _unit(body, column, group, headings.iloc[group[0]])
            for chosen in _sections(body, column, rows, group):
                times_used[family] += 1
                name = f"{family} {times_used[family]}" if times_used[family] > 1 else family
                load = partial(_from_column, body, column, rows, chosen, unit, layout)
                channels.append(Channel(name, unit, load, family, _remarks(body, chosen)))
                check_count(channels)
    return channels


def _has_dated_slots(body: Body) -> bool:
    return any(shape(slot.heading) != "clock" for slot in having(body.columns, "slot")[:1])


def _headings(column: Column, keep: np.ndarray) -> pd.Series:
    """What each reading's column is called: a later row may add a unit, or say "Received"."""

    def heading(cell: str) -> str | None:
        if is_unit(cell) and cell != column.heading:
            return f"{column.heading} ({cell.strip('()[]')})"
        return cell if unit_in(cell) or mentions(cell, "use", "feed_in", "derived") else None

    rest = column.cells[~keep]
    names = pd.Series(each(rest, heading, object), rest.index, object).reindex(column.cells.index)
    return names.ffill().fillna(column.heading)[keep]


def _groups(labels: pd.Series) -> Iterator[tuple[str, np.ndarray]]:
    """Each label, whatever its spelling, with the positions of its rows."""
    for positions in labels.groupby(each(labels, slug, object), sort=False).indices.values():
        yield labels.iloc[positions[0]].strip(), positions


def _sections(
    body: Body, column: Column, rows: pd.DataFrame, group: np.ndarray
) -> list[np.ndarray]:
    """Under a repeated header the table goes on, unless it tells the same times differently."""
    sections = body.sections[group]
    if sections[0] < sections[-1]:
        told = rows.iloc[group].assign(cell=column.cells.iloc[group]).drop_duplicates()
        if told.duplicated(["home", "time"]).mean() > 0.1:
            return np.split(group, 1 + np.flatnonzero(np.diff(sections)))
    return [group]


def _beside(body: Body, column: Column, role: str) -> list[Column]:
    """The column with this role that belongs to a value: one of its own, or else the last."""
    found, values = having(body.columns, role), having(body.columns, "value")
    if len(found) == len(values) and column in values:
        return [found[values.index(column)]]
    return found[-1:]


def _unit(body: Body, column: Column, group: np.ndarray, heading: str) -> Unit:
    """From the heading, from behind the numbers, from a column of units or labels, or a title."""
    found = [unit_in(heading), *map(_unit_behind, column.cells.iloc[group[:20]])]
    for other in _beside(body, column, "unit") + having(body.columns, "label"):
        cells = other.cells.iloc[group].unique()[:20]
        found += map(unit_in, cells)
        if other.role == "unit":  # a currency, or a unit that Leeway does not know
            found += [Unit(cell.strip()[:20]) for cell in cells if mentions(cell, "money")]
    return next(filter(None, found), body.table.title_unit or Unit())


def _unit_behind(cell: str) -> Unit | None:
    match = number_in(cell.strip())
    return UNITS.get(match[2].casefold()) if match and match[2] else None


def _remarks(body: Body, group: np.ndarray) -> str:
    """What the labels and titles say about the rows, such as their fuel."""
    said = [column.cells.iloc[group[0]] for column in having(body.columns, "label")]
    said += [value for name, value in body.table.facts() if mentions(name, "label")]
    for column in having(body.columns, "unit"):
        names = {unit.name for cell in column.cells.unique()[:20] if (unit := unit_in(cell))}
        if "kWh" in names and names.intersection(VOLUMES) and not any(map(_names_fuel, said)):
            said.append("gas")  # only gas is measured both by its volume and by its energy
    return " ".join(said)


def _names_fuel(text: str) -> bool:
    return mentions(text, "gas", "water") or "electr" in text.casefold()


def _from_column(
    body: Body, column: Column, rows: pd.DataFrame, chosen: np.ndarray, unit: Unit, layout: Layout
) -> pd.DataFrame:
    cells = column.cells.iloc[chosen]
    values = numbers(cells, layout.decimal, body.decimal) * _factors(cells, _unit_behind, unit)
    if not unit_in(column.heading):
        for units in _beside(body, column, "unit"):
            values = values * _factors(units.cells.iloc[chosen], unit_in, unit)
    rows = (rows if len(chosen) == len(rows) else rows.iloc[chosen]).assign(value=values)
    for length in _beside(body, column, "length"):
        rows["duration"] = each(length.cells.iloc[chosen], duration)
    return rows


def _factors(cells: pd.Series, unit_of: Callable[[str], Unit | None], unit: Unit) -> Floats:
    """What turns each row's own unit into the channel's, as where 800 Wh follows 1.2 kWh."""

    def factor(cell: str) -> float:
        own = unit_of(cell) or unit
        return own.factor / unit.factor if own.converts_to(unit) else np.nan

    factors = each(cells, factor, float)
    refuse(cells, np.isnan(factors), "has another kind of unit than the other rows")
    return factors


def _from_slots(
    slots: Sequence[Column], rows: pd.DataFrame, chosen: np.ndarray, layout: Layout
) -> pd.DataFrame:
    """A row for each reading, from a table that has a column for each time."""
    rows = rows.iloc[chosen.repeat(len(slots))]
    if shape(slots[0].heading) == "clock":
        times = _times_of_day(slots)
    else:
        headings = pd.Series([slot.heading for slot in slots], [rows.index[0] - 1] * len(slots))
        times, offsets = moments(headings, layout.dates)
        rows = rows.assign(offset=np.tile(offsets, len(chosen)))
    cells = np.column_stack([slot.cells.to_numpy()[chosen] for slot in slots]).ravel()
    values = numbers(pd.Series(cells, rows.index, object), layout.decimal)
    return rows.assign(time=rows.time + np.tile(times, len(chosen)), value=values)


def _times_of_day(slots: Sequence[Column]) -> Floats:
    times = np.array([clock(period(slot.heading)[0])[0] for slot in slots])
    if np.isnan(times).any():
        raise LeewayError(f"{quoted(slots[np.isnan(times).argmax()].name)} is not a time of day")
    if times[-1] == 0 and len(times) > 1 and times[0] <= times[-2]:
        times[-1] = DAY  # a 0:00 after the evening closes the day
    in_order, places = np.unique(times, return_inverse=True)
    names_ends = in_order[0] > 0 and DAY - in_order[-1] <= 60
    return np.append(0, in_order[:-1])[places] if names_ends else times
