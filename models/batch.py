"""Many policies as columns, so that the work on equal values is done once."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import TypeVar

import numpy as np

from ..policies import Policy

Value = TypeVar("Value", bound=Hashable)

MAX_POLICIES, MAX_TERMS = 8192, 100_000  # in one batch
UNSTATED_TERMS = 100  # Data that is not stated stands for every kind.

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


def batches(policies: Sequence[Policy]) -> Iterator[PolicyBatch]:
    """The policies in order, in batches that are small enough to bound the memory."""
    start = terms = 0
    for end, policy in enumerate(policies, 1):
        terms += len(policy.data) if policy.data else UNSTATED_TERMS
        if end - start == MAX_POLICIES or terms >= MAX_TERMS or end == len(policies):
            yield PolicyBatch(policies[start:end])
            start, terms = end, 0
