"""EIEP13A, New Zealand's format for consumers: a table whose columns have no headings."""

import pandas as pd

FIELDS = 13  # a last one, for reactive energy, is not read
FLOWS = {"X": "import", "I": "export"}  # the letters speak from the network's side


def is_eiep(cells: pd.DataFrame) -> bool:
    if cells.shape[1] < FIELDS or not len(cells):
        return False
    return [cell.strip().upper() for cell in cells.iloc[0, :2]] == ["HDR", "ICPCONS"]


def with_headings(cells: pd.DataFrame) -> pd.DataFrame:
    """The detail records as a table, which has a row of its own in exports.yaml."""
    rows = cells[cells[0].str.strip().str.upper() == "DET"]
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
