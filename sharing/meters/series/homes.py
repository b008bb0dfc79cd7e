"""Each home's readings, from tariffs side by side or from a meter and its successor."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from ....common.errors import LeewayError, quoted
from ....common.words import slug
from ...readings import Readings
from ...slots import JITTER
from ..channels import METER, Channel, take_turns
from ..layout import PLUS, Layout, UnclearError
from ..units import named_unit
from . import events
from .clocks import in_order, offsets_in, without_totals
from .intervals import as_readings

MAX_HOMES = 20_000


@dataclass(frozen=True)
class Home:
    name: str
    labels: list[str]  # what its rows have in their column `home`: one for each of its meters
    readings: Readings


def read_homes(channels: Sequence[Channel], layout: Layout, notes: list[str]) -> list[Home]:
    """Add up the channels for each home. What had to be assumed is added to `notes`."""
    in_turn = layout.kind != "counter" and not layout.holds
    if len(channels) > 1 and in_turn and take_turns(channels):
        channels = [_as_one(channels)]
    read = [_by_label(channel, layout, notes) for channel in channels]
    sites: dict[str, dict[str, Readings]] = defaultdict(dict)
    for label in dict.fromkeys(label for channel in read for label in channel):
        parts = [channel[label] for channel in read if label in channel]
        sites[slug(label.partition(METER)[0])][label] = _added(parts, layout)
    homes = []
    for meters in sites.values():
        if len(meters) > 1 and _follow_on([*meters.values()]):
            notes.append("Meters that follow one another are taken as one home's.")
            first = next(iter(meters))
            name = first.partition(METER)[0] or _name(first)
            homes.append(Home(name, list(meters), _added([*meters.values()], layout)))
        else:
            homes += [Home(_name(label), [label], one) for label, one in meters.items()]
    return homes


def _name(label: str) -> str:
    return label.replace(METER, " ").strip()


def _as_one(channels: Sequence[Channel]) -> Channel:
    rows = pd.concat(channel.rows.dropna(subset="value") for channel in channels)
    name = PLUS.join(channel.name for channel in channels)
    return replace(channels[0], name=name, load=lambda: rows.sort_index(kind="stable"))


def _by_label(channel: Channel, layout: Layout, notes: list[str]) -> dict[str, Readings]:
    """One channel's readings for each home and meter that has any."""
    unit = named_unit(layout.unit) if layout.unit else channel.unit
    if layout.kind == "rate" and unit.kind == "power":  # such as the highest power of each day
        unit = replace(unit, name=unit.name.removesuffix("h"))
    by_home = channel.rows.groupby("home", sort=False)
    if by_home.ngroups > MAX_HOMES:
        raise LeewayError(f"more than {MAX_HOMES:,} homes; split the file")
    if channel.series.empty:
        raise LeewayError(f"{quoted(channel.name)} holds no readings")
    homes, added = {}, 0
    for label, written in by_home:
        if written.value.isna().all():
            continue
        rows = written if layout.kind == "counter" else without_totals(written)
        if len(rows) < len(written):
            notes.append("Rows that only sum up other rows are left out.")
        rows = in_order(
            rows, layout.timezone, layout.duplicates, layout.kind in ("amount", "power")
        )
        if rows.value.count() == 1 and channel.rows.time.nunique() > 1 and not layout.step:
            rows = rows.fillna({"duration": np.diff(np.unique(channel.rows.time)).min()})
        if readings := as_readings(rows, layout, notes):
            homes[label] = replace(readings, values=readings.values * unit.factor, unit=unit.name)
        added += len(readings) - len(rows)
        if added > events.MAX_ADDED:
            raise UnclearError(events.TOO_MANY, "step")
    if not homes:
        raise LeewayError("a counter needs at least two readings")
    return homes


def _follow_on(meters: list[Readings]) -> bool:
    """Whether each begins when the one before has ended. Both may report the day of the change."""
    spans = sorted((meter.starts[0], meter.starts[-1]) for meter in meters)
    return all(first < begins and last <= begins for (first, last), (begins, _) in pairwise(spans))


def _added(parts: Sequence[Readings], layout: Layout) -> Readings:
    """The sum of several series. Those whose intervals cut across each other get a common step."""
    if len(parts) == 1:
        return parts[0]
    if len({(part.unit, part.kind) for part in parts}) > 1:
        raise LeewayError("channels in different units cannot be added up")
    total = _overlaid(parts)
    if total.durations.max() <= max(part.durations.max() for part in parts) + JITTER:
        return total
    step = events.round_step(max(part.step for part in parts))
    offset = 0 if total.offsets is None else total.offsets[0]
    stepped = [events.on_steps(replace(one, offsets=None), step, offset, False) for one in parts]
    summed = _overlaid(stepped)
    if layout.timezone:
        return replace(summed, offsets=offsets_in(layout.timezone, summed.starts))
    return (
        summed if total.offsets is None else replace(summed, offsets=np.full(len(summed), offset))
    )


def _overlaid(parts: Sequence[Readings]) -> Readings:
    """Readings that overlap become one, so that the longer interval stands."""
    starts, durations, values, clocks = np.hstack(
        [(part.starts, part.durations, part.values, part.clock) for part in parts]
    )
    order = np.argsort(starts)
    reach = np.maximum.accumulate((starts + durations)[order])
    opens = np.flatnonzero(np.append(True, starts[order][1:] > reach[:-1] - JITTER))
    firsts = order[opens]
    return replace(
        parts[0],
        starts=starts[firsts],
        durations=np.maximum.reduceat(reach, opens) - starts[firsts],
        values=np.add.reduceat(values[order], opens),
        offsets=None if parts[0].offsets is None else (clocks - starts)[firsts].round(),
    )
