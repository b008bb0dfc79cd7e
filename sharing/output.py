"""The file that is shared: times and values, and nothing else."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from .readings import Readings
from .transforms import Transform


def csv_parts(homes: Sequence[Readings]) -> Iterator[str]:
    """The columns `start` and `value`. Several homes add `series`, numbered from 1."""
    several = len(homes) > 1
    yield "series,start,value\n" if several else "start,value\n"
    known, starts = None, []
    for number, home in enumerate(homes, 1):
        times = home.starts.tobytes(), home.clock.tobytes(), home.offsets is None
        if times != known:
            # The homes of a crowd mostly share their times, which are then formatted only once.
            known, starts = times, _starts(home)
        distinct, which = np.unique(home.values + 0.0, return_inverse=True)
        values = np.array([f",{value:.12g}\n" for value in distinct.tolist()], object)[which]
        series = f"{number}," if several else ""
        # Joining puts the series in front of every line, without a loop in Python.
        yield series.join(["", *map(str.__add__, starts, values)])


def file_name(homes: Sequence[Readings], setting: Transform) -> str:
    """A name for the shared file. The original name is not used, since it may name the meter."""
    days = [day for home in homes for day in (home.days[0], home.days[-1])]
    first, last = (np.datetime64(int(day), "D") for day in (min(days), max(days)))
    level = getattr(setting, "level", None)
    how = f"level-{level}" if level else re.sub(r"[ =]", "-", str(setting))
    return f"readings-{first}-to-{last}-{how}.csv"


def _starts(home: Readings) -> list[str]:
    """ISO 8601 by the local clock, with the offset from UTC where it is known."""
    clock = np.round(home.clock * 1e6).astype("M8[us]")
    for unit in ("s", "ms", "us"):  # Take the coarsest unit that loses nothing.
        rounded = clock.astype(f"M8[{unit}]")
        if (rounded == clock).all():
            break
    starts = rounded.astype(str).tolist()
    if home.offsets is None:
        return starts
    minutes = (home.offsets // 60).astype(int).tolist()
    zones = {offset: _zone(offset) for offset in set(minutes)}
    return [start + zones[offset] for start, offset in zip(starts, minutes, strict=True)]


def _zone(offset_minutes: int) -> str:
    """An offset from UTC as ISO 8601 writes it, such as `-03:30`."""
    sign = "-" if offset_minutes < 0 else "+"
    hours, minutes = divmod(abs(offset_minutes), 60)
    return f"{sign}{hours:02}:{minutes:02}"
