"""Exports whose layout is known. They are listed in data/exports.yaml."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from ...common.documents import load_yaml
from .headings import DATA, words


@dataclass(frozen=True)
class KnownExport:
    name: str = ""
    header: Sequence[str] = ()
    channel: Sequence[str] = ()
    unit: str = ""
    dates: str = ""
    parts: dict[str, Any] = field(default_factory=dict)  # of the layout, whatever the file shows

    @property
    def reason(self) -> str:
        return f"as in exports from {self.name}"


def recognise(header: Sequence[str]) -> KnownExport:
    """The export that has this header, or an empty one that says nothing."""
    for export in known_exports():
        if all(matching([pattern], header) for pattern in export.header):
            return export
    return KnownExport()


def named(name: str) -> KnownExport:
    return next((export for export in known_exports() if export.name == name), KnownExport())


def matching(patterns: Sequence[str], names: Sequence[str]) -> list[str]:
    """The names that fit one of the patterns, whatever their case, accents and punctuation."""
    plain = ["*".join(map(_plain, pattern.split("*"))) for pattern in patterns]
    return [name for name in names if any(fnmatchcase(_plain(name), one) for one in plain)]


def _plain(text: str) -> str:
    return "".join(words(text))


@cache
def known_exports() -> list[KnownExport]:
    exports = []
    for row in load_yaml((DATA / "exports.yaml").read_text("utf-8")):
        own = {key: row.pop(key) for key in vars(KnownExport()) if key in row}
        exports.append(KnownExport(**own, parts=row))
    return exports
