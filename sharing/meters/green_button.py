"""Green Button XML: an Atom feed whose entries point to each other by links.

The codes are those of the NAESB ESPI schema.
"""

import re
from calendar import monthrange
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from xml.etree.ElementTree import Element, ParseError

import numpy as np
import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from ...common.errors import LeewayError, quoted
from ..readings import DAY, HOUR, Floats
from .channels import METER, Channel
from .layout import Layout
from .units import UNITS, Unit

MAX_TAGS = 4_000_000
UOM = {"72": "wh", "38": "w", "73": "varh", "63": "var", "71": "vah", "61": "va", "29": "v"}
UOM |= {"42": "m3", "166": "m3", "167": "m3", "119": "ft3", "120": "ft3", "169": "therm"}
UOM |= {"128": "gal", "134": "l", "23": "°c"}
FLOWS = {"0": "consumption", "1": "consumption", "4": "net", "19": "export", "20": "gross"}
COMMODITIES = {"7": "gas", "8": "gas", "9": "water", "11": "water"}
SERVICES = {"1": "gas", "2": "water"}  # the kind of a UsagePoint's ServiceCategory
COUNTERS = {"1", "2", "3", "9", "13", "14"}  # accumulationBehaviour
EXTREMES = {"8": "maximum", "9": "minimum"}  # dataQualifier
PHASES = {"128": "L1", "64": "L2", "32": "L3"}
NORTH_AMERICAN_SUMMER = "360E2000"  # from the second Sunday of March


@dataclass(frozen=True)
class ReadingType:
    name: str
    unit: Unit  # with the multiplier
    kind: str
    interval: str | None  # the seconds of a reading that states none


@dataclass(frozen=True)
class Block:
    home: str
    type: ReadingType
    element: Element


class GreenButtonFile:
    def __init__(self, text: str) -> None:
        feed = _parse(text)
        self._clock = feed.find(".//{*}LocalTimeParameters")
        self._blocks: dict[tuple[str, Unit, str], list[Block]] = defaultdict(list)
        for block in _blocks(feed):
            key = block.type.name, replace(block.type.unit, factor=1), block.type.kind
            self._blocks[key].append(block)
        if not self._blocks:
            raise LeewayError("no IntervalReading found; this is not Green Button usage data")
        self.header = ["Green Button", *(name for name, _, _ in self._blocks)]

    def work_out(self, layout: Layout) -> Layout:
        return replace(layout, export="Green Button").settle("the format says so", stamp="start")

    def channels(self, layout: Layout) -> list[Channel]:
        return [
            Channel(name, unit, partial(_rows, blocks, self._clock), kind=kind)
            for (name, unit, kind), blocks in self._blocks.items()
        ]

    def meter_ids(self, layout: Layout, home: str) -> tuple[str, list[str]]:
        """It names no kind, since another UsagePoint id does not prove another meter."""
        return "", [home.rpartition("/")[2]]

    def options(self, layout: Layout) -> dict[str, list[str]]:
        return {}


def _parse(text: str) -> Element:
    if text.count("<") > MAX_TAGS:
        raise LeewayError(f"more than {MAX_TAGS:,} XML tags; download a shorter period")
    try:
        return ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise LeewayError("XML with a DOCTYPE or entities is not accepted") from error
    except ParseError as error:
        raise LeewayError(f"not valid XML: {error}") from error


def _blocks(feed: Element) -> list[Block]:
    """Each IntervalBlock, with the ReadingType and the UsagePoint that its links lead to."""
    entries = feed.findall("{*}entry") or [feed]
    types, services = _by_link(entries, "ReadingType"), _by_link(entries, "ServiceCategory")
    type_of_meter = {
        _links(entry, "self")[0]: types[link]
        for entry in entries
        if entry.find(".//{*}MeterReading") is not None
        for link in _links(entry, "related")
        if link in types
    }
    fuel_of = {link: SERVICES.get(_text(service, "kind"), "") for link, service in services.items()}
    fuels = set(fuel_of.values())
    only_fuel = fuels.pop() if len(fuels) == 1 else ""

    @cache  # A feed has many blocks of each type.
    def describe(stated: tuple[Element, ...], fuel: str) -> ReadingType:
        possible = stated or [*types.values()] or [Element("ReadingType")]
        described = [_describe(element, fuel) for element in possible]
        if len({replace(one, interval=None) for one in described}) > 1:
            raise LeewayError("a block of readings is not linked to one ReadingType")
        return described[0]

    blocks = []
    for entry in entries:
        if entry.find(".//{*}IntervalReading") is None:
            continue
        links = [*_links(entry, "self"), *_links(entry, "up"), *_links(entry, "related")]
        point, is_linked, _ = links[0].partition("/MeterReading")
        meters = [link.split("/IntervalBlock")[0] for link in links]
        stated = tuple(type_of_meter[meter] for meter in meters if meter in type_of_meter)
        reading_type = describe(stated, fuel_of.get(point, only_fuel))
        home = METER + point if is_linked else ""
        for element in entry.findall(".//{*}IntervalReading/.."):
            blocks.append(Block(home, reading_type, element))
    return blocks


def _by_link(entries: list[Element], tag: str) -> dict[str, Element]:
    found = ((entry, entry.find(f".//{{*}}{tag}")) for entry in entries)
    return {_links(entry, "self")[0]: element for entry, element in found if element is not None}


