"""Excel workbooks, turned into the CSV that every table reader takes."""

import csv
import io
import re
import zipfile
from datetime import date, datetime, time, timedelta

from .archives import DAMAGED, ZIP, read_member
from .errors import LeewayError
from .files import MAX_BYTES, MEGABYTE
from .numbers import EITHER_WAY

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# In .ods and .xlsb, a few bytes can stand for more cells than fit into memory.
OTHER_FORMATS = {"content.xml", "xl/workbook.bin"}
MAX_CELLS = 10_000_000  # in all sheets together
CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d{1,12})""")
SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
SHARED_CELL = re.compile(rb"""t\s*=\s*["']s["'][^<>]{0,200}>\s*+<(?:\w+:)?v>(\d{1,12})""")
TOO_LARGE = f"unpacks to more than {MAX_BYTES // MEGABYTE} MB; save it as CSV"
UNREADABLE = "a spreadsheet that is damaged or has a password; save it again, as .xlsx or CSV"


def is_workbook(content: bytes) -> bool:
    if not content.startswith(ZIP):
        return content.startswith(OLD_EXCEL)
    try:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except DAMAGED:
        return False
    return "xl/workbook.xml" in names or not OTHER_FORMATS.isdisjoint(names)


def read_sheets(content: bytes) -> dict[str, str]:
    """Each visible sheet that is not empty, by its name, as CSV."""
    import python_calamine as calamine

    sheets = {}
    spanned = 0
    try:
        if content.startswith(ZIP):
            _check_size(zipfile.ZipFile(io.BytesIO(content)))
        workbook = calamine.load_workbook(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            is_table = sheet.typ == calamine.SheetTypeEnum.WorkSheet
            if is_table and sheet.visible == calamine.SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                last_row, last_column = cells.end or (0, 0)
                spanned += (last_row + 1) * (last_column + 1)
                _check_cells(spanned)
                sheets[sheet.name] = _as_csv(cells.to_python(skip_empty_area=False))
    except LeewayError:
        raise
    except (*DAMAGED, calamine.CalamineError) as error:
        raise LeewayError(UNREADABLE) from error
    return {name: text for name, text in sheets.items() if text.strip(',"\r\n')}


def _check_size(archive: zipfile.ZipFile) -> None:
    """The library makes room for every cell up to the farthest one, so that is looked up first."""
    if not OTHER_FORMATS.isdisjoint(archive.namelist()):
        raise LeewayError("a spreadsheet that Leeway cannot read; save it as .xlsx or CSV")
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise LeewayError(TOO_LARGE)
    parts = [read_member(archive, member) for member in archive.infolist()]
    for part in parts:
        last_row, columns = 0, set()
        for address in CELL_ADDRESS.finditer(part):
            columns.add(address[1])
            last_row = max(last_row, int(address[2]))
        _check_cells(last_row * max(map(_column_number, columns), default=0))
    if _shared_text_size(parts) > 2 * MAX_BYTES:  # This counts the text's markup too.
        raise LeewayError(TOO_LARGE)


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LeewayError(
            f"the workbook spans more than {MAX_CELLS:,} cells; "
            "delete the rows and columns beyond the table"
        )


def _shared_text_size(parts: list[bytes]) -> int:
    """A workbook holds each text once, but the library copies it into every cell that shows it."""
    sizes = [len(text) for part in parts for text in SHARED_TEXT.split(part)[1:]]
    numbers = (int(cell[1]) for part in parts for cell in SHARED_CELL.finditer(part))
    return sum(sizes[number] for number in numbers if number < len(sizes))


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _as_csv(rows: list[list]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(value: object) -> str:
    """A cell's value, spelt so that it can be read in only one way."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        text = f"{value:.15g}"
        return text + "0" if EITHER_WAY.fullmatch(text) else text
    if isinstance(value, datetime):  # a fraction of a day can fall just short of the second
        return str((value + timedelta(seconds=0.5)).replace(microsecond=0))
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return " ".join(str(value).splitlines())
