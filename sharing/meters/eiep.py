"""EIEP13A, New Zealand's format for consumers: a table whose columns have no headings."""

import pandas as pd

from ...common.grid import MAX_TITLE_ROWS
from .cells import refuse

FIELDS = 13  # a last one, for reactive energy, is not read
FLOWS = {"X": "import", "I": "export"}  # the letters speak from the network's side


def is_eiep(cells: pd.DataFrame) -> bool:
    if cells.shape[1] < FIELDS:
        return False
    first_rows = cells.iloc[:MAX_TITLE_ROWS, :2].to_numpy()
    return any([cell.strip().upper() for cell in row] == ["HDR", "ICPCONS"] for row in first_rows)


def with_headings(cells: pd.DataFrame) -> pd.DataFrame:
    """The detail records as a table, which has a row of its own in exports.yaml."""
    records = cells[0].str.strip().str.upper()
    has_reading = cells[9].str.contains(r"\d:\d") & ~records.isin(["HDR", "DET"])
    refuse(cells[0], has_reading.to_numpy(), "stands before a reading; write DET there")
    rows = cells[records == "DET"]
    flows = rows[6].str.strip().str.upper().replace(FLOWS)
    columns = {
        "ICP": rows[2],
        "Register": flows + " " + rows[7] + rows[8] + " of " + rows[5],
        "Read period start": rows[9].str.replace(r"(:\d\d):01$", r"\1:00", regex=True),
        "Read period end": rows[10],
        "Active energy (kWh)": rows[12],
    }
    header = pd.DataFrame([list(columns)], cells.index[:1])
    body = pd.concat(columns.values(), axis=1, ignore_index=True)
    return pd.concat([header, body]).astype(object)
