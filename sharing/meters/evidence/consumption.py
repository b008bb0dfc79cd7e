"""Which of a file's channels is the consumption.

Each piece of evidence rules some channels out. If more than one is left at the end, Leeway asks.
"""

import re
from collections.abc import Sequence
from unicodedata import category

import numpy as np
import pandas as pd

from ....common.errors import quoted
from ....common.words import slug
from ..channels import Channel, names_of, take_turns
from ..headings import mentions, other_words, phrases, words
from ..layout import PLUS, Layout, UnclearError
from ..units import is_unit, unit_in
from .kind import counter_beside, keeps_rising

MOST_COMPARED = 16  # channels; with more, only their headings are looked at
Channels = list[Channel]


def choose(channels: Sequence[Channel], layout: Layout) -> tuple[Channels, str]:
    """The channels that add up to the consumption, and the reason."""
    left = [channel for channel in channels if not is_money(channel)]
    if not left:
        raise _question(list(channels), "the values look like money, and not like readings")
    reason = "the others are money" if len(left) < len(channels) else "the file has no other"
    for narrow, why in EVIDENCE:
        if len(left) == 1:
            break
        if 0 < len(kept := narrow(left)) < len(left):
            left, reason = kept, why
    if len(left) == 1:
        return left, reason
    if _are_parts(left, "tariff") and left[0].unit.kind == "amount":
        return left, "they are the tariffs of one meter"
    if not layout.holds and all(one.mentions("use") for one in left) and take_turns(left):
        return left, "they take turns"
    raise _question(left, f"the readings could be {names_of(left, 'or')}")


def find_named(channels: Sequence[Channel], wanted: str) -> Channel:
    """The channel with this name, or the only one that has its words."""
    exact = [channel for channel in channels if slug(wanted) == slug(channel.name)]
    found = exact or [one for one in channels if set(words(wanted)) <= set(words(one.name))]
    if len(found) != 1:
        message = f"--channel: {quoted(wanted)} is not one of {names_of(channels, 'or')}"
        raise UnclearError(message, "channel", [channel.name for channel in channels])
    return found[0]


def is_money(channel: Channel) -> bool:
    text = f"{channel.name} {channel.unit.name}"
    if mentions(text, "money") or any(category(sign) == "Sc" for sign in text):
        return True
    is_price = re.search(r"\b(c|ct|p) ?/ ?kwh", channel.name, re.IGNORECASE)
    is_amount_used = "amount" in words(channel.name) and channel.mentions("use")
    is_payment = channel.mentions("payment") and not (is_amount_used or channel.mentions("tariff"))
    return bool(is_price) or (is_payment and not channel.unit.name)


def _question(channels: Channels, opening: str) -> UnclearError:
    options = [channel.name for channel in channels]
    advice = "set --channel to the one to read, or to 'all' if each is a home"
    if _are_parts(channels, "phase") or any(one.mentions("tariff") for one in channels):
        options.insert(0, PLUS.join(options))
        advice = "set --channel to one, or to a sum such as 'A + B' if each is only a part"
    return UnclearError(f"{opening}; {advice}", "channel", options)


def _are_parts(channels: Channels, meaning: str) -> bool:
    """Whether each channel names a tariff, or a phase, of its own, and all are in one unit."""
    parts = [tuple(phrases(channel.name, meaning)) for channel in channels]
    units = {(channel.unit.name, channel.unit.kind) for channel in channels}
    return all(parts) and len(set(parts)) == len(parts) and len(units) == 1


def _is_remark(channel: Channel) -> bool:
    is_peak_power = channel.unit.kind == "power" and "peak" in words(channel.name)
    return channel.mentions("remark") or is_peak_power


def _is_consumption_like(channel: Channel) -> bool:
    return channel.unit.is_metered or channel.mentions("use")


def _can_compare(channels: Channels) -> bool:
    return len(channels) <= MOST_COMPARED and all(channel.is_readable for channel in channels)


def _not_feed_in_or_remarks(channels: Channels) -> Channels:
    """What is left must look like a meter's values too, if what is ruled out does."""
    plain = [one for one in channels if not _is_remark(one)]
    drawn = [one for one in channels if not one.mentions("feed_in", "derived")]
    kept = [one for one in plain if one in drawn]
    if any(map(_is_consumption_like, kept)) or not any(map(_is_consumption_like, channels)):
        return kept
    if any(map(_is_consumption_like, drawn)):
        return drawn
    return plain  # such as a file of solar production


def _not_mirroring_counters(channels: Channels) -> Channels:
    if not _can_compare(channels):
        return channels
    mirrored = [counter_beside(channel, channels) for channel in channels]
    counters = [found[0] for found in mirrored if found]
    return [channel for channel in channels if channel not in counters]


