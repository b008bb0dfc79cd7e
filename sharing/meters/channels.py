"""One quantity of a file, as it is written there: what every format's reader hands on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd

from ...common.errors import LeewayError, quoted
from ...common.words import listing
from .headings import mentions
from .layout import Layout
from .units import Unit

MAX_CHANNELS = 2_000
METER = "\t"  # in a row's `home`, before the number of each meter


@dataclass(frozen=True, eq=False)
class Channel:
    name: str
    unit: Unit
    load: Callable[[], pd.DataFrame]
    family: str = ""  # channels of one family are the same quantity, told in several ways
    remarks: str = ""  # what else the file says about it, such as "Natural gas"
    kind: str = ""  # if the format states it

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The columns home, time, offset (from UTC), duration and value. NaN is "not stated".

        The time is in seconds since 1970 by the written clock. The index is the line, or 0 in XML.
        """
        return self.load()

    @cached_property
    def series(self) -> pd.Series:
        """The values of the home that has the most, by time. Evidence is drawn from these."""
        homes = pd.factorize(self.rows.home.to_numpy())[0]
        is_stated = self.rows.value.notna().to_numpy()
        chosen = is_stated & (homes == np.bincount(homes[is_stated], minlength=1).argmax())
        times = self.rows.time.to_numpy(float)[chosen]
        values = pd.Series(self.rows.value.to_numpy(float)[chosen], times)
        return values[~values.index.duplicated()].sort_index()

    @property
    def is_readable(self) -> bool:
        try:
            return self.series is not None
        except LeewayError:
            return False

    @property
    def commodity(self) -> str:
        """It is "gas" or "water" if the file says so. A water heater's kWh are electricity."""
        about = f"{self.name} {self.remarks}"
        if mentions(about, "gas") and "electr" not in about.casefold():
            return "gas"
        return "water" if mentions(about, "water") and self.unit.name != "kWh" else ""

    def mentions(self, *meanings: str) -> bool:
        return mentions(self.name, *meanings)


class Source(Protocol):
    """A file in one of the formats."""

    @property
    def header(self) -> list[str]:
        """What files of the same export have in common. It is empty for a table without one."""

    def work_out(self, layout: Layout) -> Layout:
        """Settle the parts that belong to this format: for a table, which column is which."""

    def channels(self, layout: Layout) -> list[Channel]: ...

    def meter_ids(self, layout: Layout, home: str) -> tuple[str, list[str]]:
        """What the file calls a meter's number, and the numbers that it gives for a home."""

    def options(self, layout: Layout) -> dict[str, list[str]]:
        """What else this format's parts could be set to."""


def take_turns(channels: Sequence[Channel]) -> bool:
    """Whether no two channels have a value for the same time."""
    if len({channel.unit for channel in channels}) > 1:
        return False
    stated = [channel.rows.dropna(subset="value") for channel in channels]
    times = pd.concat(rows[["home", "time"]].drop_duplicates() for rows in stated)
    return not times.duplicated().any()


def names_of(channels: Sequence[Channel], last: str = "and") -> str:
    more = [f"{len(channels) - 8} more"] if len(channels) > 8 else []
    return listing([quoted(channel.name) for channel in channels[:8]] + more, last)


def check_count(channels: Sequence[Channel]) -> None:
    if len(channels) > MAX_CHANNELS:
        raise LeewayError(f"more than {MAX_CHANNELS:,} channels; split the file")
