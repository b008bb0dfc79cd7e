"""Settle the open parts of a layout from what the file shows. Where it shows nothing, ask."""

from collections.abc import Sequence

from ..channels import Channel
from ..known import matching, named
from ..layout import Layout
from .consumption import choose, find_named
from .kind import kind_of
from .stamp import stamp_of


def complete(layout: Layout, channels: Sequence[Channel]) -> Layout:
    """The layout with its channel, unit, kind and stamp."""
    layout = settle_channel(layout, channels)
    chosen = chosen_channels(layout, channels)
    known = named(layout.export)
    if known.unit and not any(channel.unit.name for channel in chosen):
        is_other_fuel = known.unit == "kWh" and chosen[0].commodity
        layout = layout if is_other_fuel else layout.settle(known.reason, unit=known.unit)
    layout = kind_of(layout, chosen)
    if layout.is_open("stamp"):
        stamp, reason = stamp_of(layout, chosen, channels)
        layout = layout.settle(reason, stamp=stamp)
    return layout


def settle_channel(layout: Layout, channels: Sequence[Channel]) -> Layout:
    if not layout.is_open("channel"):
        return layout
    known = named(layout.export)
    if names := matching(known.channel, [channel.name for channel in channels]):
        return layout.settle(known.reason, channel=tuple(names))
    chosen, reason = choose(channels, layout)
    return layout.settle(reason, channel=tuple(channel.name for channel in chosen))


def is_all(layout: Layout) -> bool:
    """Whether each channel is to be a home of its own."""
    return layout.text("channel").casefold() == "all"


def chosen_channels(layout: Layout, channels: Sequence[Channel]) -> list[Channel]:
    if is_all(layout):
        return list(channels)
    for channel in channels:  # a name may have a plus sign of its own
        if channel.name == layout.text("channel"):
            return [channel]
    return list(dict.fromkeys(find_named(channels, name) for name in layout.channel))
