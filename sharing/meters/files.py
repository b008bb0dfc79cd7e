"""Read a file of readings in any known format, packed or not."""

from pathlib import Path

from ...common.errors import at
from ...common.files import read_bytes
from .export import Export, Recall
from .hints import Hints


def read_readings(
    path: str | Path, hints: Hints | None = None, recall: Recall | None = None
) -> Export:
    with at(path):
        return parse_readings(read_bytes(path), hints, recall)


def parse_readings(
    content: bytes, hints: Hints | None = None, recall: Recall | None = None
) -> Export:
    from .steps import read  # it imports pandas, which `leeway --help` should not wait for

    return read(content, hints or Hints(), recall)
