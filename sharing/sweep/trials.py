"""The tasks of a sweep. Each needs only its fields and the crowd, so it can run on any machine."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...common.errors import at
from .. import measures
from ..crowd import Crowd
from ..detectors import probe
from ..readings import Floats
from ..slots import as_seen
from ..transforms import Transform
from .results import GLOBAL, LOCAL

Figures = dict[str, list[float]]
BATCH = 100_000  # readings that are measured at a time, which is all the memory a trial needs


@dataclass(frozen=True)
class Trial:
    """One run of a transform on every home.

    Masks that differ only in scale share a trial: their errors are multiples of one draw's.
    """

    transform: Transform
    seed: tuple[int, int]  # the sweep's, and the repeat
    scales: tuple[float, ...] = (1.0,)

    def __call__(self, crowd: Crowd) -> Figures:
        scales = np.array(self.scales)
        local, overall = measures.ErrorDistribution(), measures.ErrorDistribution()
        # The first axis of `sums`, `totals` and `both` has the raw values, then the shared ones.
        sums = np.zeros((2, *crowd.values.shape[1:]))  # over the homes, for each day and time
        totals = np.zeros((2, len(crowd)))  # over time, for each home
        worst_day, rows, seconds = np.nan, 0, 0.0
        homes_per_batch = max(1, BATCH // crowd.values[0].size)
        for first in range(0, len(crowd), homes_per_batch):
            part = slice(first, first + homes_per_batch)
            homes = range(len(crowd))[part]
            runs = [simulate(crowd, index, self.transform, self.seed) for index in homes]
            both = np.array([crowd.values[part], [run.seen for run in runs]])
            rows += sum(run.rows for run in runs)
            seconds += sum(run.seconds for run in runs)
            local.add(measures.local_error(*both))
            both[np.isnan(both)] = 0
            sums += both.sum(axis=1)
            days = both.sum(axis=3)
            totals[:, part] = days.sum(axis=2)
            worst_day = np.fmax.reduce(measures.local_error(*days), None, initial=worst_day)

        overall.add(measures.local_error(*sums))  # The global error is the local error of the sum.
        hours = np.arange(0, sums.shape[2], max(1, sums.shape[2] // 24))
        hourly = measures.local_error(*np.add.reduceat(sums, hours, axis=2))
        figures = {
            **dict(zip(LOCAL, local.at(scales), strict=True)),
            **dict(zip(GLOBAL, overall.at(scales), strict=True)),
            "hourly_error": scales * measures.average(hourly),
            "daily_error": scales * worst_day,
            "energy_accuracy": 1 - scales * (1 - measures.energy_accuracy(*totals)),
            "compression": np.full(len(scales), measures.compression(crowd.size, rows)),
            "seconds": np.full(len(scales), seconds),
        }
        return {name: values.tolist() for name, values in figures.items()}


@dataclass(frozen=True)
class Probe:
    """What the detectors find under one setting."""

    transform: Transform
    seed: int

    def __call__(self, crowd: Crowd) -> Figures:
        with at(self.transform):
            return probe(crowd, self.transform, self.seed)


Task = Trial | Probe


class Simulated(NamedTuple):
    """One home after a transform."""

    seen: Floats  # what a receiver would take each reading to be, on the crowd's grid
    rows: int  # how many were sent
    seconds: float  # how long the transform took


def simulate(crowd: Crowd, index: int, transform: Transform, seed: tuple[int, int]) -> Simulated:
    home = crowd.home(index)
    start = time.perf_counter()
    with at(transform):
        shared = transform.simulate(home, [*seed, index])
    seconds = time.perf_counter() - start
    seen = np.array(crowd.values[index])
    seen[~np.isnan(seen)] = as_seen(home, shared).values
    return Simulated(seen, len(shared), seconds)
