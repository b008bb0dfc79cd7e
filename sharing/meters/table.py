"""The reader for any table of times and values."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted
from ...common.tables import MAX_TITLE_ROWS
from ...common.words import slug
from ..readings import DAY
from .cells import each, number_in, numbers, refuse
from .channels import OTHER, USE, Channel
from .events import are_uneven, step_for
from .header import METERS, NO_READINGS, Column, describe, find_table, having, is_unit
from .hints import Hints
from .homes import METER
from .stamps import stamps, time_columns
from .times import clock, duration, period, shape
from .units import UNITS, Unit, unit_in, words

MAX_CHANNELS = 2_000
FLOWS = USE | OTHER
TOTALS = {"total", "totals", "subtotal", "sum", "summe", "gesamt", "totaal", "totale", "somme"}
TOTALS |= {"average", "mean", "min", "max", "account", "number"}
# The few tables that their columns do not explain, by the columns that they are known by.
ENEDIS = {
    ("horodate", "eas_t"): Hints(channel="EAS T", kind="counter", timezone="Europe/Paris"),
    ("horodate", "valeur"): Hints(stamp="end", timezone="Europe/Paris"),
}
HOME_ASSISTANT = {"entity_id", "state", "last_changed"}


def read_table(cells: pd.DataFrame, hints: Hints) -> list[Channel]:
    names, body, title_unit = find_table(cells)
    columns = describe(names, body)
    if not having(columns, "value", "slot"):
        raise LeewayError(NO_READINGS)
    keep = _is_reading(columns)
    parts = _headers_above(names, body)[keep]
    headings = [_headings(column, keep) for column in having(columns, "value")]
    columns = [replace(column, cells=column.cells[keep]) for column in columns]
    for stray in having(columns, "stray"):
        cause = "stands in a column without a name; put quotes around numbers with a comma"
        refuse(stray.cells, _are_numbers(stray.cells), cause)

    known = {slug(column.name) for column in columns}
    holds = known >= HOME_ASSISTANT
    at_end = any(column.is_end for column in time_columns(columns)[0])
    usual = Hints(stamp="end" if at_end else "")
    assumed = next((ENEDIS[it] for it in ENEDIS if known.issuperset(it)), usual)
    rows = stamps(columns, _homes(columns), hints)
    keys = having(columns, "key") if holds else _keys(columns, rows)
    if slots := having(columns, "slot"):
        unit = _unit(slots[0], columns, np.arange(len(rows))) or title_unit or Unit()
        return [
            Channel(key or "value", unit, partial(_melt, slots, rows, chosen, hints), assumed)
            for key, chosen in _groups(keys, len(rows))
        ]

    channels: list[Channel] = []
    for column, heading in zip(having(columns, "value"), headings, strict=True):
        for family, group in _groups([*keys, heading], len(rows)):
            stated = unit_in(heading.cells.iloc[group[0]]) or _unit(column, columns, group)
            for chosen in _sections(column, rows, group, parts):
                before = sum(channel.family == family for channel in channels)
                name = f"{family} {before + 1}" if before else family
                load = partial(_load, column, columns, rows, chosen, hints)
                unit = stated or title_unit or Unit()
                channels.append(Channel(name, unit, load, assumed, holds, family))
                if len(channels) > MAX_CHANNELS:
                    raise LeewayError(f"more than {MAX_CHANNELS:,} channels; split the file")
    return channels


def _headers_above(names: list[str], body: pd.DataFrame) -> np.ndarray:
    """For each row, how often the header has been repeated above it."""
    name = max(names, key=len)
    return each(body[names.index(name)], lambda cell: bool(cell) and cell == name).cumsum()


def _are_numbers(cells: pd.Series) -> np.ndarray:
    return each(cells, lambda cell: bool(number_in(cell)), bool)


def _is_reading(columns: list[Column]) -> np.ndarray:
    """Leave out empty rows, titles and totals. A number with a broken time stays, to be refused."""
    values = having(columns, "value", "slot")
    times = [column.cells for column in time_columns(columns)[0] or values[:1]]
    keep = np.zeros(len(times[0]), dtype=bool)
    for column in values:
        keep[~keep] = _are_numbers(column.cells[~keep])
    keep[~keep] = each(times[-1][~keep], lambda cell: bool(shape(cell) or number_in(cell)), bool)
    for cells in times:
        worded = ~np.strings.isdigit(cells.to_numpy().astype("U1"))
        keep[worded] &= each(cells[worded], lambda cell: TOTALS.isdisjoint(words(cell)), bool)
    rows = np.flatnonzero(keep)
    if not len(rows):
        raise LeewayError(NO_READINGS)
    for row in rows[:0:-1][:MAX_TITLE_ROWS]:  # below the last time, all is footer
        if any(map(str.isdigit, times[-1].iloc[row])):
            break
        keep[row] = False
    return keep


def _headings(column: Column, keep: np.ndarray) -> Column:
    """What each reading's column is called: a later row may add a unit, or say "Received"."""

    def heading(cell: str) -> str | None:
        if is_unit(cell):
            return column.name if cell == column.name else f"{column.name} ({cell.strip('()[]')})"
        return cell if unit_in(cell) or FLOWS & set(words(cell)) else None

    rest = column.cells[~keep]
    names = pd.Series(each(rest, heading, object), rest.index, object).reindex(column.cells.index)
    return replace(column, cells=names.ffill().fillna(column.name)[keep])


