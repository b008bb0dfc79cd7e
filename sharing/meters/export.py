"""Read a file of readings in any known format, packed or not."""

from dataclasses import dataclass
from pathlib import Path

from ...common.archives import unpack
from ...common.errors import LeewayError, at
from ...common.files import decode, read_bytes
from ...common.words import slug
from ..readings import Readings
from .hints import Hints


@dataclass(frozen=True)
class Export:
    """One channel of a file."""

    homes: list[Readings]  # in the order of the file
    names: list[str]  # what the file calls each home, if anything. Never for sharing.
    notes: list[str]  # what was chosen or assumed, for the person to check


def read_readings(path: str | Path, hints: Hints | None = None) -> Export:
    with at(path):
        return parse_readings(read_bytes(path), hints)


def parse_readings(content: bytes, hints: Hints | None = None) -> Export:
    # These import pandas, which `leeway --help` should not wait for.
    from .cells import grid
    from .channels import choose, explain
    from .green_button import read_green_button
    from .homes import gather
    from .nem12 import is_nem12, read_nem12
    from .series import read_homes
    from .table import read_table

    hints, text = hints or Hints(), decode(unpack(content))
    if not text.strip():
        raise LeewayError("the file is empty")
    if text.lstrip().startswith("<"):
        channels = read_green_button(text)
    else:
        cells = grid(text)
        channels = (read_nem12 if is_nem12(cells) else read_table)(cells, hints)
    if not channels:
        raise LeewayError("no readings found")
    notes: list[str] = []
    if slug(hints.channel) == "all":
        homes = {
            f"{home} {channel.name if channels[1:] else ''}".strip(): readings
            for channel in channels
            for home, readings in gather([read_homes(channel, hints, notes)], notes).items()
        }
    else:
        chosen = choose(channels, hints.channel)
        notes += [explain(chosen, channels)] if channels[1:] and not hints.channel else []
        homes = gather([read_homes(channel, hints, notes) for channel in chosen], notes)
    if len({(home.unit, home.kind) for home in homes.values()}) > 1:
        raise LeewayError("the channels have different units; set --channel to one of them")
    return Export(list(homes.values()), list(homes), list(dict.fromkeys(notes)))
