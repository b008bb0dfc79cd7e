"""Find a table among titles and footers, and tell what each of its columns holds."""

import re
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from ...common.errors import LeewayError
from ...common.tables import MAX_TITLE_ROWS
from ..readings import DAY
from .cells import each, is_missing, number_in
from .times import clock, duration, period, shape, split
from .units import LABELS, UNITS, Unit, words

NO_READINGS = "no readings found; Leeway needs a table of times and values"
TIME = {"time", "timestamp", "ts", "t", "date", "datetime", "day", "start", "epoch", "unix"}
TIME |= {"seconds", "sample", "tstp", "datum", "zeit", "zeitpunkt", "horodate", "fecha"}
END = {"end", "ending", "to", "until", "stop", "fin", "bis", "ende", "tot", "til"}
METERS = {"meter", "device", "serial", "zähler", "zählernummer", "compteur"}  # these get replaced
HOME = {"household", "home", "house", "person", "user", "customer", "series", "lclid", "id"}
HOME |= {"site", "account", "mpan", "mprn", "nmi", "prm", "subject", "participant", "building"}
HOME |= {"dataid", "phone", "zip", "postcode", "flat", "apartment", *METERS}
LABEL = {"id", "no", "nr", "number", "name", "key", "code", "ref", "identifiant", "point"}
KEY = {"entity", "type", "channel", "direction", "register", "sensor", "grandeur", "category"}
KEY |= {"flow", "fuel", "commodity", "measurement", "metric", "variable"}
UNIT = {"unit", "units", "uom", "unité", "unite", "einheit"}
HOURS = {"hour", "hr", "hora", "heure", "stunde"}
EDITED = {"revision", "updated", "created", "modified", "exported", "bill", "billing"}
LENGTH = {"interval", "duration", "pas", "length"}
SPREADSHEET_CLOCK = r"(?:1899-12-3.|1900-01-0.|[\d./]{4,6}(?:1899|1900))[ T](.+)"  # on day zero


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    # Of time: date, clock, both, count (a plain number) or length. Of numbers: value, slot (named
    # after a time of day) or stray (without a name). Of labels: home, unit, key or other text.
    role: str
    cells: pd.Series
    varies: bool  # judged, like the role, by a sample

    @property
    def is_end(self) -> bool:
        """By its name, or because its hours run from 1 to 24."""
        named = set(words(self.name))
        if self.role == "clock" and not named & END:
            seconds = {clock(cell)[0] for cell in map(str.strip, self.cells.unique()) if cell}
            return DAY in seconds and 0 not in seconds
        return bool(named & END) and not named & {"from", "start"}


