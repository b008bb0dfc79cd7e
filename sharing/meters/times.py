"""Dates, times of day and durations, as files spell them."""

import re
from contextlib import suppress
from datetime import date

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted
from ..readings import DAY, HOUR, Floats
from .cells import each, first_wrong, refuse
from .layout import UnclearError

# How each month begins in English, German, French, Dutch, Spanish, Italian and Portuguese.
MONTHS = ["jan|jän|ene|gen", "fe[bv]|fév", "mar|mär|mrz|mrt|maa", "apr|avr|abr", "ma[yigj]|mei"]
MONTHS += ["jun|juin|giu", "jul|juil|lug", "aug|aoû|ago", "se[pt]", "o[cktu]t", "nov"]
MONTHS += ["de[cz]|déc|dic"]
ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
ZONES |= {"mez": 1, "mesz": 2, "aest": 10, "aedt": 11}
SECONDS = {"ms": 1e-3, "s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60}
SECONDS |= {"h": HOUR, "hour": HOUR, "d": DAY, "day": DAY}
CLOCK = re.compile(
    r"(?<!\d)(\d\d?)(?:[:h](\d\d)|(?=\s*[ap]\.?m))(?::(\d\d(?:[.,]\d+)?))?"
    rf"\s*(?:([ap])\.?m\.?|uhr)?\s*({'|'.join(ZONES)})?\s*(?:([-+])(\d\d?):?(\d\d)?)?(?: \(.*)?",
    re.IGNORECASE,
)
WORD, YEAR = r"[^\W\d_]{2,15}\.?", r"(?P<year>\d{4}|\d\d)"
DATES = [
    re.compile(rf"(?:{WORD},? )??{spelling}", re.IGNORECASE)  # perhaps after a weekday
    for spelling in (
        r"(?P<year>\d{4})[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)",
        rf"(?P<first>\d\d?)([-/.]) ?(?P<second>\d\d?)\2 ?{YEAR}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        r"(?P<year>\d{4})[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?)[-/](?P<year>(?:19|20)\d\d)",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?P<month>{WORD}),?[-/ ]?{YEAR}",
        rf"(?P<month>{WORD})-{YEAR}",
        rf"(?P<month>{WORD})[- ](?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? )?(?P<year>\d{{4}})",
    )
]
FIXED_WIDTH = re.compile(r"\d\d.{8}[T :]\d\d:")  # a date of ten characters, then the time
DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d/.-])\d\d?[-/.] ?\d\d?[-/.] ?\d\d")
# Times of day without colons: 202401311830, and 31.1.2024 18.30.
BARE_CLOCK = re.compile(
    r"((?:19|20)\d{6})T?(\d\d)(\d\d)(\d\d)?(Z?)|(.*\d),?[ T](\d\d?)\.(\d\d)(?:\.(\d\d))?()"
)
PERIOD = re.compile(
    r"\s+(?:to|-|–|au|bis|tot|t/m|al)\s+|(?<=^\d\d:\d\d)[-–](?=\d\d:\d\d$)", re.IGNORECASE
)


def split(cell: str) -> tuple[str, str]:
    """The date and the time of day in a cell. Either may be empty."""
    if FIXED_WIDTH.match(cell):
        return cell[:10], cell[11:]
    if bare := BARE_CLOCK.fullmatch(cell := cell[:80]):
        day, hour, minute, second, zone = bare.groups("")[:5] if bare[1] else bare.groups("")[5:]
        return day, f"{hour}:{minute}:{second or '00'}{zone}"
    if found := CLOCK.search(cell):
        return f"{cell[: found.start()]} {cell[found.end() :]}".strip(), found[0]
    return cell, ""


def shape(cell: str) -> str:
    """What a cell, or the start of a period in it, holds: "date", "clock", "both" or ""."""
    day, time = split(period(cell)[0])
    if day and not np.isfinite([_day(day, True), _day(day, False)]).any():
        return ""
    if time and not CLOCK.fullmatch(" ".join(time.split())):
        return ""
    return "both" if day and time else "date" if day else "clock" if time else ""


def period(cell: str) -> list[str]:
    """The start and the end in a cell such as `18:00 - 18:30`. The end may be empty."""
    return [*PERIOD.split(cell[:200].strip()), ""][:2]


def clock(cell: str) -> tuple[float, float]:
    """Seconds since midnight, and the offset from UTC or NaN. No time at all is midnight."""
    if not (match := CLOCK.fullmatch(" ".join(cell.split()) or "0:00")):
        return np.nan, np.nan
    hour, minute, second, half, zone, sign, hours, minutes = match.groups("")
    if int(hour) > 24 or int(minute or 0) > 59:
        return np.nan, np.nan
    offset = ZONES.get(zone.casefold(), np.nan) * HOUR
    if sign:
        offset = int(sign + "1") * (int(hours) * HOUR + int(minutes or 0) * 60)
    whole = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    return whole * HOUR + int(minute or 0) * 60 + float(second.replace(",", ".") or 0), offset


