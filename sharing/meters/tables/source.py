"""Work out which column of a table is which."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from ....common.errors import LeewayError, quoted
from ....common.words import listing, slug
from ...readings import DAY
from ..channels import METER, Channel
from ..headings import mentions, says_only
from ..known import KnownExport, matching, recognise
from ..layout import PLUS, Layout, UnclearError
from ..series.events import are_uneven, step_for
from ..times import date_order, needs_order, shape
from ..units import SYMBOLS, unit_in
from .columns import NO_READINGS, Column, describe, having
from .finding import Table, find_tables
from .rows import Body, read_channels, read_rows
from .stamps import OF_DAY, check_is_day_of_use, stated_stamp, time_columns, written_times

COLUMN_PARTS = ("time", "end", "home", "meter", "labels")
TIMES = ("both", "date", "count", *OF_DAY)


class TableFile:
    """A CSV file or a workbook. `work_out` comes first, and keeps what it has parsed."""

    def __init__(self, grids: Mapping[str, pd.DataFrame]) -> None:
        found = [table for name, cells in grids.items() for table in find_tables(cells, name)]
        described = [(table, describe(table)) for table in _joined_sheets(found, grids)]
        self._tables = {
            table.name: (table, columns)
            for table, columns in described
            if having(columns, "value", "slot")
        }
        if not self._tables:
            raise LeewayError(NO_READINGS)

    @property
    def header(self) -> list[str]:
        header = []
        for table, _ in self._tables.values():
            header += [heading for heading in table.header if heading and not shape(heading)]
            header += [SYMBOLS[unit] for unit in [table.title_unit] if unit]
        return header

    def work_out(self, layout: Layout) -> Layout:
        layout = self._settle_table(layout)
        table, columns = self._tables[layout.table]
        known = recognise(table.header)
        layout = _with_columns_found(_with_known(layout, known), columns)
        time, end = time_columns(columns)
        is_time_open = layout.is_open("time")
        layout = layout.settle("it holds times", time=_names(time))
        layout = layout.settle(
            "from the heading", end=_names(end if layout.time == _names(time) else [])
        )
        self._body = body = Body(table, columns, layout.time)
        layout = _settle_times(layout, body, known)
        if is_time_open:
            for date in having(body.named(layout.time), "date"):
                check_is_day_of_use(date, body.columns, layout.dates)
        layout = _settle_owners(layout, body)
        self._rows = read_rows(body, layout)
        labels = _labels(body, self._rows) if layout.is_open("labels") else []
        return layout.settle("they tell the rows of one time apart", labels=_names(labels))

    def channels(self, layout: Layout) -> list[Channel]:
        return read_channels(self._body, self._rows, layout)

    def meter_ids(self, layout: Layout, home: str) -> tuple[str, list[str]]:
        name, *meters = home.split(METER)
        if meters:
            return PLUS.join(layout.meter), meters
        if layout.home and not having(self._body.named(layout.home), "account"):
            return layout.text("home"), [name]
        for heading, value in self._body.table.facts():
            if says_only(heading, "meter", "number"):
                return heading, [value.strip("=\"'")]
        return "", []

    def options(self, layout: Layout) -> dict[str, list[str]]:
        columns = self._body.columns
        pairs = product(having(columns, "date"), having(columns, *OF_DAY))
        times = _names(having(columns, "both", "date", "count"))
        homes = _names(having(columns, "meter", "home", "account", "label", "text"))
        return {
            "time": [PLUS.join(_names(pair)) for pair in pairs] + list(times),
            "home": [*homes, "none"] if homes else [],
            "table": list(self._tables) if len(self._tables) > 1 else [],
        }

    def _settle_table(self, layout: Layout) -> Layout:
        names = list(self._tables)
        if not layout.is_open("table"):
            for name in names:
                if slug(name) == slug(layout.table):
                    return replace(layout, table=name)
        elif len(names) == 1:
            return replace(layout, table=names[0])
        else:
            sizes = {name: _size(*self._tables[name]) for name in names}
            *_, second, first = sorted(names, key=sizes.__getitem__)
            if sizes[first] > 3 * sizes[second]:
                return layout.settle("it has by far the most readings", table=first)
        if len(names) == 1:
            raise LeewayError("--table: the file holds only one table; leave it out")
        tables = listing([quoted(name) for name in names[:8]], "or")
        raise UnclearError(f"the readings could be in {tables}; set --table", "table", names)


def _joined_sheets(tables: list[Table], grids: Mapping[str, pd.DataFrame]) -> list[Table]:
    """Sheets with one header are one table if each goes on at other times, as months do."""
    if len(tables) < 2 or any(table.name not in grids for table in tables):
        return tables
    if len({tuple(table.header) for table in tables}) > 1:
        return tables
    if any(mentions(table.name, "feed_in", "gas", "water", "derived") for table in tables):
        return tables
    bodies = pd.concat(table.body for table in tables)
    # Lines are counted on through the sheets.
    joined = replace(tables[0], body=bodies.set_axis(np.arange(len(bodies)) + bodies.index[0]))
    time = time_columns(describe(joined))[0]
    times = pd.DataFrame({column.name: column.cells for column in time})
    return [joined] if time and times.duplicated().mean() < 0.05 and _one_step(tables) else tables


def _one_step(tables: Sequence[Table]) -> bool:
    """A sheet of days does not go on from a sheet of quarter hours."""
    roles = {tuple(one.role for one in time_columns(describe(table))[0]) for table in tables}
    return len(roles) == 1


def _size(table: Table, columns: Sequence[Column]) -> int:
    """How many readings a table has, if it has times at all."""
    time, slots = time_columns(columns)[0], having(columns, "slot")
    rows = int((time[0].cells != "").sum()) if time else len(table.body) * bool(slots)
    return rows * max(1, len(slots))


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def _with_known(layout: Layout, known: KnownExport) -> Layout:
    parts = {
        part: tuple(value) if part in COLUMN_PARTS else value for part, value in known.parts.items()
    }
    return replace(layout, export=known.name).settle(known.reason, **parts)


def _with_columns_found(layout: Layout, columns: Sequence[Column]) -> Layout:
    """The columns that a person or a known export has named, as this file spells them."""
    for part in COLUMN_PARTS:
        fitting = _names(having(columns, *TIMES) if part in ("time", "end") else columns)
        found = []
        for wanted in getattr(layout, part):
            if names := [wanted] if wanted in fitting else matching([wanted], fitting):
                found.append(names[0])
            elif (part, wanted.casefold()) != ("home", "none") and part != "labels":
                options = listing([quoted(name) for name in fitting[:8]], "or") or "its columns"
                message = f"--{part}: {quoted(wanted)} is not one of {options}"
                raise UnclearError(message, part, fitting)
        layout = replace(layout, **{part: tuple(found[:2])})  # type: ignore[arg-type]
    return layout


def _settle_times(layout: Layout, body: Body, known: KnownExport) -> Layout:
    time, end = body.named(layout.time), body.named(layout.end)
    slots = having(body.columns, "slot")
    if slots:
        layout = layout.settle("from the times in the header", stamp="start")
    elif stated := stated_stamp(time, end):
        layout = layout.settle(stated[1], stamp=stated[0])
    if not layout.is_open("dates"):
        return layout
    if slots and needs_order(slots[0].heading):
        cells = pd.Series(
            [slot.heading for slot in slots], [len(body.table.titles) + 1] * len(slots)
        )
    elif time and any(map(needs_order, time[0].cells.iloc[:: 1 + len(time[0].cells) // 50])):
        # The ends may show whether the starts have the day or the month first.
        written = written_times(time, end)
        cells = pd.concat([part for part in written if shape(part.iloc[0]) != "clock"] or written)
    else:
        return layout
    rows_are_days = bool(slots) and shape(slots[0].heading) == "clock"
    order, reason = date_order(cells, known.dates, rows_are_days)
    return layout.settle(reason, dates=order)


def _settle_owners(layout: Layout, body: Body) -> Layout:
    """An id that leaves every row on its own only numbers the rows."""
    if not layout.is_open("home"):
        return layout.settle(layout.reasons["home"], meter=())
    owners = having(body.columns, "meter", "home", "account")
    owners = [column for column in owners if column.name not in layout.labels]
    has_slots = having(body.columns, "slot")
    while owners and not has_slots and body.joined(owners).is_unique:
        owners.remove(max(owners, key=lambda column: column.cells.nunique()))
    homes, meters = having(owners, "home", "account"), having(owners, "meter")
    return layout.settle("from the heading", home=_names(homes), meter=_names(meters))


def _labels(body: Body, rows: pd.DataFrame) -> list[Column]:
    """The columns that say which channel a row belongs to."""
    times = rows[["home", "time"]]
    varying = [one for one in having(body.columns, "label", "text") if one.cells.nunique() > 1]
    units = [column for column in having(body.columns, "unit") if _has_several_kinds(column)]
    named = having(varying, "label") + units

    def tell_apart(columns: Sequence[Column]) -> bool:
        return times.assign(label=body.joined(columns)).duplicated().mean() < 0.01

    if times.duplicated().mean() > 0.2:
        if named and tell_apart(named):
            return named
        for column in having(varying, "text") + having(body.columns, "unit"):
            if column.cells.nunique() <= len(rows) / 2 + 1 and tell_apart([*named, column]):
                return [*named, column]
        return named

    # Each time has one row. Tariffs that take turns are one channel, but events of several
    # sensors are not, and neither are flows or fuels.
    ordered = np.sort(rows.time)
    if named and are_uneven(ordered) and step_for(ordered) < DAY:
        return named
    return [column for column in varying if _names_flows(column)] + units


def _has_several_kinds(column: Column) -> bool:
    units = filter(None, map(unit_in, column.cells.unique()[:100]))
    return len({(unit.name, unit.kind) for unit in units}) > 1


def _names_flows(column: Column) -> bool:
    labels = column.cells.unique()
    if len(labels) > 20 or (column.role == "text" and not all(map(str.strip, labels))):
        return False  # remarks on single rows
    return any(mentions(label, "feed_in", "derived", "gas", "water") for label in labels)
