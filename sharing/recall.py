"""Finding a home's earlier noisy values, without having kept its readings.

A checksum of each day tells one meter from another. Where no day can be compared, one for each run
of readings does. Both are too short to work varied readings out from, so a few readings cannot
always be told from another meter's. Those may get neither the old noise nor new noise.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np

from .readings import Flags, Floats, Integers, Readings
from .transforms import Transform, parse

Span = tuple[float, float, int]  # a day's first and last start, and its number of readings
Mark = tuple[float, float, int, str]  # a span and its checksum
Check = tuple[str, str, Floats]  # a stored checksum, the home's own, and the home's values
Days = dict[Span, tuple[str, Floats]]  # a home's own checksum and values
RUN = 8  # readings
SURE = 8  # bits of checksum that must agree


@dataclass(frozen=True, eq=False)
class Stored:
    """The values that one release drew for one home."""

    number: int  # of the person's release
    released: str
    setting: Transform
    noisy: Readings
    marks: list[Mark]
    digits: Sequence[str]  # a checksum for each run of `noisy`

    def to_dict(self) -> dict[str, Any]:
        noisy = np.array([self.noisy.starts, self.noisy.durations, self.noisy.values]).tolist()
        return {**vars(self), "setting": str(self.setting), "noisy": noisy, "unit": self.noisy.unit}

    @classmethod
    def from_dict(cls, plain: dict[str, Any]) -> Self:
        starts, durations, values = noisy = np.array(plain["noisy"], float)
        if not (np.isfinite(noisy).all() and durations.min() > 0 and (np.diff(starts) >= 0).all()):
            raise ValueError("its readings are not numbers in order of time")
        return cls(
            int(plain["number"]),
            str(plain["released"]),
            parse(plain["setting"]),
            Readings(starts, durations, values, str(plain["unit"])),
            [(float(a), float(b), int(size), str(text)) for a, b, size, text in plain["marks"]],
            [*map(str, plain.get("digits", ""))],
        )


def marks(home: Readings, new: Flags) -> list[Mark]:
    starts, edges = home.starts, home.epochs("day").tolist()
    return [
        (starts[first], starts[end - 1], end - first, _checksum(home.values[first:end]))
        for first, end in pairwise(edges)
        if new[first:end].any()
    ]


def digits(values: Floats) -> list[str]:
    return [hashlib.blake2b(run.tobytes()).hexdigest()[:2] for run in _runs(values.round(6) + 0.0)]


def _runs(values: np.ndarray) -> np.ndarray:
    return values[: len(values) // RUN * RUN].reshape(-1, RUN)


def _checksum(values: Floats) -> str:
    """A byte, and one more for every four changes of value: countless days would fit it."""
    values = values.round(6) + 0.0
    size = min(8, 1 + int(np.count_nonzero(values[1:] != values[:-1])) // 4)
    return hashlib.blake2b(values.tobytes(), digest_size=size).hexdigest()


def recall(homes: Sequence[Readings], rows: Sequence[Stored]) -> Iterator[tuple[Floats, Flags]]:
    """Each home's earlier noisy values, else NaN, and which readings are in doubt.

    A row serves one home only.
    """
    days, alikes = zip(*_candidates(homes, rows), strict=True)
    compared = set[Span]().union(*days)
    dayless = [n for n, row in enumerate(rows) if compared.isdisjoint(m[:3] for m in row.marks)]
    anyones = np.unique(np.hstack([[], *(rows[n].noisy.starts for n in dayless if homes[1:])]))
    needed, taken = _bits_needed(rows, alikes), set[int]()
    for place, (home, own) in enumerate(zip(homes, days, strict=True)):
        values, doubt = np.full(len(home), np.nan), np.isin(home.starts, anyones)
        for number in sorted(alikes[place] - taken) + (dayless if home and not homes[1:] else []):
            row = rows[number]
            checks = [(mark[3], *own[mark[:3]]) for mark in row.marks if mark[:3] in own]
            if (bits := _agreement(checks or _run_checks(row, home))) is None:
                continue
            at, fits = _places(row.noisy, home)
            if bits < needed(number, place):
                doubt[at[fits]] |= row.noisy.unit == home.unit
            elif (fits := fits & np.isnan(values[at])).any():
                values[at[fits]] = row.noisy.values[fits]
                taken.add(number)
        yield values, doubt & np.isnan(values)


def _candidates(homes: Sequence[Readings], rows: Sequence[Stored]) -> Iterator[tuple[Days, set]]:
    """Each home's days that some row has too, and the rows in which most of those agree."""
    having, alike = defaultdict(list), defaultdict(list)
    for number, row in enumerate(rows):
        for mark in row.marks:
            having[mark[:3]].append(number)
            alike[mark].append(number)
    spans, compared = None, np.zeros(0, int)
    for home in homes:
        own = dict(_days(home, having))
        if spans != (spans := [*own]):  # a crowd mostly has its days in common
            compared = np.bincount(np.hstack([[], *(having[it] for it in spans)]).astype(int))
        hits = Counter(n for span, day in own.items() for n in alike.get((*span, day[0]), ()))
        yield own, {number for number, size in hits.items() if 2 * size > compared[number]}


def _bits_needed(rows: Sequence[Stored], alikes: Sequence[set[int]]) -> Callable[[int, int], float]:
    """How much of a row must agree with the home at a place in the file.

    Among many homes a short checksum agrees by chance. It will do only where the homes stand in
    the order of the earlier release.
    """
    releases, in_place = defaultdict(list), set[tuple[int, int]]()
    for number, row in enumerate(rows):
        releases[row.number].append(number)
    for numbers in releases.values():
        pairs = list(zip(numbers, range(len(alikes)), strict=False))
        if sum(number in alikes[place] for number, place in pairs) >= 0.8 * len(numbers):
            in_place.update(pairs)
    chance = np.log2(max([len(alikes), *map(len, releases.values())])) * 2
    return lambda number, place: SURE + (0 if (number, place) in in_place else chance)


def _agreement(checks: Sequence[Check]) -> int | None:
    """The bits that agree, or None for another meter. One check in five may be a correction."""
    wrong = sum(stored != own for stored, own, _ in checks)
    # Any empty home has days of zeros, so they outvote nothing.
    right = [own for stored, own, values in checks if stored == own and (not wrong or values.any())]
    return 4 * sum(map(len, right)) if len(right) >= 4 * wrong else None


def _days(home: Readings, spans: Iterable[Span]) -> Iterator[tuple[Span, tuple[str, Floats]]]:
    """The home's checksum and values for each span in which it has as many readings."""
    for span in spans:
        first, end = home.starts.searchsorted(span[0]), home.starts.searchsorted(span[1], "right")
        if end - first == span[2]:
            yield span, (_checksum(home.values[first:end]), home.values[first:end])


def _run_checks(row: Stored, home: Readings) -> list[Check]:
    at, fits = _places(row.noisy, home)
    values = home.values[at]
    runs = zip(row.digits, digits(values), _runs(values), _runs(fits), strict=False)
    return [(stored, own[: len(stored)], run) for stored, own, run, fit in runs if fit.all()]


def _places(noisy: Readings, home: Readings) -> tuple[Integers, Flags]:
    """Where each noisy reading would be among the home's, and whether the home has it."""
    at = np.minimum(home.starts.searchsorted(noisy.starts), len(home) - 1)
    return at, (home.starts[at] == noisy.starts) & (home.durations[at] == noisy.durations)