def _links(entry: Element, relation: str) -> list[str]:
    links = entry.findall(f"{{*}}link[@rel='{relation}']")
    return [link.get("href", "").strip("/") for link in links] or [""]


def _text(element: Element, tag: str) -> str:
    return element.findtext(f"{{*}}{tag}", "").strip()


def _number(text: str | None, tag: str, limit: float = 1e15) -> float:
    try:
        if abs(number := float(text or "")) <= limit:
            return number
    except ValueError:
        pass
    raise LeewayError(f"<{tag}> holds {quoted(text or '')}, which is not a usable number")


def _describe(element: Element, fuel: str) -> ReadingType:
    spelling = UOM.get(_text(element, "uom"), "")
    unit = UNITS.get(spelling, Unit())
    power = _number(_text(element, "powerOfTenMultiplier") or "0", "powerOfTenMultiplier", 12)
    extreme = EXTREMES.get(_text(element, "dataQualifier"), "")
    if unit.kind != "amount":
        kind = "rate" if extreme else ""  # the highest power of an hour is not its energy
    else:
        kind = "counter" if _text(element, "accumulationBehaviour") in COUNTERS else "amount"
    name = [
        COMMODITIES.get(_text(element, "commodity"), fuel),
        extreme,
        FLOWS.get(_text(element, "flowDirection") or "1", "other"),
        PHASES.get(_text(element, "phase"), ""),
        "counter" if kind == "counter" else "",
        "cost" if _text(element, "uom") == "80" else "",
        f"({spelling})" if spelling not in ("wh", "") else "",
    ]
    unit = replace(unit, factor=unit.factor * 10**power)
    interval = _text(element, "intervalLength") or None
    return ReadingType(" ".join(filter(None, name)), unit, kind, interval)


def _rows(blocks: list[Block], clock: Element | None) -> pd.DataFrame:
    found = []
    for block in blocks:
        # A reading without a timePeriod follows the one before, from the start of its block.
        following: str | float | None = block.element.findtext("{*}interval/{*}start")
        for reading in block.element.iterfind("{*}IntervalReading"):
            inner = (part for child in reading for part in (child, *child))
            parts = {part.tag.rpartition("}")[2]: part.text for part in inner}
            start = _number(parts.get("start") or str(following or ""), "start", 4e9)
            length = _number(parts.get("duration", block.type.interval), "duration", 4e9)
            value = _number(parts["value"], "value") if parts.get("value") else np.nan
            following = start + length
            time = following if block.type.kind == "counter" else start  # it is read at the end
            found.append((block.home, time, length, value * block.type.unit.factor))
    rows = pd.DataFrame(found, columns=["home", "time", "duration", "value"])
    rows = rows.sort_values(["home", "time"]).set_axis(np.zeros(len(rows), int))  # XML has no lines
    offsets = 0 if clock is None else _offsets(clock, rows.time.to_numpy())
    return rows.assign(time=rows.time + offsets, offset=offsets)


def _offsets(clock: Element, utc: Floats) -> Floats:
    """How far the local clock is ahead of UTC at these times, by the LocalTimeParameters."""
    standard = _number(_text(clock, "tzOffset") or "0", "tzOffset", 14 * HOUR)
    saving = _number(_text(clock, "dstOffset") or "0", "dstOffset", 14 * HOUR)
    if not standard and _text(clock, "dstStartRule").upper() == NORTH_AMERICAN_SUMMER:
        saving = 0  # no such place exists: the utility has written its local times as UTC
    winter_clock = utc + standard
    years = winter_clock.astype("M8[s]").astype("M8[Y]").astype(int) + 1970
    is_summer = np.zeros(len(utc), bool)
    for year in np.unique(years).tolist():
        begins = _change_of_clocks(_text(clock, "dstStartRule"), year)
        ends = _change_of_clocks(_text(clock, "dstEndRule"), year)
        if begins is not None and ends is not None:
            has_begun, has_ended = winter_clock >= begins, winter_clock >= ends - saving
            # South of the equator, the summer runs over the turn of the year.
            in_summer = has_begun & ~has_ended if begins < ends else has_begun | ~has_ended
            is_summer |= in_summer & (years == year)
    return standard + saving * is_summer


def _change_of_clocks(rule: str, year: int) -> float | None:
    """The local time that a DstRuleType names. FFFFFFFF and other impossible rules name none."""
    if not re.fullmatch(r"[0-9a-fA-F]{8}", rule):
        return None
    bits = int(rule, 16)
    seconds, hours, weekday = bits & 0xFFF, (bits >> 12) & 0x1F, (bits >> 17) & 0x7
    day, operator, month = (bits >> 20) & 0x1F, (bits >> 25) & 0x7, bits >> 28
    if seconds >= HOUR or hours > 23 or not 1 <= month <= 12:
        return None
    days = [date(year, month, number + 1) for number in range(monthrange(year, month)[1])]
    weekdays = [one for one in days if one.isoweekday() == weekday]
    if operator == 0:  # on that day of the month
        fitting = [one for one in days if one.day == day]
    elif operator == 1:  # on that weekday, on or after that day of the month
        fitting = [one for one in weekdays if one.day >= day]
    else:  # on the first to the fifth such weekday of the month, or (7) on the last
        fitting = weekdays[-1:] if operator == 7 else weekdays[operator - 2 :]
    if not fitting:
        return None
    return (fitting[0] - date(1970, 1, 1)).days * DAY + hours * HOUR + seconds
