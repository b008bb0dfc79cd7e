"""How a file is to be read. Every part is settled first, and the readings then follow from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...common.errors import LeewayError

CHOSEN = "your choice"
REMEMBERED = "your choice for an earlier file like this"
PLUS = " + "  # between columns that make up one time, or channels that are added up


class UnclearError(LeewayError):
    """The file does not show one part of its layout, so the person has to say it.

    `part` is the hint that settles it. `options` has the answers that fit, if they can be listed.
    """

    def __init__(self, message: str, part: str = "", options: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.part, self.options = part, list(options)


@dataclass(frozen=True)
class Layout:
    """A part is settled by the person, by a known export, or by evidence, in that order."""

    export: str = ""  # the name of the format or the known export
    table: str = ""  # which one, in a file with several

    # The columns of a table, by name
    time: tuple[str, ...] = ()  # one column, or a date and a time of day
    end: tuple[str, ...] = ()
    home: tuple[str, ...] = ()
    meter: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # they say which channel a row belongs to
    dates: str = ""
    decimal: str = ""

    # The values
    channel: tuple[str, ...] = ()  # several are added up, and ("all",) makes each a home
    unit: str = ""  # empty: each channel has the unit that the file states
    kind: str = ""  # amount, counter, rate or power
    stamp: str = ""
    holds: bool = False  # a row is a change of state, which holds until the next row
    timezone: str = ""
    step: str = ""
    gaps: str = ""
    duplicates: str = ""

    reasons: Mapping[str, str] = field(default_factory=dict)  # for each part that is settled

    def is_open(self, part: str) -> bool:
        return part not in self.reasons

    def settle(self, reason: str, **parts: Any) -> Self:
        """This layout, with those of the parts filled in that are still open."""
        new = {part: value for part, value in parts.items() if self.is_open(part)}
        return replace(self, **new, reasons={**self.reasons, **dict.fromkeys(new, reason)})

    def text(self, part: str) -> str:
        """A part as a person would give it."""
        value = getattr(self, part)
        return PLUS.join(value) if isinstance(value, tuple) else value
