"""Whether values are amounts, a running counter, power or some other rate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ....common.errors import LeewayError
from ...readings import DAY
from ..channels import Channel
from ..layout import Layout, UnclearError
from ..series.counters import unrolled
from ..units import named_unit

METER_UNITS = ("kWh", "Wh", "m3", "litres", "therms", "ft3", "gallons")


@dataclass(frozen=True)
class Trend:
    """How a channel's values move from one to the next."""

    changes: int
    rises: int
    is_high: bool  # the values are large beside their rises, as on a dial that has run for years

    @classmethod
    def of(cls, channel: Channel) -> "Trend":
        values = unrolled(channel.series.index.to_numpy(), channel.series.to_numpy())
        steps = np.diff(values)
        rises = steps[steps > 0]
        is_high = len(rises) > 0 and np.median(values) > max(100 * np.median(rises), 10)
        return cls(int(np.count_nonzero(steps)), len(rises), bool(is_high))

    @property
    def is_steady(self) -> bool:
        """It only rises, but for a rare glitch or reset."""
        glitches = 0.05 * self.changes + (self.changes > 10)
        return self.changes > 0 and self.rises >= self.changes - glitches

    @property
    def restarts(self) -> bool:
        """It mostly rises, as a count that begins again each day does."""
        return self.changes >= 30 and self.rises > 0.8 * self.changes


def kind_of(layout: Layout, chosen: Sequence[Channel]) -> Layout:
    """The layout with its kind, and with a unit if that kind needs one."""
    first = chosen[0]
    unit = named_unit(layout.unit) if layout.unit else first.unit
    if unit.kind == "power" and first.kind != "rate":
        if layout.kind in ("amount", "counter"):
            raise LeewayError(
                f"power is a rate; if --kind is {layout.kind}, set --unit, such as kWh"
            )
        return replace(layout, kind="power", reasons={**layout.reasons, "kind": "from the unit"})
    if layout.is_open("kind"):
        if not unit.name and first.mentions("power"):
            message = "the file does not say whether its power is in W or kW; set --unit"
            raise UnclearError(message, "unit", ["W", "kW"])
        if unit.kind == "rate" or first.kind == "rate":
            return layout.settle("from the unit", kind="rate")
        if not first.unit.name and not unit.is_metered and first.mentions("sensor"):
            return layout.settle("from the heading", kind="rate")
        kind, reason = _amount_or_counter(chosen, layout.holds)
        if kind == "amount" and layout.holds and not unit.is_metered:
            kind, reason = "rate", "a state holds until it changes"
        layout = layout.settle(reason, kind=kind)
    if layout.kind == "counter" and not unit.name:
        message = "the file does not say what its counter counts; set --unit, such as kWh"
        raise UnclearError(message, "unit", METER_UNITS)
    return layout


def keeps_rising(channel: Channel) -> bool:
    trend = Trend.of(channel)
    return trend.is_steady and trend.changes >= 3


def counter_beside(amounts: Channel, channels: Sequence[Channel]) -> tuple[Channel, str] | None:
    """A counter that rises by these amounts, and which end of its interval an amount's time is.

    The end is empty where both fit, as they do when every amount is the same.
    """
    used = amounts.series[amounts.series != 0]
    for counter in channels:
        if counter is amounts or len(used) < 2 or not counter.is_readable:
            continue
        scale = counter.unit.factor / amounts.unit.factor if amounts.unit.name else 1
        rises = counter.series.diff() * scale
        fitting = []
        for stamp, rise in (("end", rises), ("start", rises.shift(-1))):
            compared = rise.reindex(used.index).dropna()
            agrees = np.isclose(compared, used[compared.index], rtol=0.01, atol=0.0015)
            if len(compared) >= 2 and agrees.mean() >= 0.75:
                fitting.append(stamp)
        if fitting:
            return counter, fitting[0] if len(fitting) == 1 else ""
    return None


def _amount_or_counter(chosen: Sequence[Channel], holds: bool) -> tuple[str, str]:
    """Channels that are read together are of one kind, so the liveliest speaks for all."""
    trends = [(Trend.of(channel), channel) for channel in chosen[:16]]
    trend, channel = max(trends, key=lambda pair: pair[0].changes)
    if channel.kind == "amount":
        return "amount", "the file says so"
    is_named = channel.kind == "counter" or channel.mentions("counter")
    if (is_named or holds) and trend.is_steady:
        return "counter", "the file says so, and the values keep rising"
    if is_named and not trend.changes:
        return "counter", "the file says so"
    signs = trend.is_high + channel.mentions("maybe_counter")
    enough_rises = (100, 5, 2)[signs]
    if channel.mentions("total") and not trend.is_high:
        enough_rises = max(enough_rises, 12)  # the totals of bills rise from summer to winter
    if trend.is_steady and trend.rises >= enough_rises:
        return "counter", "the values keep rising"
    by_chance = 20 if channel.mentions("use") else 10  # so many amounts may rise in a row
    rises_mostly = trend.restarts or (trend.is_steady and (signs or trend.changes >= by_chance))
    rises_mostly = rises_mostly or _never_falls(channel, trend)
    # A named counter that falls now and then has been reset, or is not one after all.
    if rises_mostly or channel.kind == "counter" or (is_named and 2 * trend.rises > trend.changes):
        raise UnclearError(
            "the values may be a running count; set --kind to counter if they are, "
            "or to amount if each was used in its own interval",
            "kind",
            ["counter", "amount"],
        )
    return "amount", "the values do not keep rising"


def _never_falls(channel: Channel, trend: Trend) -> bool:
    """A short list of a dial's readings looks so. It takes fewer if they were read on odd days."""
    if trend.rises < trend.changes or channel.mentions("use", "total"):
        return False
    if channel.rows.duration.notna().any():
        return False  # a dial is read at a moment, and not over a period
    days = np.diff(channel.series.index) / DAY
    on_odd_days = len(days) > 1 and days.min() >= 1 and days.max() > 31 / 28 * days.min()
    return trend.rises >= (2 if on_odd_days else 6)
