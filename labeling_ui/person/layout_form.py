"""The form in which a person changes how their meter file is read."""

from dataclasses import dataclass, fields

from ...sharing.meters import Hints, UnclearError
from ...sharing.meters.hints import time_zones
from ...sharing.meters.units import SYMBOLS
from .uploads import Upload

LABELS = {
    "channel": "Column",
    "unit": "Unit",
    "kind": "Kind of values",
    "stamp": "A time marks the",
    "time": "Column of times",
    "dates": "Dates",
    "timezone": "Time zone",
    "step": "Step",
    "home": "Column of homes",
    "table": "Table",
    "decimal": "Decimal mark",
    "gaps": "Gaps",
    "duplicates": "Duplicates",
}
STEPS = ["1min", "5min", "15min", "30min", "1h", "1d"]


@dataclass(frozen=True)
class LayoutField:
    name: str
    label: str
    help: str
    value: str  # what the person has chosen
    blank: str  # what leaving it empty means
    options: list[str]
    is_closed: bool  # nothing but its options is allowed
    is_asked: bool  # the file cannot be read until this is set


def layout_fields(upload: Upload) -> list[LayoutField]:
    export, error = upload.export, upload.error
    offered = {"unit": list(SYMBOLS.values()), "step": STEPS, "timezone": time_zones()}
    offered |= export.options if export else {}
    asked = error.part if isinstance(error, UnclearError) else ""
    if isinstance(error, UnclearError) and error.options:
        offered[asked] = error.options
    hints = {hint.name: hint for hint in fields(Hints)}
    found = []
    for name, label in LABELS.items():
        value = upload.typed.get(name, "")
        options = offered.get(name) or Hints.choices(name)
        if name in ("table", "time", "home") and not (options or value or name == asked):
            continue
        if name == "channel" and len(options) > 1:
            options = [*options, "all"]
        is_closed = bool(options) and name not in ("unit", "step")
        found.append(
            LayoutField(
                name,
                label,
                "With “all”, each column is one home."
                if name == "channel"
                else hints[name].metadata["help"],
                value,
                "Choose" if name == asked else "As the file shows",
                list(dict.fromkeys(filter(None, [*options, value]))),
                is_closed,
                name == asked,
            )
        )
    return found
