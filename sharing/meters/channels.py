"""The series that a file holds, and which of them is the consumption."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from ...common.errors import LeewayError, quoted
from ...common.words import listing, slug
from .hints import Hints
from .units import Unit, words

USE = {"consumption", "consumed", "usage", "use", "used", "import", "imported", "delivered"}
USE |= {"mains", "aggregate", "load", "cons", "consommation", "verbrauch", "bezug", "verbruik"}
USE |= {"afname", "consumo"}
VALUE = {"value", "reading", "energy", "power", "total", "level", "state", "valeur", "wert"}
OTHER = {"export", "exported", "feed", "received", "returned", "net", "generation", "generated"}
OTHER |= {"production", "prod", "solar", "pv", "einspeisung", "injectie"}
OTHER |= {"reactive", "gas", "water"}
REMARK = {"cost", "price", "charge", "rate", "amount", "status", "quality", "min", "max", "std"}
TARIFF = {"peak", "offpeak", "shoulder", "day", "night", "t1", "t2", "ht", "nt", "hp", "hc"}


@dataclass(frozen=True)
class Channel:
    """One quantity in a file, as it is written there.

    `rows()` has the columns home, time (seconds since 1970 by the written clock), offset (from
    UTC), duration and value. NaN is "not stated". Its index is the line, where there are lines.
    """

    name: str
    unit: Unit
    rows: Callable[[], pd.DataFrame]
    assumed: Hints = field(default_factory=Hints)  # what the format says, unless the person does
    holds: bool = False  # a row is a change of state, which holds until the next row
    family: str = ""  # channels of one family are the same quantity, told in several ways

    def mentions(self, some: set[str]) -> bool:
        return not some.isdisjoint(words(self.name))

    def rank(self, by_name: bool = True) -> tuple[bool, ...]:
        """The channel that is most likely the consumption ranks highest."""
        return (
            not self.mentions(REMARK),
            not self.mentions(OTHER),
            self.unit.name == "kWh",
            by_name and self.mentions(USE),
            by_name and self.mentions(VALUE),
            self.unit.kind == "amount" and bool(self.unit.name),
        )


def choose(channels: Sequence[Channel], wanted: str) -> list[Channel]:
    """The channels to add up: those asked for, as in `day + night`, or the consumption."""
    if wanted := wanted or channels[0].assumed.channel:
        parts = [wanted] if any(it.name == wanted for it in channels) else wanted.split(" + ")
        chosen = [_named(channels, part) for part in parts]
    else:
        chosen = _likeliest(channels)
    if len(chosen) > 1 and (wanted or all(it.mentions(USE) for it in chosen)):
        chosen = _in_turn(chosen)
    if len(chosen) > 1 and not wanted:
        raise LeewayError(
            f"the readings could be {_names(chosen, 'or')}; set --channel to one of them, "
            "to a sum such as 'A + B', or to 'all' if each is a home"
        )
    return chosen


def explain(chosen: Sequence[Channel], channels: Sequence[Channel]) -> str:
    name = " + ".join(it.name for it in chosen)
    others = _names([it for it in channels if it.name not in name.split(" + ")]) or "nothing"
    role = " as the consumption" if chosen[0].unit.name == "kWh" else ""
    return f"Took {quoted(name)}{role} and left out {others}. --channel picks another."


def _named(channels: Sequence[Channel], wanted: str) -> Channel:
    exact = [it for it in channels if slug(wanted) == slug(it.name)]
    found = exact or [it for it in channels if set(words(wanted)) <= set(words(it.name))]
    if len(found) != 1:
        raise LeewayError(f"--channel: {quoted(wanted)} is not one of {_names(channels, 'or')}")
    return found[0]


def _likeliest(channels: Sequence[Channel]) -> list[Channel]:
    best = max(channels, key=Channel.rank)
    by_name = not best.mentions(TARIFF)  # one tariff is only a part, however well it is named
    tied = [it for it in channels if it.rank(by_name) == best.rank(by_name)]
    if len(tied) > 1 and len({channel.family or channel.name for channel in tied}) == 1:
        merits = [_merit(channel) for channel in tied]
        tied = [it for it, merit in zip(tied, merits, strict=True) if merit == max(merits)]
    return tied


def _merit(channel: Channel) -> tuple[bool, int]:
    """Unlike export and net use, consumption is never negative. Then finer is better."""
    values = channel.rows().value.dropna()
    return bool((values >= 0).all() and values.any()), len(values)


def _in_turn(channels: list[Channel]) -> list[Channel]:
    """Tariffs that each have their own times are one channel. Others stay as they are."""
    if len({it.unit for it in channels}) > 1 or channels[0].holds:
        return channels
    parts = [it.rows().dropna(subset="value") for it in channels]
    if pd.concat(it[["home", "time"]].drop_duplicates() for it in parts).duplicated().any():
        return channels
    rows = pd.concat(parts).sort_index(kind="stable")
    return [replace(channels[0], name=" + ".join(it.name for it in channels), rows=lambda: rows)]


def _names(channels: Sequence[Channel], last: str = "and") -> str:
    more = [f"{len(channels) - 8} more"] if len(channels) > 8 else []
    return listing([quoted(channel.name) for channel in channels[:8]] + more, last)
