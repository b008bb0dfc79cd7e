"""Many policies as columns, so that the work on equal values is done once."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import TypeVar

import numpy as np

from ..policies import Policy

Value = TypeVar("Value", bound=Hashable)

_NUMBERS = attrgetter("retention_days", "third_party", "level", "reward")


def factorize(values: Iterable[Value]) -> tuple[list[Value], np.ndarray]:
    """The distinct values, and the position of each value among them."""
    positions: dict[Value, int] = {}
    codes = [positions.setdefault(value, len(positions)) for value in values]
    return list(positions), np.array(codes, np.intp)


def float_columns(rows: Iterable[tuple[float | None, ...]], width: int) -> np.ndarray:
    """An array for each field of the rows. None becomes NaN."""
    return np.fromiter(chain.from_iterable(rows), float).reshape(-1, width).T


class PolicyBatch:
    """A retention or recipient that is not stated is NaN."""

    def __init__(self, policies: Sequence[Policy]) -> None:
        self.policies = policies
        numbers = float_columns(map(_NUMBERS, policies), 4)
        self.days, self.third_party, self.level, self.reward = numbers