def having(columns: list[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.role in roles]


def find_table(cells: pd.DataFrame) -> tuple[list[str], pd.DataFrame, Unit | None]:
    """The names of the columns, the rows below them, and a unit that the titles state."""
    top = [[cell.strip() for cell in row] for row in cells.head(4 * MAX_TITLE_ROWS).to_numpy()]
    headers = [number for number, row in enumerate(top) if _is_header(row)]
    data = [_is_data(row) for row in top]
    spans = [
        span for span in pairwise([-1, *headers, len(top)]) if any(data[span[0] + 1 : span[1]])
    ]
    if not spans:
        raise LeewayError(NO_READINGS)
    at = max(spans, key=lambda span: sum(data[span[0] + 1 : span[1]]))[0]
    if at < 0:
        return [""] * cells.shape[1], cells, None
    at = top.index(top[at])  # a header may be repeated
    if at - 1 in headers and all(is_unit(it) or not any(map(str.isalnum, it)) for it in top[at]):
        at -= 1  # that was a row of units below the names
    return top[at], cells.iloc[at + 1 :], _title_unit([cell for row in top[:at] for cell in row])


def is_unit(cell: str) -> bool:
    return cell.strip("()[]").casefold() in UNITS


def _title_unit(titles: list[str]) -> Unit | None:
    """From `Unit: W`, `Usage in Wh` or `Wh`. One letter alone could be a label."""
    announced = not UNIT.isdisjoint(words(" ".join(titles)))
    for *before, last in filter(None, map(words, titles)):
        unit = UNITS.get(last) if announced or len(last) > 1 else None
        if unit and (UNIT.issuperset(before) or (before[-1] == "in" and unit.kind == "amount")):
            return unit
    return None


def _is_header(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) < 2:
        return False
    numbers_may_name = filled[0].casefold() in TIME or sum(":" in cell for cell in filled) > 3
    if not numbers_may_name and any(map(number_in, filled)):
        return False
    return not {"date", "both"} & set(map(shape, filled))


def _is_data(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) > 1 and any(map(number_in, filled)) and not _is_header(row)


def describe(names: list[str], body: pd.DataFrame) -> list[Column]:
    """The columns that matter, each with its role, judged by its name and a sample of its cells."""
    rows = pd.concat([body.head(30), body.iloc[30 :: 1 + len(body) // 70]]).to_numpy()
    sample = [row for row in ([cell.strip() for cell in row] for row in rows) if _is_data(row)]
    columns, dated = [], "date" in map(str.casefold, names)
    for position, name in enumerate(names):
        seen = [row[position] for row in sample if not is_missing(row[position])]
        role = _role(name, seen, dated)
        if role == "value" and not seen and not any(map(number_in, body[position].unique())):
            role = ""
        if not name and any(names) and role in ("value", ""):
            role = "stray" if position else ""  # a first column without a name numbers the rows
        elif not any(names):
            name = f"column {position + 1}"
            role = "count" if role == "value" and not position else role
        cells = body[position]
        if role == "odd clock":
            role, cells = "clock", pd.Series(each(cells, _as_clock, object), cells.index)
        columns.append(Column(name, role, cells, len(set(seen)) > 1))
    return _with_date([column for column in columns if column.role])


def _is_odd_clock(named: set[str], seen: list[str], dated: bool) -> bool:
    """Whether a column holds times of day that `_as_clock` must spell first."""
    spellings = [SPREADSHEET_CLOCK]
    if named & HOURS and named <= HOURS | END | TIME:
        spellings.append(r"\d\d?")
    if named == {"time"}:
        spellings += [r"[01]\d{3}|2[0-3]\d\d|2400", *[r"0([.,]\d+)?"] * dated]
    return any(all(re.fullmatch(it, cell[:80]) for cell in seen) for it in spellings)


def _as_clock(cell: str) -> str:
    """A time of day from `7`, `0730`, or a spreadsheet's `0.3125` or `1899-12-30 07:30`."""
    if cell.isdigit():
        return f"{cell[:2]}:{cell[2:] or '00'}"
    if re.fullmatch(r"0[.,]\d+", cell, re.ASCII):
        minutes = round(float(cell.replace(",", ".")) * 1440)
        return f"{minutes // 60}:{minutes % 60:02}"
    return re.sub(SPREADSHEET_CLOCK, r"\1", cell[:80])


def _with_date(columns: list[Column]) -> list[Column]:
    """Columns for the year, the month and the day are one date."""
    parts = [it for name in ("year", "month", "day") for it in columns if words(it.name) == [name]]
    if len(parts) != 3 or having(columns, "date", "both"):
        return columns
    cells = parts[0].cells + "-" + parts[1].cells + "-" + parts[2].cells
    return [Column("date", "date", cells, True), *(it for it in columns if it not in parts)]


def _is_number(cell: str) -> bool:
    """31.12.2024 has only digits and points, but is a date."""
    return bool(number_in(cell)) and not (cell.count(".") >= 2 and shape(cell))


def _role(name: str, seen: list[str], dated: bool) -> str:
    """The first role that fits a column's name and a sample of its cells."""
    named, shapes = set(words(name)), [shape(cell) for cell in seen]
    numeric = 2 * sum(map(_is_number, seen)) >= len(seen)
    whole = bool(seen) and all(cell.isdecimal() for cell in seen)
    fractions = numeric and any(it.count(".") == 1 and it.rstrip("0")[-1] != "." for it in seen)
    times = 2 * sum(map(bool, shapes)) > len(seen)
    if shape(name) == "clock":
        return "slot"
    if seen and _is_odd_clock(named, seen, dated):
        return "odd clock"
    if named & HOME and named <= HOME | LABEL and not fractions:
        return "home"
    if times and (not numeric or named & TIME or not name):
        if "both" in shapes:  # a time of day that never changes says no more than the date
            return "both" if len({split(period(cell)[0])[1] for cell in seen}) > 1 else "date"
        return max(filter(None, shapes), key=shapes.count)
    if named & LABELS - KEY and not numeric:
        return "text"
    if (named & UNIT and not (numeric and seen)) or (seen and {*map(str.lower, seen)} <= {*UNITS}):
        return "unit"
    if named & LENGTH and seen and all(duration(cell) > 0 for cell in seen):
        return "length"
    if named & KEY and (not numeric or named <= KEY | LABEL):
        return "key"
    if numeric and seen and named and named <= TIME | END | {"s", "ms", "utc", "elapsed", "stamp"}:
        return "count"
    repeats = len(seen) > 1 and len(set(seen)) <= max(1, len(seen) // 10)
    account = whole and repeats and min(map(len, seen)) > 5  # whatever the column is called
    if not numeric or named & LABEL or account:
        return "text"
    return "value" if seen or name else ""
