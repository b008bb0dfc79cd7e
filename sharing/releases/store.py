"""The stored releases. They hold the noisy values and their times, never the readings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ...common.database import Database, Schema
from ..readings import Origin, Readings
from ..transforms import Transform, parse

SCHEMA = Schema(
    "releases",
    create_releases="""
        CREATE TABLE releases (
            person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
            number INTEGER NOT NULL,  -- of the person's release; its homes have a row each
            first REAL NOT NULL,
            last REAL NOT NULL,
            content TEXT NOT NULL  -- JSON
        );
        CREATE INDEX releases_by_person ON releases (person, last);
    """,
    key_releases_by_meter="""
        CREATE TABLE meters (
            id INTEGER PRIMARY KEY,
            person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
            name TEXT NOT NULL,
            is_named INTEGER NOT NULL,  -- by the person
            id_kind TEXT NOT NULL,  -- what its files call its number; empty if they give none
            key TEXT NOT NULL  -- for the keyed hashes of its numbers, files and channels
        );
        CREATE INDEX meters_by_person ON meters (person);
        CREATE TABLE meter_hashes (
            hash TEXT NOT NULL,
            meter INTEGER NOT NULL REFERENCES meters(id) ON DELETE CASCADE,
            PRIMARY KEY (hash, meter)
        );
        CREATE INDEX meter_hashes_by_meter ON meter_hashes (meter);
        -- An earlier release has no meter until the next release gives it one.
        ALTER TABLE releases ADD COLUMN meter INTEGER REFERENCES meters(id) ON DELETE CASCADE;
        ALTER TABLE releases ADD COLUMN channel TEXT NOT NULL DEFAULT '';
        CREATE INDEX releases_by_meter ON releases (meter);
    """,
)


@dataclass(frozen=True, eq=False)
class Draw:
    """The values that one release drew for one channel of one meter."""

    number: int  # of the person's release
    released: str
    setting: Transform
    noisy: Readings
    meter: int | None = None
    channel: str = ""
    knows_clock: bool = True  # earlier versions did not store whether the times are in UTC

    def content(self) -> dict[str, Any]:
        noisy = self.noisy
        return {
            "number": self.number,
            "released": self.released,
            "setting": str(self.setting),
            "noisy": np.array([noisy.starts, noisy.durations, noisy.values]).tolist(),
            "unit": noisy.unit,
            "offsets": None if noisy.offsets is None else noisy.offsets.tolist(),
            "timing": noisy.origin.timing,
            "commodity": noisy.origin.commodity,
        }

    @classmethod
    def from_content(cls, plain: dict[str, Any], meter: int | None, channel: str) -> Self:
        starts, durations, values = noisy = np.array(plain["noisy"], float)
        if not (np.isfinite(noisy).all() and durations.min() > 0 and (np.diff(starts) >= 0).all()):
            raise ValueError("its readings are not numbers in order of time")
        offsets = None if plain.get("offsets") is None else np.array(plain["offsets"], float)
        if offsets is not None and (offsets.shape != starts.shape or np.isnan(offsets).any()):
            raise ValueError("its offsets do not fit its readings")
        timing, commodity = str(plain.get("timing", "start")), str(plain.get("commodity", ""))
        origin = Origin(timing=timing, commodity=commodity)
        readings = Readings(
            starts, durations, values, str(plain["unit"]), "amount", offsets, origin
        )
        setting, released = parse(plain["setting"]), str(plain["released"])
        return cls(
            int(plain["number"]), released, setting, readings, meter, channel, "offsets" in plain
        )


def load_draws(db: Database, person: int, first: float, last: float) -> list[Draw]:
    """The draws that reach into a span of time, oldest first."""
    sql = "SELECT * FROM releases WHERE person = ? AND last > ? AND first < ? ORDER BY rowid"
    return [
        Draw.from_content(json.loads(row["content"]), row["meter"], row["channel"])
        for row in db.run(sql, [person, first, last])
    ]


def save_draw(db: Database, person: int, draw: Draw, content: dict[str, Any]) -> None:
    row = [person, draw.number, *span([draw.noisy]), json.dumps(content), draw.meter, draw.channel]
    db.run("INSERT INTO releases VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def next_number(db: Database, person: int) -> int:
    sql = "SELECT coalesce(max(number), 0) + 1 FROM releases WHERE person = ?"
    return db.run(sql, [person])[0][0]


def span(homes: Sequence[Readings]) -> tuple[float, float]:
    first = min(home.starts[0] for home in homes if home)
    return float(first), float(max(home.starts[-1] + home.durations[-1] for home in homes if home))
