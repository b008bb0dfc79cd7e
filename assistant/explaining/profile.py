"""A person's tolerance for each part of a policy, as their model sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from ...datasets.requests import synthetic_requests
from ...models.base import YES
from ...policies import LEVELS, Policy
from ..deciding.judge import Judge

RETENTIONS = (0, 7, 30, 90, 180, 365, 730, 1825, 3650, inf)
POOL, SAMPLE = 100, 6


@dataclass(frozen=True)
class Profile:
    """The chance of yes with one part set, averaged over requests near the person's border."""

    purposes: dict[str, float]
    data: dict[str, float]
    retention: dict[float | None, float]
    third_party: dict[bool | None, float]
    levels: dict[int, float]


def profile_of(judge: Judge) -> Profile:
    vocabulary = judge.vocabulary
    simple = [
        replace(request, service="", data={min(request.data)}, level=3)
        for request in synthetic_requests(POOL, vocabulary=vocabulary)
        if request.data
    ]
    from_even = abs(judge.model.chances(simple)[:, YES] - 0.5)
    close = [simple[row] for row in from_even.argsort(kind="stable")[:SAMPLE]]

    def vary(part: str, values: Sequence[Any], bases: Sequence[Policy] = close) -> dict[Any, float]:
        changes: list[dict[str, Any]] = [{part: value} for value in values]
        policies = [replace(base, **change) for change in changes for base in bases]
        means = judge.model.chances(policies)[:, YES].reshape(len(values), -1).mean(axis=1)
        return dict(zip(values, means.tolist(), strict=True))

    readings = [
        replace(base, data={term}) for base in close for term in sorted(vocabulary.readings)
    ]
    return Profile(
        purposes=vary("purpose", list(vocabulary.purposes)),
        data=vary("data", list(vocabulary.data)),
        retention=vary("retention_days", [*RETENTIONS, None]),
        third_party=vary("third_party", [False, True, None]),
        levels=vary("level", LEVELS, readings) if readings else {},
    )