def moments(cells: pd.Series, order: str = "") -> tuple[Floats, Floats]:
    """Seconds since 1970 by the clock that is written, and its offsets from UTC or NaN."""
    codes, dates, clocks = _split_distinct(cells)
    seconds, offsets = each(clocks, clock).T
    days = each(dates, lambda cell: _day(cell, order != "month-first"))
    times = (days * DAY + seconds)[codes]
    refuse(cells, np.isnan(times), "is not a date and time such as 2024-01-31 18:30")
    return times, offsets[codes]


def needs_order(cell: str) -> bool:
    """Whether a date is spelt like 01/02/2024, where the day or the month may be first."""
    return bool(DAY_OR_MONTH_FIRST.search(split(period(cell)[0])[0]))


def date_order(cells: pd.Series, usual: str = "", rows_are_days: bool = False) -> tuple[str, str]:
    """Whether the day or the month is first, and the reason. `usual` settles a tie."""
    codes, dates, clocks = _split_distinct(cells)
    seconds = each(clocks, clock)[:, 0]
    day_first = each(dates, lambda cell: _day(cell, True))
    month_first = each(dates, lambda cell: _day(cell, False))
    many_a_day = rows_are_days or len(np.unique(seconds)) > 2
    against_day, against_month = _oddness(day_first, many_a_day), _oddness(month_first, many_a_day)
    if against_day != against_month:
        order = "day-first" if against_day < against_month else "month-first"
        return order, "the dates make no sense the other way"
    differs = np.isfinite(day_first) & (day_first != month_first)
    if "." in dates[0] or not differs.any():
        return "day-first", "as is usual for dates spelt this way"
    if usual:
        return usual, "as is usual for this export"
    raise UnclearError(
        f"{first_wrong(cells, differs[codes])} could be day or month first; "
        "set --dates to day-first or month-first",
        "dates",
    )


def _split_distinct(cells: pd.Series) -> tuple[np.ndarray, pd.Series, pd.Series]:
    """Which distinct cell each one is, and the date and the time of day of the distinct ones."""
    codes, distinct = pd.factorize(cells.to_numpy())
    if all(map(FIXED_WIDTH.match, distinct)):  # as most files are, and much faster
        dates, clocks = [cell[:10] for cell in distinct], [cell[11:] for cell in distinct]
    else:
        dates, clocks = map(list, zip(*(split(cell.strip()) for cell in distinct), strict=True))
    return codes, pd.Series(dates, dtype=object), pd.Series(clocks, dtype=object)


def _oddness(days: Floats, many_a_day: bool) -> tuple[int, bool]:
    """Impossible dates count against an order. So do months between days of many readings."""
    distinct = np.unique(days[np.isfinite(days)])
    return int(np.isnan(days).sum()), many_a_day and not (np.diff(distinct) == 1).all()


def _day(cell: str, day_first: bool) -> float:
    """Days since 1970, or NaN."""
    text = re.sub(r"^'|(?:,| at|T|_)+$", "", " ".join(cell.split()))  # what joined it to a time
    for match in filter(None, (spelling.fullmatch(text) for spelling in DATES)):
        parts = match.groupdict()
        if "first" in parts:
            parts["day"], parts["month"] = match.group("first", "second")[:: 1 if day_first else -1]
        year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
        named = (n for n, start in enumerate(MONTHS, 1) if re.match(start, parts["month"].lower()))
        with suppress(ValueError):
            month = next(named, 0) or int(parts["month"])
            return (date(year, month, int(parts.get("day") or 1)) - date(1970, 1, 1)).days
    return np.nan


def duration(text: str) -> float:
    """The seconds in `15min`, `PT30M` or `0.02 s`, or NaN."""
    pattern = rf"(?:pt?)?(\d{{0,9}}\.?\d{{1,9}}) ?({'|'.join(SECONDS)})s?"
    match = re.fullmatch(pattern, text.strip().lower())
    return float(match[1]) * SECONDS[match[2]] if match else np.nan


def step_of(text: str) -> float:
    """The seconds that --step gives, or NaN without it."""
    seconds = duration(text)
    if text and not 1e-4 <= seconds <= 366 * DAY:
        raise LeewayError(f"--step: {quoted(text)} is not a duration such as 15min or 0.02s")
    return seconds
