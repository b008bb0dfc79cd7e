"""Equal slots of the local clock, and how readings of any length fall into them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .readings import Floats, Integers, Readings

JITTER = 1e-4  # A reading that overlaps a slot by fewer seconds than this is not in it.


class Pieces(NamedTuple):
    """Readings, cut wherever they cross from one slot into the next."""

    slot: Integers  # counted from 1970 by the local clock
    reading: Integers  # the position of the reading that the piece is from
    seconds: Floats


def cut(readings: Readings, length: float) -> Pieces:
    starts, ends = readings.clock, readings.clock + readings.durations
    first = np.floor((starts + JITTER) / length).astype(np.int64)
    counts = np.maximum(np.ceil((ends - JITTER) / length).astype(np.int64) - first, 1)
    reading = np.arange(len(readings))
    if (counts == 1).all():
        return Pieces(first, reading, readings.durations)
    reading = np.repeat(reading, counts)
    slot = first[reading] + np.arange(len(reading)) - (np.cumsum(counts) - counts)[reading]
    begin = np.maximum(starts[reading], slot * length)
    return Pieces(slot, reading, np.minimum(ends[reading], (slot + 1) * length) - begin)


def spread(readings: Readings, length: float) -> tuple[Integers, Floats]:
    """The slots that hold readings, and each one's amount or mean rate."""
    slot, reading, seconds = cut(readings, length)
    slots, place = np.unique(slot, return_inverse=True)
    amounts = readings.kind == "amount"
    whole = readings.durations[reading] if amounts else np.bincount(place, seconds)[place]
    return slots, np.bincount(place, readings.values[reading] * (seconds / whole)).astype(float)


def as_seen(raw: Readings, shared: Readings) -> Readings:
    """What a receiver of `shared` would take each raw reading to be, for comparing the two.

    If `shared` has as many values as `raw`, they are matched in order. Otherwise each shared
    value is taken to hold throughout its interval.
    """
    if len(shared) == len(raw):
        return raw.with_values(shared.values)
    rates, ends = shared.rates, raw.starts + raw.durations
    first = np.searchsorted(shared.starts, raw.starts + JITTER) - 1
    last = np.searchsorted(shared.starts, ends - JITTER) - 1
    if np.array_equal(first, last):
        return raw.with_rates(rates[first])
    edges = np.append(shared.starts, ends.max())
    area = np.append(0, np.cumsum(rates * np.diff(edges)))
    means = (np.interp(ends, edges, area) - np.interp(raw.starts, edges, area)) / raw.durations
    return raw.with_rates(np.where(first == last, rates[first], means))


def merged(readings: Readings) -> Readings:
    """Merge the readings that have the same start into one."""
    firsts = np.unique(readings.starts, return_index=True)[1]
    seconds = np.add.reduceat(readings.durations, firsts)
    rates = np.add.reduceat(readings.rates * readings.durations, firsts) / seconds
    return replace(readings[firsts], durations=seconds).with_rates(rates)
