"""Green Button XML (ESPI): an Atom feed whose entries point to each other by links."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element, ParseError

import numpy as np
import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from ...common.errors import LeewayError, quoted
from ..readings import HOUR
from .channels import Channel
from .clocks import offsets_in
from .hints import Hints
from .homes import METER
from .units import UNITS, Unit

MAX_TAGS = 4_000_000
UOM = {"72": "wh", "38": "w", "42": "m3", "119": "ft3", "169": "therm", "128": "gal", "134": "l"}
UOM |= {"73": "varh", "63": "var", "61": "va", "29": "v"}
FLOWS = {"1": "consumption", "4": "net", "19": "export"}
COMMODITIES = {"7": "gas", "9": "water"}
COUNTERS = {"1", "2", "3", "9"}  # values of accumulationBehaviour
NORTH_AMERICAN_SUMMER = "360E2000"  # the dstStartRule for the second Sunday of March


def read_green_button(text: str) -> list[Channel]:
    feed = _parse(text)
    entries = feed.findall("{*}entry") or [feed]
    types = {
        _links(entry, "self")[0]: found
        for entry in entries
        if (found := entry.find(".//{*}ReadingType")) is not None
    }
    meters = {
        _links(entry, "self")[0]: types[link]
        for entry in entries
        if entry.find(".//{*}MeterReading") is not None
        for link in _links(entry, "related")
        if link in types
    }
    blocks = defaultdict(list)
    for entry in entries:
        if readings := entry.findall(".//{*}IntervalReading"):
            links = [*_links(entry, "self"), *_links(entry, "up"), *_links(entry, "related")]
            owners = (link.split("/IntervalBlock")[0] for link in links)
            stated = [meters[owner] for owner in owners if owner in meters] or [*types.values()]
            if stated[1:] and len({_describe(it) for it in stated}) > 1:
                raise LeewayError("a block of readings is not linked to one ReadingType")
            name, unit, kind = _describe(stated[0] if stated else Element("ReadingType"))
            point, linked, _ = links[0].partition("/MeterReading")
            home = METER + point if linked else ""
            blocks[name, replace(unit, factor=1), kind].append((home, unit.factor, readings))
    if not blocks:
        raise LeewayError("no IntervalReading found; this is not Green Button usage data")
    clock = feed.find(".//{*}LocalTimeParameters")
    return [
        Channel(name, unit, partial(_rows, found, clock), Hints(kind=kind))
        for (name, unit, kind), found in blocks.items()
    ]


def _parse(text: str) -> Element:
    if text.count("<") > MAX_TAGS:
        raise LeewayError(f"more than {MAX_TAGS:,} XML tags; download a shorter period")
    try:
        return ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise LeewayError("XML with a DOCTYPE or entities is not accepted") from error
    except ParseError as error:
        raise LeewayError(f"not valid XML: {error}") from error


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


def _describe(reading_type: Element) -> tuple[str, Unit, str]:
    """The name of a ReadingType's channel, its unit with the multiplier, and its kind."""
    spelling = UOM.get(_text(reading_type, "uom"), "")
    unit = UNITS.get(spelling, Unit())
    power = _number(_text(reading_type, "powerOfTenMultiplier") or "0", "powerOfTenMultiplier", 12)
    counter = _text(reading_type, "accumulationBehaviour") in COUNTERS and unit.kind == "amount"
    name = [
        COMMODITIES.get(_text(reading_type, "commodity"), ""),
        FLOWS.get(_text(reading_type, "flowDirection") or "1", "other"),
        "counter" if counter else "",
        f"({spelling})" if spelling != "wh" else "",
    ]
    kind = "counter" if counter else "amount" if unit.kind == "amount" else ""
    return " ".join(filter(None, name)), replace(unit, factor=unit.factor * 10**power), kind


def _rows(blocks: list[tuple[str, float, list[Element]]], clock: Element | None) -> pd.DataFrame:
    found = []
    for home, factor, readings in blocks:
        for reading in readings:
            inner = (part for child in reading for part in (child, *child))
            parts = {part.tag.rpartition("}")[2]: part.text for part in inner}
            start, length = (_number(parts.get(tag), tag, 4e9) for tag in ("start", "duration"))
            value = _number(parts["value"], "value") if parts.get("value") else np.nan
            found.append((home, start, length, value * factor))
    rows = pd.DataFrame(found, columns=["home", "time", "duration", "value"])
    rows = rows.sort_values(["home", "time", "duration"], ascending=[True, True, False])
    after = rows.groupby("home").shift(-1)
    told_finer = (after.time < rows.time + rows.duration) & (2 * after.duration <= rows.duration)
    rows = rows[~told_finer].set_axis(np.zeros((~told_finer).sum(), int))  # XML has no lines

    offset = 0 if clock is None else _number(_text(clock, "tzOffset") or "0", "tzOffset", 14 * HOUR)
    if offset and clock is not None and _text(clock, "dstStartRule") == NORTH_AMERICAN_SUMMER:
        as_in_new_york = rows.time.to_numpy() + offset + 5 * HOUR
        summer = offsets_in("America/New_York", as_in_new_york) + 5 * HOUR
        rows["offset"] = offset + summer * (_text(clock, "dstOffset") != "0")
    else:
        rows["offset"] = offset
    return rows.assign(time=rows.time + rows.offset)