def _with_a_unit_or_named(channels: Channels) -> Channels:
    return [channel for channel in channels if _is_consumption_like(channel)]


def _electricity(channels: Channels) -> Channels:
    others = [one for one in channels if one.commodity or one.unit.name not in ("kWh", "")]
    kept = [channel for channel in channels if channel not in others]
    return kept if any(map(_is_consumption_like, kept)) else channels


def _as_energy(channels: Channels) -> Channels:
    """Gas may be told both by its volume and by its energy."""
    if {channel.commodity for channel in channels} != {"gas"}:
        return channels
    return [channel for channel in channels if channel.unit.name == "kWh"]


def _not_empty(channels: Channels) -> Channels:
    if not _can_compare(channels):
        return channels
    kept = [channel for channel in channels if channel.series.any()]
    named = [channel for channel in channels if channel.mentions("use")]
    if named and not any(channel in kept for channel in named):
        return channels  # the home may really have used nothing
    return kept


def _not_constant(channels: Channels) -> Channels:
    """A number that never changes, under a heading that names no quantity, is an id or a year."""
    if not _can_compare(channels):
        return channels
    return [
        one
        for one in channels
        if one.series.nunique() > 1 or unit_in(one.name) or one.mentions("use", "value", "tariff")
    ]


def _sum_of_the_others(channels: Channels) -> Channels:
    if not 2 < len(channels) <= MOST_COMPARED or not _can_compare(channels):
        return channels
    table = pd.concat([one.series * one.unit.factor for one in channels], axis=1).fillna(0)
    totals = table.sum(axis=1).to_numpy()
    if (table < 0).any(axis=None) or not totals.any():
        return channels  # a sum with something negative in it is the net use
    for channel, values in zip(channels, table.to_numpy().T, strict=True):
        if np.isclose(values, totals - values, rtol=0.01, atol=0.002)[totals != 0].mean() > 0.95:
            return [channel]
    return channels


def _finest_of_a_family(channels: Channels) -> Channels:
    """Unlike feed-in and net use, consumption is never negative. Then finer is better."""
    if len({one.family or one.name for one in channels}) > 1 or not _can_compare(channels):
        return channels
    merits = [(bool((one.series >= 0).all()), len(one.series)) for one in channels]
    return [one for one, merit in zip(channels, merits, strict=True) if merit == max(merits)]


def _one_of_equals(channels: Channels) -> Channels:
    if not _can_compare(channels):
        return channels
    first = channels[0]
    are_equal = all(one.unit == first.unit and one.series.equals(first.series) for one in channels)
    return [first] if are_equal and not first.mentions("tariff", "phase") else channels


def _plainly_named(channels: Channels) -> Channels:
    """`Usage (kWh)` is the whole, where `Heat pump usage (kWh)` may be a part.

    Beside a tariff it may be just the other tariff.
    """
    if any(channel.mentions("tariff") for channel in channels):
        return [
            channel
            for channel in channels
            if channel.mentions("total") and not channel.mentions("tariff")
        ]
    plain = [channel for channel in channels if _is_plain(channel)]
    named = [channel for channel in plain if channel.mentions("use", "total")]
    if not named and any(channel.mentions("use") for channel in channels):
        return channels
    return named or plain


def _is_plain(channel: Channel) -> bool:
    heading = re.sub(r"^sensor\.|\d+ ?min\w*", "", channel.name)
    meanings = ("use", "total", "value", "filler", "sensor", "counter", "maybe_counter")
    return all(map(is_unit, other_words(heading, *meanings))) and bool(words(heading))


def _amounts(channels: Channels) -> Channels:
    """Power and counters say the same as plain amounts, less directly."""
    if not all(map(_is_plain, channels)) and len({one.family for one in channels}) > 1:
        return channels
    energy = [one for one in channels if one.unit.kind == "amount"]
    if _can_compare(energy):
        energy = [one for one in energy if not keeps_rising(one)] or energy
    return [one for one in energy if unit_in(one.name)] or energy


EVIDENCE = (
    (_not_feed_in_or_remarks, "by their headings, the others are not the consumption"),
    (_not_mirroring_counters, "the counter beside it rises by these amounts"),
    (_with_a_unit_or_named, "the others have no unit of energy, gas or water"),
    (_electricity, "the others are not electricity"),
    (_as_energy, "the others give the same gas by its volume"),
    (_not_empty, "the others hold only zeros"),
    (_not_constant, "the others never change"),
    (_sum_of_the_others, "it is the sum of the others"),
    (_finest_of_a_family, "it is the finest that is never negative"),
    (_one_of_equals, "the others repeat it"),
    (_plainly_named, "its heading names the whole consumption"),
    (_amounts, "the others are power or a counter"),
)
