"""Units of measure, and how files spell them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from .headings import mentions, words


@dataclass(frozen=True)
class Unit:
    name: str = ""  # what the values are shared in; empty when it is not known
    factor: float = 1
    kind: str = "amount"  # or "rate", or "power": a rate that becomes an amount in `name`

    @property
    def is_metered(self) -> bool:
        """Whether homes are billed in it, for energy, gas or water."""
        return self.name in ("kWh", "therms", "MJ", *VOLUMES)

    def converts_to(self, other: "Unit") -> bool:
        return (self.name, self.kind) == (other.name, other.kind)


VOLUMES = ("m³", "ft³", "gallons", "dl")
SPELLINGS = {  # the first of each is the one that Leeway writes
    "kWh kilowatthours kilowatthour kwhr kwhs": Unit("kWh"),
    "Wh watthours watthour": Unit("kWh", 1e-3),
    "MWh": Unit("kWh", 1e3),
    "kW kilowatt kilowatts kwatts": Unit("kWh", 1, "power"),
    "W watt watts": Unit("kWh", 1e-3, "power"),
    "MW": Unit("kWh", 1e3, "power"),
    "m3 m³": Unit("m³"),
    "litres l liters liter litre": Unit("m³", 1e-3),
    "dl": Unit("dl"),
    "ft3": Unit("ft³"),
    "ccf hcf": Unit("ft³", 100),
    "therms therm": Unit("therms"),
    "MJ": Unit("MJ"),
    "GJ": Unit("MJ", 1e3),
    "gallons gal": Unit("gallons"),
    "kvarh": Unit("kvarh"),
    "varh": Unit("kvarh", 1e-3),
    "kvar": Unit("kvarh", 1, "power"),
    "var": Unit("kvarh", 1e-3, "power"),
    "kVAh": Unit("kVAh"),
    "VAh": Unit("kVAh", 1e-3),
    "kVA": Unit("kVAh", 1, "power"),
    "VA": Unit("kVAh", 1e-3, "power"),
    "% percent": Unit("%", 1, "rate"),
    "°C": Unit("°C", 1, "rate"),
    "°F": Unit("°F", 1, "rate"),
    "V volts": Unit("V", 1, "rate"),
    "g": Unit("g", 1, "rate"),
    "lux lx": Unit("lx", 1, "rate"),
    "dB": Unit("dB", 1, "rate"),
    "ppm": Unit("ppm", 1, "rate"),
    "hPa": Unit("hPa", 1, "rate"),
}
UNITS = {word: unit for text, unit in SPELLINGS.items() for word in text.casefold().split()}
SYMBOLS = {unit: text.split()[0] for text, unit in SPELLINGS.items()}


def is_unit(cell: str) -> bool:
    return cell.strip("()[]").casefold() in UNITS


def named_unit(text: str) -> Unit:
    """The unit that a person names. One that Leeway does not know keeps its name."""
    return unit_in(text) or Unit(text[:20])


def unit_in(text: str) -> Unit | None:
    """The unit that a heading such as `Usage (kWh)` or `mains_w` mentions.

    A letter after a place is none, as in `Block W`. Of several, the one in brackets counts, then
    one that is no rating (`11 kW`), then one of several letters, then one that
    homes are billed in (`kWh/kvar`), then the last.
    """
    bracketed = {part.casefold() for part in re.findall(r"[(\[]([^()\[\]]+)", text)}
    found = []
    for position, (before, word) in enumerate(pairwise(["", *words(text)])):
        if word not in UNITS:
            continue
        if len(word) > 1 or word in bracketed or not mentions(before, "place"):
            merits = word in bracketed, not before.isdigit(), len(word) > 1, UNITS[word].is_metered
            found.append((*merits, position, word))
    if not found:
        return None
    unit = UNITS[max(found)[-1]]
    if re.search(r"(?<![A-Za-z])mW", text):  # milli, not mega
        return Unit(unit.name, unit.factor / 1e9, unit.kind)
    return unit