def _homes(columns: list[Column]) -> np.ndarray:
    """Each row's home and meter. An id that leaves every row on its own only numbers the rows."""
    ids, size = having(columns, "home"), len(columns[0].cells)
    while ids and not having(columns, "slot") and len(pd.unique(_labels(ids, size))) == size:
        ids.remove(max(ids, key=lambda column: column.cells.nunique()))
    meters = [column for column in ids if METERS & set(words(column.name))]
    homes = _labels([column for column in ids if column not in meters], size)
    return homes + METER + _labels(meters, size) if meters else homes


def _labels(columns: list[Column], size: int) -> np.ndarray:
    labels = np.full(size, "", dtype=object)
    for number, column in enumerate(columns):
        labels = labels + (" " if number else "") + each(column.cells, str, object)
    return labels


def _groups(keys: list[Column], size: int) -> Iterator[tuple[str, np.ndarray]]:
    """The rows of each channel, where columns such as `type` tell channels apart."""
    labels = pd.Series(_labels(keys, size))
    folded = each(labels, slug, object)
    for chosen in labels.groupby(folded, sort=False).indices.values():
        yield labels[chosen[0]].strip(), chosen


def _sections(
    column: Column, rows: pd.DataFrame, group: np.ndarray, parts: np.ndarray
) -> list[np.ndarray]:
    """Under a repeated header the table goes on, unless it tells the same times differently."""
    if parts[group[0]] < parts[group[-1]]:
        told = rows.iloc[group].assign(cell=column.cells.iloc[group]).drop_duplicates()
        if told.duplicated(["home", "time"]).mean() > 0.1:
            return np.split(group, 1 + np.flatnonzero(np.diff(parts[group])))
    return [group]


def _beside(column: Column, columns: list[Column], role: str) -> list[Column]:
    """The column with this role that belongs to a value: one of its own, or else the last."""
    found, values = having(columns, role), having(columns, "value")
    own = [it for it, value in zip(found, values, strict=False) if value is column]
    return own if len(found) == len(values) else found[-1:]


def _keys(columns: list[Column], rows: pd.DataFrame) -> list[Column]:
    """The columns that tell channels apart. Peak and off-peak, in turn, are one channel."""
    times = rows[["home", "time"]]
    varying = [it for it in having(columns, "key", "text", "unit") if it.cells.nunique() > 1]
    keys = having(varying, "key") + [
        it for it in having(varying, "unit") if len({*map(unit_in, it.cells.unique())} - {None}) > 1
    ]
    if varying and times.duplicated().mean() > 0.2:
        apart = (it for it in varying if times.assign(key=it.cells).duplicated().mean() < 0.01)
        return keys or list(islice(apart, 1))
    ordered = np.sort(rows.time)
    uneven = bool(keys) and are_uneven(ordered) and step_for(ordered) < DAY
    return [
        it
        for it in keys
        if uneven or it.role == "unit" or OTHER & set(words(" ".join(it.cells.unique())))
    ]


def _unit(column: Column, columns: list[Column], chosen: np.ndarray) -> Unit | None:
    """From behind the column's numbers, or from a column of units or of channels."""
    written = [number_in(cell) for cell in column.cells.iloc[chosen[:20]]]
    behind = [match[2].casefold() for match in written if match and match[2]]
    others = _beside(column, columns, "unit") + having(columns, "key")
    stated = [it.cells.iloc[chosen].unique() for it in others]
    units = [*map(UNITS.get, behind[:1])]
    return next(filter(None, units + [unit_in(cell) for cells in stated for cell in cells]), None)


def _load(
    column: Column, columns: list[Column], rows: pd.DataFrame, chosen: np.ndarray, hints: Hints
) -> pd.DataFrame:
    rows = rows.iloc[chosen].assign(value=numbers(column.cells.iloc[chosen], hints.decimal))
    for length in _beside(column, columns, "length"):
        rows["duration"] = each(length.cells.iloc[chosen], duration)
    return rows


def _melt(
    slots: list[Column], rows: pd.DataFrame, chosen: np.ndarray, hints: Hints
) -> pd.DataFrame:
    """A row for each reading, from a row for each day and a column for each time of day."""
    times = np.array([clock(period(slot.name)[0])[0] for slot in slots])
    if np.isnan(times).any():
        raise LeewayError(f"{quoted(slots[np.isnan(times).argmax()].name)} is not a time of day")
    if times[0] > 0 and -times[-1] % DAY <= 60:  # the names are the ends of the intervals
        times = np.append(0, times[:-1])
    rows = rows.iloc[chosen.repeat(len(slots))]
    cells = np.column_stack([slot.cells.to_numpy()[chosen] for slot in slots]).ravel()
    values = numbers(pd.Series(cells, rows.index, object), hints.decimal)
    return rows.assign(time=rows.time + np.tile(times, len(chosen)), value=values)
