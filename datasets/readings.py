"""Simulated households, so that pages and examples work without anyone's real readings."""

import numpy as np

from ..sharing.output import csv_parts
from ..sharing.readings import DAY, Floats, Readings

FIRST_DAY = 19_786 * DAY  # Monday 4 March 2024
MINUTES = 24 * 60
# Kilowatts, minutes of use, the hours around which it is used, and the chance each time.
APPLIANCES = {
    "kettle": (2.0, 4, (7, 10.5, 16, 20.5), 0.7),
    "shower": (6.0, 7, (7.2,), 0.6),
    "hob": (1.6, 30, (12.3, 18.7), 0.8),
    "oven": (2.2, 45, (18.3,), 0.3),
    "washing machine": (1.1, 70, (10, 19.5), 0.2),
    "television": (0.12, 150, (20,), 0.85),
}


def sample_household(seed: int = 0, days: int = 28, step_minutes: int = 15) -> Readings:
    """A home with a fridge, lights and appliances, which is mostly empty during working hours."""
    random = np.random.default_rng(seed)
    size = random.lognormal(0, 0.3)
    kilowatts = np.concatenate([_day(random, day % 7 < 5) for day in range(days)]) * size
    energy = kilowatts.reshape(-1, step_minutes).sum(axis=1) / 60
    return Readings.regular(energy.round(3), step_minutes * 60, FIRST_DAY)


def sample_file(days: int = 28) -> str:
    """A simulated home's readings, as CSV that a supplier might offer."""
    return "".join(csv_parts([sample_household(days=days)])).replace("value", "kWh")


def is_sample(home: Readings) -> bool:
    """Whether every value is that of `sample_file`. One changed value makes it someone's own."""
    first_day = sample_household(days=1).values
    if not np.array_equal(home.values[: len(first_day)], first_day):
        return False
    return np.array_equal(home.values, sample_household(days=len(home) // len(first_day)).values)


def sample_crowd(homes: int = 50, days: int = 7) -> list[Readings]:
    return [sample_household(home, days) for home in range(homes)]


def _day(random: np.random.Generator, working: bool) -> Floats:
    hours = np.arange(MINUTES) / 60
    leaves, returns = random.normal((8.3, 17.3) if working else (13.5, 16), 0.5)
    active = (hours > random.normal(6.5, 0.3)) & (hours < random.normal(23, 0.4))
    active &= (hours < leaves) | (hours > returns)
    fridge = (np.arange(MINUTES) + random.integers(70)) % 70 < 25
    kilowatts = 0.06 + 0.08 * fridge + active * random.gamma(4, 0.04, MINUTES // 10).repeat(10)
    for power, minutes, usual_hours, chance in APPLIANCES.values():
        for hour in usual_hours:
            start = int(60 * random.normal(hour, 0.4)) % MINUTES
            if active[start] and random.random() < chance:
                kilowatts[start : start + minutes] += power
    return kilowatts
