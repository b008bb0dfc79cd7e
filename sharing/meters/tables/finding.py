"""Find the table among titles and footers, and what the titles say about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import pandas as pd

from ....common.grid import MAX_TITLE_ROWS
from ..cells import number_in
from ..headings import mentions, other_words, says_only, words
from ..times import shape
from ..units import UNITS, Unit, is_unit, unit_in


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # of its sheet, or its place beside other tables
    header: list[str]  # all empty if there is none
    body: pd.DataFrame  # the cells below the header, by line and position
    titles: list[list[str]]  # the rows above the header

    @property
    def title_unit(self) -> Unit | None:
        """From `Unit: W`, `Usage in Wh` or `Wh`. One letter alone could be a label."""
        cells = [cell for row in self.titles for cell in row if words(cell)]
        is_announced = any(mentions(cell, "unit") for cell in cells)
        for cell in cells:
            *before, last = words(cell)
            unit = UNITS.get(last) if is_announced or len(last) > 1 else None
            if unit is None:
                continue
            stands_alone = not other_words(" ".join(before), "unit")
            if stands_alone or (before[-1] == "in" and unit.kind == "amount"):
                return unit
        return None

    def facts(self) -> Iterator[tuple[str, str]]:
        """What the titles state, as names and values: `Meter,123`, `Meter: 123`, or one below."""
        for row, below in pairwise([*self.titles, []]):
            cells = [cell for cell in row if cell]
            if len(cells) == 1:
                cells = cells[0].split(":", 1)
            if len(cells) == 2:
                yield cells[0].strip(), cells[1].strip()
            else:
                yield from zip(row, below, strict=False)


def find_tables(cells: pd.DataFrame, name: str) -> list[Table]:
    """The table in a grid, or the several that stand side by side under one header."""
    table = _longest_table(cells, name)
    if table is None:
        return []
    first = table.header[0]
    starts = [position for position, heading in enumerate(table.header) if heading == first]
    if len(starts) == 1 or not mentions(first, "time"):
        return [table]
    return [
        Table(
            f"{name} columns {start + 1} to {end}".strip(),
            table.header[start:end],
            table.body.iloc[:, start:end].set_axis(range(end - start), axis=1),
            [row[start:end] for row in table.titles],
        )
        for start, end in pairwise([*starts, len(table.header)])
    ]


def is_data(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) > 1 and any(map(number_in, filled)) and not _is_header(row)


def _longest_table(cells: pd.DataFrame, name: str) -> Table | None:
    """Titles may look like a small table, so the header with the most rows below it is taken."""
    rows = islice(cells.to_numpy(), 4 * MAX_TITLE_ROWS)
    top = [[cell.strip() for cell in row] for row in rows]
    headers = [number for number, row in enumerate(top) if _is_header(row)]
    data = [is_data(row) or "both" in map(shape, row[:4]) for row in top]
    readings = [is_row and not _is_fact(row) for is_row, row in zip(data, top, strict=True)]
    rows_below = {
        header: (sum(readings[header + 1 : following]), sum(data[header + 1 : following]))
        for header, following in pairwise([-1, *headers, len(top)])
    }
    position = max(rows_below, key=rows_below.__getitem__)
    if not any(rows_below[position]):
        return None
    if position < 0:
        return Table(name, [""] * cells.shape[1], cells, [])
    position = top.index(top[position])  # a header may be repeated
    if position - 1 in headers and _is_row_of_units(top[position]):
        position -= 1
    header = _with_flows(top[position], top[:position])
    return Table(name, header, cells.iloc[position + 1 :], top[:position])


def _with_flows(header: list[str], titles: list[list[str]]) -> list[str]:
    """Equal headings may be told apart in a row above them: `Consumption` and `Production`."""
    named = list(header)
    for position, heading in enumerate(header):
        if unit_in(heading) and header.count(heading) > 1:
            above = [row[position] for row in titles if mentions(row[position], "use", "feed_in")]
            named[position] = " ".join([*above[-1:], heading])
    return named


def _is_fact(row: list[str]) -> bool:
    """A name and its value, such as `Account Number,123`."""
    filled = [cell for cell in row if cell]
    return len(filled) == 2 and not any(map(str.isdigit, filled[0]))


def _is_header(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) < 2:
        return False
    if says_only(filled[0], "time", "start") and not number_in(filled[0]):
        numbers_may_name = True  # such as homes, or the hours of a day
    else:
        numbers_may_name = sum(":" in cell for cell in filled) > 3
    if not numbers_may_name and any(map(number_in, filled)):
        return False
    is_dated = [shape(cell) in ("date", "both") for cell in filled]
    names_times = not is_dated[0] and len(filled) > 3 and all(is_dated[-3:])
    return not any(is_dated) or (names_times and not any(map(number_in, filled)))


def _is_row_of_units(row: list[str]) -> bool:
    return all(is_unit(cell) or not any(map(str.isalnum, cell)) for cell in row)
