"""Simulated answers with effects of a stated size, and how often a study would find them.

Each request has a chance of being accepted: one half, plus the stated effects of its levels and
condition. A person's answers are tied together by a Gaussian copula, which leaves those chances
exact. So the true size of each effect is known, and intervals can be checked against it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ...common.errors import LeewayError, at, quoted
from ...common.numbers import parse_number
from ...common.progress import Progress, quietly
from ...common.words import listing, slug
from .arms import Arm
from .effects import (
    Difference,
    Level,
    Responses,
    by_design,
    factor_effects,
    factors_of,
    group_difference,
    level_codes,
)
from .file import CONDITION, StudyFile
from .protocol import dealt_items, seat_at

# The shares of the latent variance that come from a person's own leniency, and from their own
# view of each level. The first is near what real people's answers to vignettes show.
CORRELATION, TASTE = 0.3, 0.1
RUNS = 1000


@dataclass(frozen=True)
class PlantedEffects:
    """How far each level lies above its factor's first, as a share. Conditions are a factor."""

    sizes: Mapping[Level, float] = field(default_factory=dict)
    correlation: float = CORRELATION

    @classmethod
    def parse(cls, file: StudyFile, texts: Iterable[str], correlation: float = CORRELATION) -> Self:
        """From texts such as `recipient=advertisers:-15`, in percentage points."""
        sizes: dict[Level, float] = {}
        for text in texts:
            with at(f"the effect {quoted(text)}"):
                level, size = _parse_effect(file, text)
                if level in sizes:
                    raise LeewayError("that level has an effect already")
                sizes[level] = size
        planted = cls(sizes, correlation)
        for arm in file.arms.values():
            everything = np.arange(arm.own_requests.size if arm.own_requests else 1)
            if (abs(planted.chances(file, arm, everything) - 0.5) > 0.5 + 1e-9).any():
                raise LeewayError(
                    "together, those effects would take acceptance below 0% or above 100%; "
                    "state smaller ones"
                )
        return planted

    def chances(self, file: StudyFile, arm: Arm, items: np.ndarray) -> np.ndarray:
        """The chance that each of these requests is accepted, over all people."""
        chances = np.full(items.shape, 0.5)
        if file.conditions:
            chances += self._centred(CONDITION, list(file.arms))[list(file.arms).index(arm.name)]
        for factor, names, codes in level_codes(arm, items):
            chances += self._centred(factor, names)[codes]
        return chances

    def reluctance(self, arm: Arm, items: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """A uniform draw from 0 to 1 for each request, with a row for each person.

        A person accepts a request if its draw is below its chance.
        """
        from scipy.special import ndtr

        people, factors = len(items), level_codes(arm, items)
        taste = TASTE if factors else 0
        latent = np.sqrt(self.correlation) * rng.normal(size=(people, 1))
        latent = latent + np.sqrt(1 - self.correlation - taste) * rng.normal(size=items.shape)
        for _, names, codes in factors:
            views = rng.normal(size=(people, len(names)))
            latent += np.sqrt(taste / len(factors)) * np.take_along_axis(views, codes, axis=1)
        return ndtr(latent)

    def _centred(self, factor: str, names: list[str]) -> np.ndarray:
        sizes = np.array([self.sizes.get((factor, name), 0.0) for name in names])
        return sizes - sizes.mean()


@dataclass(frozen=True)
class Power:
    """What happened to one stated effect over many simulated studies. All are shares."""

    level: Level
    conditions: list[str]  # The arms that it was estimated in.
    stated: float
    found: float  # The interval excluded 0, on the side of the stated effect.
    mean_estimate: float | None
    coverage: float | None  # The interval held the stated effect.


def simulate_power(
    file: StudyFile,
    planted: PlantedEffects,
    participants: int,
    runs: int = RUNS,
    progress: Progress = quietly,
) -> list[Power]:
    """Run the study's own dealing and the report's own analysis on simulated answers."""
    hands = _hands(file, participants)
    chances = {name: planted.chances(file, file.arms[name], hands[name]) for name in hands}
    rng = np.random.default_rng(file.seed)
    estimates: dict[tuple[Level, tuple[str, ...]], list[Difference | None]] = {}
    for _ in progress(range(runs), runs, "Simulating studies"):
        responses = {}
        for name, arm in file.arms.items():
            accepted = planted.reluctance(arm, hands[name], rng) < chances[name]
            responses[name] = Responses(arm, hands[name], accepted)
        for key, estimate in _analyse(file, responses, planted).items():
            estimates.setdefault(key, []).append(estimate)
    return [
        _power(level, list(arms), planted.sizes[level], found)
        for (level, arms), found in estimates.items()
    ]


def power_rows(powers: Iterable[Power], participants: int) -> list[dict[str, object]]:
    """As percentages and percentage points."""

    def percent(share: float | None) -> float | None:
        return None if share is None else round(100 * share, 1)

    return [
        {
            "effect": "=".join(power.level),
            **({"conditions": power.conditions} if any(power.conditions) else {}),
            "stated": percent(power.stated),
            "participants": participants,
            "found_percent": percent(power.found),
            "mean_estimate": percent(power.mean_estimate),
            "coverage_percent": percent(power.coverage),
            "simulated": True,
        }
        for power in powers
    ]


def _hands(file: StudyFile, participants: int) -> dict[str, np.ndarray]:
    """For each arm, the requests that each of its participants answers."""
    hands: dict[str, list[list[int]]] = {name: [] for name in file.arms}
    for place in range(participants):
        seat = seat_at(file, place)
        answered = file.arms[seat.condition].first_answers
        hands[seat.condition].append(dealt_items(file, seat)[:answered] or [0] * answered)
    return {
        name: np.array(rows, int).reshape(-1, file.arms[name].first_answers)
        for name, rows in hands.items()
    }


def _analyse(
    file: StudyFile, responses: Mapping[str, Responses], planted: PlantedEffects
) -> dict[tuple[Level, tuple[str, ...]], Difference | None]:
    estimates: dict[tuple[Level, tuple[str, ...]], Difference | None] = {}
    for arms in by_design(file.arms.values()):
        factors, names = factors_of(arms[0]), tuple(arm.name for arm in arms)
        stated = [level for level in planted.sizes if level[1] in factors.get(level[0], ())]
        effects = factor_effects([responses[name] for name in names]) if stated else None
        for level in stated:
            estimates[level, names] = effects.get(level) if effects else None
    first, *others = file.arms
    for name in others:
        if (CONDITION, name) in planted.sizes:
            shares = (responses[arm].values.mean(axis=1) for arm in (name, first))
            estimates[(CONDITION, name), (first, name)] = group_difference(*shares)
    return estimates


def _power(level: Level, arms: list[str], stated: float, runs: list[Difference | None]) -> Power:
    """For a stated effect of 0, `found` is the share of false alarms on either side."""
    made = [run for run in runs if run]
    found = sum((run.low > 0 and stated >= 0) or (run.high < 0 and stated <= 0) for run in made)
    if not made:
        return Power(level, arms, stated, 0, None, None)
    mean = sum(run.estimate for run in made) / len(made)
    coverage = sum(run.low <= stated <= run.high for run in made) / len(made)
    return Power(level, arms, stated, found / len(runs), mean, coverage)


def _parse_effect(file: StudyFile, text: str) -> tuple[Level, float]:
    parts = re.fullmatch(r"([^=]+)=(.+):([^:]+)", text)
    if not parts:
        raise LeewayError("write it as FACTOR=LEVEL:POINTS, such as recipient=advertisers:-15")
    designs = [factors_of(arm) for arm in file.arms.values()]
    if file.conditions:
        designs.append({CONDITION: list(file.arms)})
    factor = _named(parts[1], [name for design in designs for name in design], "factor")
    level_lists = [design[factor] for design in designs if factor in design]
    level = _named(parts[2], [name for names in level_lists for name in names], "level")
    if any(names[0] == level for names in level_lists):
        raise LeewayError(f"the other levels are compared with {level}; state one of theirs")
    points = parse_number(parts[3].strip().removesuffix("%"))
    if 0 < abs(points) < 1:
        raise LeewayError("give percentage points, such as 15 for a rise from 40% to 55%")
    return (factor, level), points / 100


def _named(typed: str, names: list[str], what: str) -> str:
    for name in names:
        if slug(name) == slug(typed):
            return name
    if not names:
        raise LeewayError("this study has no factors and no conditions")
    raise LeewayError(f"the {what} is {listing(list(dict.fromkeys(names)), 'or')}")
