"""One home's readings from several series: tariffs side by side, or a meter and its successor."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...common.errors import LeewayError
from ...common.words import slug
from ..readings import Readings
from ..slots import JITTER

METER = "\t"  # in the name of a series, between its home and its meter


def gather(channels: Sequence[Mapping[str, Readings]], notes: list[str]) -> dict[str, Readings]:
    """Each home's readings, from the series of the channels that are to be added up."""
    sites: dict[str, dict[str, Readings]] = defaultdict(dict)
    for name in dict.fromkeys(name for channel in channels for name in channel):
        parts = [channel[name] for channel in channels if name in channel]
        sites[slug(name.partition(METER)[0])][name] = _added(parts)
    homes: dict[str, Readings] = {}
    for meters in sites.values():
        if len(meters) > 1 and _follow_on([*meters.values()]):
            notes.append("Meters that follow one another are taken as one home's.")
            home, _, meter = next(iter(meters)).partition(METER)
            meters = {home or meter: _added([*meters.values()])}
        homes |= {name.replace(METER, " ").strip(): it for name, it in meters.items()}
    return homes


def _follow_on(meters: list[Readings]) -> bool:
    """Whether each begins when the one before has ended. Both may report the day of the change."""
    spans = sorted((meter.starts[0], meter.starts[-1]) for meter in meters)
    return all(first < begins and last <= begins for (first, last), (begins, _) in pairwise(spans))


def _added(parts: Sequence[Readings]) -> Readings:
    """Readings that overlap become one, so that the longer interval stands."""
    if len(parts) == 1:
        return parts[0]
    starts, durations, values, clocks = np.hstack(
        [(it.starts, it.durations, it.values, it.clock) for it in parts]
    )
    order = np.argsort(starts)
    reach = np.maximum.accumulate((starts + durations)[order])
    opens = np.flatnonzero(np.append(True, starts[order][1:] > reach[:-1] - JITTER))
    firsts = order[opens]
    lengths = np.maximum.reduceat(reach, opens) - starts[firsts]
    if len({(it.unit, it.kind) for it in parts}) > 1 or lengths.max() > 3 * durations.max():
        raise LeewayError("channels in other units or at other times cannot be added up")
    offsets = None if parts[0].offsets is None else (clocks - starts)[firsts].round()
    sums = np.add.reduceat(values[order], opens)
    return replace(parts[0], starts=starts[firsts], durations=lengths, values=sums, offsets=offsets)
