"""Units of measure, and how files spell them."""

import re
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Unit:
    name: str = ""  # what the values are shared in; empty when it is not known
    factor: float = 1
    kind: str = "amount"  # or "rate", or "power": a rate that becomes an amount in `name`


UNITS = {
    spelling: unit
    for spellings, unit in {
        "kwh kilowatthours kilowatthour": Unit("kWh"),
        "wh watthours watthour": Unit("kWh", 1e-3),
        "mwh": Unit("kWh", 1e3),
        "kw kilowatt kilowatts": Unit("kWh", 1, "power"),
        "w watt watts": Unit("kWh", 1e-3, "power"),
        "mw": Unit("kWh", 1e3, "power"),
        "m3 m³": Unit("m³"),
        "l litres liters": Unit("m³", 1e-3),
        "ft3": Unit("ft³"),
        "ccf": Unit("ft³", 100),
        "therm therms": Unit("therms"),
        "gal gallons": Unit("gallons"),
        "kvarh": Unit("kvarh"),
        "varh": Unit("kvarh", 1e-3),
        "kvar": Unit("kvarh", 1, "power"),
        "var": Unit("kvarh", 1e-3, "power"),
        "kva": Unit("kVAh", 1, "power"),
        "va": Unit("kVAh", 1e-3, "power"),
        "% percent": Unit("%", 1, "rate"),
        "°c": Unit("°C", 1, "rate"),
        "°f": Unit("°F", 1, "rate"),
        "v volts": Unit("V", 1, "rate"),
        "g": Unit("g", 1, "rate"),
        "lux lx": Unit("lx", 1, "rate"),
        "db": Unit("dB", 1, "rate"),
    }.items()
    for spelling in spellings.split()
}
LABELS = {"block", "wing", "phase", "zone", "tariff", "sector", "group", "class", "type", "room"}


def words(text: str) -> list[str]:
    """The words of a name, in lower case: `meterId` has two, and `kWh` one."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text).casefold()
    joined = re.sub(
        r"(?<=watt)[\s_-](?=hour)|(?<=(?<![a-z])[km])[\s_-](?=w|va)|(?<=w)[\s_·.*-](?=h\b)",
        "",
        spaced,
    )
    return re.findall(r"%|k?wh(?=\d)|°?[^\W_]+", joined)


def unit_in(text: str) -> Unit | None:
    """The unit that a name such as `Usage (kWh)` or `mains_w` mentions.

    A letter after a label is none, as in `Block W`. Of several, the one in brackets counts, then
    one that is no rating (`11 kW`), then one of several letters, then the last.
    """
    bracketed = {it.casefold() for it in re.findall(r"[(\[]([^()\[\]]+)", text)}
    found = [
        (word in bracketed, not before.isdigit(), len(word) > 1, place, word)
        for place, (before, word) in enumerate(pairwise(["", *words(text)]))
        if word in UNITS and not (len(word) == 1 and before in LABELS and word not in bracketed)
    ]
    unit = UNITS[max(found)[-1]] if found else None
    if unit and re.search(r"(?<![A-Za-z])mW", text):  # milli, not mega
        return Unit(unit.name, unit.factor / 1e9, unit.kind)
    return unit
