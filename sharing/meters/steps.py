"""The steps of reading a file: open it, work out its layout, then read by that layout."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from ...common.archives import unpack
from ...common.errors import LeewayError, quoted
from ...common.files import decode
from ...common.spreadsheets import is_workbook, read_sheets
from ...common.words import slug
from ..readings import Origin, Readings
from . import evidence
from .cells import grid
from .channels import Channel, Source, check_count, names_of
from .eiep import is_eiep, with_headings
from .export import Export, Recall
from .green_button import GreenButtonFile
from .headings import mentions
from .hints import Hints
from .layout import CHOSEN, PLUS, REMEMBERED, Layout
from .nem12 import Nem12File, is_nem12
from .series.homes import Home, read_homes
from .tables import TableFile
from .units import SYMBOLS

LISTS = ("channel", "time", "home")  # the hints that may name several things


def read(content: bytes, hints: Hints, recall: Recall | None) -> Export:
    content = unpack(content)
    source = open_file(content)
    remembered = recall(source.header) if recall else Hints()
    try:
        return _read(source, sha256(content).hexdigest(), hints, remembered)
    except LeewayError as error:
        if earlier := [f"--{name} {value}" for name, value in remembered.given().items()]:
            error.args = (f"{error} (remembered from an earlier file: {', '.join(earlier)})",)
        raise


def _read(source: Source, file: str, hints: Hints, remembered: Hints) -> Export:
    layout = _with_hints(_with_hints(Layout(), hints, CHOSEN), remembered, REMEMBERED)
    layout = source.work_out(layout)
    if not (channels := source.channels(layout)):
        raise LeewayError("no readings found")
    check_count(channels)
    layout = evidence.complete(layout, channels)

    chosen = evidence.chosen_channels(layout, channels)
    notes = _notes(layout, chosen, channels)
    homes = _read_homes(chosen, layout, notes)
    origin = Origin(
        file=file,
        channel=_channel_key(layout, chosen, channels),
        commodity=chosen[0].commodity,
        timing=f"{layout.stamp} {layout.timezone}".strip(),
    )
    return Export(
        homes=_with_origins(homes, origin, source, layout),
        names=[home.name for home in homes],
        notes=list(dict.fromkeys(notes)),
        layout=layout if evidence.is_all(layout) else replace(layout, channel=_names(chosen)),
        unit=layout.unit or SYMBOLS.get(chosen[0].unit, chosen[0].unit.name),
        options={"channel": list(_names(channels)), **source.options(layout)},
        header=source.header,
        hints=Hints(**remembered.given() | hints.given()),
    )


def open_file(content: bytes) -> Source:
    sheets = read_sheets(content) if is_workbook(content) else {"": decode(content)}
    text = next(iter(sheets.values()), "")
    if not text.strip():
        raise LeewayError("the file is empty")
    if text.lstrip().startswith("<"):
        return GreenButtonFile(text)
    grids = {name: grid(sheet) for name, sheet in sheets.items()}
    first = next(iter(grids.values()))
    if is_eiep(first):
        return TableFile({"": with_headings(first)})
    return Nem12File(first) if is_nem12(first) else TableFile(grids)


def _with_hints(layout: Layout, hints: Hints, reason: str) -> Layout:
    parts = {
        part: tuple(value.split(PLUS)) if part in LISTS else value
        for part, value in hints.given().items()
    }
    return layout.settle(reason, **parts)


def _names(channels: Sequence[Channel]) -> tuple[str, ...]:
    return tuple(channel.name for channel in channels)


def _read_homes(chosen: Sequence[Channel], layout: Layout, notes: list[str]) -> list[Home]:
    if len({(channel.unit.name, channel.unit.kind) for channel in chosen}) > 1 and not layout.unit:
        raise LeewayError(
            "the channels have different units, and cannot be added up or compared; "
            "set --channel to one of them"
        )
    if not evidence.is_all(layout) or len(chosen) == 1:
        return read_homes(chosen, layout, notes)
    return [
        replace(home, name=f"{home.name} {channel.name}".strip())
        for channel in chosen
        for home in read_homes([channel], layout, notes)
    ]


def _notes(layout: Layout, chosen: Sequence[Channel], channels: Sequence[Channel]) -> list[str]:
    notes, first = [], chosen[0]
    name = quoted(PLUS.join(_names(chosen)))
    others = [channel for channel in channels if channel not in chosen]
    if others and layout.reasons["channel"] != CHOSEN:
        notes.append(f"Took {name} and left out {names_of(others)}. --channel picks another.")
    if all(_is_feed_in(channel) for channel in chosen):
        notes.append(f"By its name, {name} is what you generate or feed in, and not what you use.")
    if layout.kind == "counter":
        notes.append("The values are a running counter, so its rises are taken.")
    if not (layout.unit or first.unit.name):
        notes.append("The file names no unit, so the values stay in its own. --unit names one.")
    if not layout.timezone and (first.rows.offset == 0).all():
        notes.append("The times are in UTC, and so are the days. --timezone gives local days.")
    return notes


def _is_feed_in(channel: Channel) -> bool:
    return mentions(f"{channel.name} {channel.remarks}", "feed_in")


def _channel_key(layout: Layout, chosen: Sequence[Channel], channels: Sequence[Channel]) -> str:
    """Empty for the channel that Leeway takes unasked, which every export of a meter names anew."""
    name = slug(PLUS.join(sorted(_names(chosen))))
    if all(_is_feed_in(channel) for channel in chosen):
        return name
    if layout.reasons["channel"] not in (CHOSEN, REMEMBERED) or evidence.is_all(layout):
        return ""
    reasons = {part: why for part, why in layout.reasons.items() if part != "channel"}
    try:
        unasked = evidence.settle_channel(replace(layout, reasons=reasons), channels)
    except LeewayError:
        return name
    return "" if set(unasked.channel) == set(_names(chosen)) else name


def _with_origins(
    homes: Sequence[Home], origin: Origin, source: Source, layout: Layout
) -> list[Readings]:
    """Add the numbers of each home's meter, where they are its own and could be no one else's."""
    found = [[source.meter_ids(layout, label) for label in home.labels] for home in homes]
    ids = [{slug(one) for _, numbers in meters for one in numbers} for meters in found]
    holders = Counter(number for numbers in ids for number in numbers)
    result = []
    for home, meters, numbers in zip(homes, found, ids, strict=True):
        own = sorted(one for one in numbers if holders[one] == 1 and _is_serial_number(one))
        name = home.name if len(homes) > 1 and not own else ""
        known = replace(
            origin,
            meter_ids=tuple(one.lstrip("0") for one in own),
            id_kind=slug(meters[0][0]),
            home=name,
        )
        result.append(replace(home.readings, origin=known))
    return result


def _is_serial_number(text: str) -> bool:
    """Many files have a meter `1`, or a number that was blanked or that a spreadsheet rounded."""
    is_rounded = re.fullmatch(r"[\d.,]+e\+\d+|\d{15}0{2,}", text)
    return len(text) >= 5 and bool(re.search(r"[1-9]", text)) and not is_rounded
