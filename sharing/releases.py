"""What a person has sent away with noise, so that sharing it again gives nothing to average.

The store holds the noisy values and their times, never the readings.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from typing import Any

import numpy as np

from ..common.database import Database, Schema, now
from ..common.errors import LeewayError, quoted
from ..common.progress import Progress, quietly
from ..common.words import count, listing
from .readings import DAY, Floats, Readings
from .recall import Stored, digits, marks, recall
from .slots import JITTER
from .transforms import Private, Transform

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
)
IN_DOUBT = (
    "these times were shared under this setting before, and the readings are too few to tell "
    "whether it was from this meter; share whole days"
)


@dataclass(frozen=True)
class Release:
    homes: list[Readings]  # what may leave the machine
    reused: int = 0  # how many readings had been released under this setting before
    withheld: int = 0  # how many are left out, since they may have been
    epsilon_per_day: float | None = None  # spent on these days so far, at worst; None if none was
    epsilon_per_reading: float | None = None
    other_settings: tuple[str, ...] = ()  # under which some of these days went out with noise

    @property
    def notes(self) -> list[str]:
        """What the person should be told."""
        notes = []
        if self.reused:
            again = count(self.reused, "reading")
            notes.append(f"{again} had been shared this way before, and kept the same noise.")
        if self.withheld:
            notes.append(f"Left out {count(self.withheld, 'reading')}: {IN_DOUBT}.")
        if self.other_settings:
            notes.append(
                f"Some of these days were also shared as {listing(self.other_settings)}. "
                "Whoever holds several versions learns more than from one."
            )
        if self.epsilon_per_day is not None:
            notes.append(
                f"Total ε on these days so far: {self.epsilon_per_day:.4g} for a day, "
                f"{self.epsilon_per_reading:.4g} for a reading. It does not cover anything "
                "shared without differential privacy."
            )
        return notes


class Releases:
    """One person's releases. `person` is their id in the table `people`."""

    def __init__(self, db: Database, person: int) -> None:
        db.require(SCHEMA)
        self._db, self._person = db, person

    def release(
        self, homes: Sequence[Readings], transform: Transform, progress: Progress = quietly
    ) -> Release:
        """Transform readings that will leave the machine. New noise is stored before it returns."""
        if not transform.noisy or not any(homes):
            each = progress(homes, len(homes), transform.title)
            return Release([transform.apply(home) for home in each])
        transform = transform.settled(homes[0].unit)
        while True:  # noise is slow to draw, so the database is not held meanwhile
            number = _next_number(self._db, self._person)
            stored = self._load(homes)
            same = [row for row in stored if row.setting == transform]
            shared, added = [], []
            recalled = zip(homes, recall(homes, same), strict=True)
            for home, (values, doubt) in progress(recalled, len(homes), transform.title):
                if (new := np.isnan(values) & ~doubt).any():
                    noisy = transform.apply(home[new])
                    values[new] = noisy.values
                    checks = marks(home, new), digits(home.values[new])
                    added.append(Stored(number, now(), transform, noisy, *checks))
                shared.append(home.with_values(values)[~doubt])
            if not any(shared):
                raise LeewayError(IN_DOUBT)
            with self._db.transaction():
                if number == _next_number(self._db, self._person):  # else another came first
                    _save(self._db, self._person, added)
                    break
        size = sum(map(len, shared))
        reused, withheld = size - sum(len(row.noisy) for row in added), sum(map(len, homes)) - size
        others = tuple(sorted({str(row.setting) for row in stored if row.setting != transform}))
        return Release(shared, reused, withheld, *_spent(stored + added, *_span(homes)), others)

    def _load(self, homes: Sequence[Readings]) -> list[Stored]:
        sql = "SELECT * FROM releases WHERE person = ? AND last > ? AND first < ? ORDER BY rowid"
        rows = self._db.run(sql, [self._person, *_span(homes)])
        return [Stored.from_dict(json.loads(row["content"])) for row in rows]


def export_releases(db: Database, person: int) -> list[dict[str, Any]]:
    db.require(SCHEMA)
    rows = db.run("SELECT content FROM releases WHERE person = ? ORDER BY rowid", [person])
    return [json.loads(row["content"]) for row in rows]


def import_releases(db: Database, person: int, rows: Sequence[dict[str, Any]]) -> None:
    """Add exported releases after any that the person has."""
    db.require(SCHEMA)
    try:
        stored = [Stored.from_dict(row) for row in rows]
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise LeewayError(f"a release is damaged: {quoted(error)}") from error
    with db.transaction():
        numbers = sorted({row.number for row in stored})
        afresh = {old: new for new, old in enumerate(numbers, _next_number(db, person))}
        _save(db, person, [replace(row, number=afresh[row.number]) for row in stored])


def _next_number(db: Database, person: int) -> int:
    sql = "SELECT coalesce(max(number), 0) + 1 FROM releases WHERE person = ?"
    return db.run(sql, [person])[0][0]


def _save(db: Database, person: int, rows: Sequence[Stored]) -> None:
    db.run_many(
        "INSERT INTO releases VALUES (?, ?, ?, ?, ?)",
        ([person, row.number, *_span([row.noisy]), json.dumps(row.to_dict())] for row in rows),
    )


def _span(homes: Sequence[Readings]) -> tuple[float, float]:
    first = min(home.starts[0] for home in homes if home)
    return float(first), float(max(home.starts[-1] + home.durations[-1] for home in homes if home))


def _spent(rows: Sequence[Stored], first: float, last: float) -> tuple[float | None, float | None]:
    """The most ε spent on any 24 hours, and on any one reading, from `first` to `last`.

    Releases add up, across meters too. The homes of one release are different people.
    """
    private = [(row, kind) for row in rows if isinstance(kind := row.setting, Private)]
    if not private:
        return None, None
    times = np.unique(np.concatenate([row.noisy.starts for row, _ in private]))
    times = np.append(first, times[(times > first) & (times < last)])
    spent = np.zeros((2, len(times)))
    for _, group in groupby(private, key=lambda pair: pair[0].number):
        homes = [(row.noisy, kind) for row, kind in group]
        begin, end = _span([home for home, _ in homes])
        near = slice(*times.searchsorted([begin - DAY, end]))
        spent[:, near] += reduce(np.maximum, (_costs(*pair, times[near]) for pair in homes))
    per_day, per_reading = spent.max(axis=1)
    return float(f"{per_day:.9g}"), float(f"{per_reading:.9g}")


def _costs(noisy: Readings, setting: Private, times: Floats) -> Floats:
    """The ε spent on the 24 hours from each time on, and on the reading at that time."""
    total = np.append(0, np.cumsum(setting.costs(noisy.durations)))
    over = np.maximum.accumulate(noisy.starts + noisy.durations).searchsorted(times + JITTER)
    return total[noisy.starts.searchsorted([times + DAY - JITTER, times + JITTER])] - total[over]
