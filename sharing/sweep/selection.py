"""Choosing one setting for everyone: the most private, or the least revealing, that will do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...common.errors import LeewayError, quoted
from ...common.words import listing, slug
from ..detectors import SUBJECTS
from ..readings import Floats
from .results import Results

MEASURES = {
    "sum_error": "the mean error of the crowd's sum",
    "hourly_error": "the mean error of the crowd's hourly load",
    "daily_error": "the error of every home's total on every day",
    "local_error": "the mean error of a reading",
    "energy_accuracy": "the accuracy of the homes' totals",
    "compression": "the share of rows saved",
    "privacy": "the privacy q",
    "utility": "the utility u",
    **{what: f"the detection of {what}" for what in SUBJECTS},
}
MARGIN = 0.005  # detectors' scores that differ by less are a tie
USUAL_REQUIREMENT = "sum_error<=2%"  # what the one setting for everyone must meet by default
NEEDS = {
    "bill": "daily_error<=1%",
    "forecast": "hourly_error<=2%",
    "heating": "presence>=85%",
}


@dataclass(frozen=True)
class Constraint:
    measure: str
    at_most: bool
    limit: float

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `sum_error<=2%` or `sum_error<=0.02`, or from the name of a need."""
        pattern = r"([\w -]+?)\s*([<>])=?\s*(\d*\.?\d+)\s*(%?)"
        match = re.fullmatch(pattern, NEEDS.get(slug(text), text).strip())
        if not match or slug(match[1]) not in MEASURES:
            raise LeewayError(
                f"{quoted(text)} is no constraint; write {listing(list(NEEDS), 'or')}, or a limit "
                f"such as 'sum_error<=2%' on {listing(list(MEASURES), 'or')}"
            )
        if not match[4] and float(match[3]) >= 1:
            raise LeewayError(f"{quoted(text)} is ambiguous; give the limit with a % sign")
        return cls(slug(match[1]), match[2] == "<", float(match[3]) / (100 if match[4] else 1))

    def met(self, results: Results) -> NDArray[np.bool_]:
        values = _figure(results, self.measure)
        return values <= self.limit if self.at_most else values >= self.limit

    def __str__(self) -> str:
        side = "at most" if self.at_most else "at least"
        return f"{MEASURES[self.measure]} is {side} {self.limit * 100:g}%"


def universal(results: Results, constraints: Sequence[Constraint]) -> int | None:
    """The place of the setting with the highest privacy q, among those that meet them all."""
    privacy, utility = results.figures["privacy"], results.figures["utility"]
    allowed = _allowed(results, constraints)
    return max(allowed, key=lambda place: (privacy[place], utility[place]), default=None)


def least_revealing(
    results: Results, constraints: Sequence[Constraint], of: Sequence[str] = tuple(SUBJECTS)
) -> int | None:
    """The place of the setting under which the detectors find least.

    Where they cannot tell settings apart, the one that sends fewer rows wins.
    """
    found = np.nansum([_figure(results, what) for what in of], axis=0) / len(of)
    saved, privacy = results.figures["compression"], results.figures["privacy"]
    allowed = _allowed(results, constraints)
    least = found[allowed].min(initial=1)
    close = (place for place in allowed if found[place] <= least + MARGIN)
    return max(close, key=lambda place: (saved[place], -found[place], privacy[place]), default=None)


def _allowed(results: Results, constraints: Sequence[Constraint]) -> list[int]:
    met = [np.ones(len(results.settings)), *(each.met(results) for each in constraints)]
    return np.flatnonzero(np.all(met, axis=0)).tolist()


def _figure(results: Results, name: str) -> Floats:
    return results.figures.get(name, np.full(len(results.settings), np.nan))
