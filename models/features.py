"""What the tolerance model sees of a policy.

A feature is a name such as `purpose:research`; the part before the colon is its family. Features
of a situation or of a kind of data may weigh for or against a policy. Amounts only weigh against.
"""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import numpy as np

from ..policies import Policy, Preference, Vocabulary
from ..policies.matching import allowed_data
from ..policies.order import longest

DAYS = np.log1p([0, 7, 30, 60, 90, 120, 180, 270, 365, 730, 1825, 3650, 36500])
REWARDS = np.log1p(np.array([0, 0.1, 0.3, 1, 10, 1000]) / 0.1)
RETENTION = [*(f"retention:{step}" for step in range(len(DAYS) - 1)), "duration:", "overdue:"]
THIRD_PARTY = ["third_party:", "uninvited:"]
AMOUNTS = [
    *RETENTION,
    *THIRD_PARTY,
    *(f"level:{level}" for level in (1, 2, 3, 4)),
    *(f"any_level:{level}" for level in (1, 2, 3, 4)),  # whether or not it asks for readings
    "too_fine:",
    "count:log",
    "count:each",
    "unlisted:log",
    "unlisted:each",
    *(f"reward:{step}" for step in range(len(REWARDS) - 1)),
]
SILENCES = ["silent_retention:", "silent_third_party:"]  # relief from the worst reading
POSITIVE = [*AMOUNTS, *SILENCES, "piling:"]  # the weights that cannot be below 0
PILING = len(POSITIVE) - 1  # how much kinds of data that are harmless alone add up

TERMS = attrgetter("retention_days", "third_party", "level", "reward")

Situation = tuple[str, str, tuple[tuple[str, str], ...]]  # purpose, service, context
Request = tuple[Situation, Set[str] | None]  # and its data
Use = tuple[str, str, str]  # purpose, service, kind of data


class Allowance(NamedTuple):
    """The most that the preferences nearest to a purpose and service allow."""

    distance: int  # 0: they cover the purpose; 1: they share its branch; 2: neither
    data: frozenset[str]
    days: float
    third_party: bool
    level: int


class Description(NamedTuple):
    """Policies as the model sees them."""

    requests: list[Request]
    amounts: np.ndarray  # a column for each of AMOUNTS; none falls as a policy gets worse
    silences: np.ndarray  # a column for each of SILENCES


def ramps(values: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """A column for each pair of knots, which rises from 0 to 1 between them."""
    rise = (values[:, None] - knots[:-1]) / (knots[1:] - knots[:-1])
    return np.minimum(np.maximum(rise, 0), 1)


class Features:
    """Describes policies for a person with these preferences."""

    def __init__(self, preferences: Sequence[Preference], vocabulary: Vocabulary) -> None:
        self.preferences, self.vocabulary = preferences, vocabulary
        self.allowance = lru_cache(65536)(self._allowance)
        self._request: Callable[..., Any] = lru_cache(65536)(self._of_request)
        self.services = {one.service.casefold() for one in preferences if one.service}
        self._listed = self._covered(preferences)
        self._anything = Allowance(0, frozenset(vocabulary.data), math.inf, True, 1)

    def kinds(self, data: Set[str] | None) -> list[str]:
        """Every kind of data that the terms may hold. Data that is not stated may be anything."""
        if data is None:
            return sorted(self.vocabulary.data)
        return sorted(set(data).union(*map(self.vocabulary.data.below, data)))

    def describe(self, policies: Sequence[Policy], services: Iterable[str]) -> Description:
        """`services` has the name under which each policy's service is known."""
        requests = [
            ((p.purpose, service, tuple(sorted(p.context.items())) if p.context else ()), p.data)
            for p, service in zip(policies, services, strict=True)
        ]
        facts = _columns(map(itemgetter(1), map(self._request, requests)), 6)
        limit, may_pass, finest, readings, count, listed = facts
        terms = _columns(map(TERMS, policies), 4)
        silences = np.isnan(terms[:2])
        days, passed = np.where(silences, [[np.inf], [1.0]], terms[:2])
        level, reward = terms[2:]
        detail = np.where(readings, level, 5)
        kept = np.minimum(np.log1p(days), DAYS[-1])
        amounts = np.column_stack([
            ramps(kept, DAYS), kept / DAYS[-1], np.log1p(np.maximum(kept - np.log1p(limit), 0)),
            passed, passed > may_pass,
            detail[:, None] <= (1, 2, 3, 4), level[:, None] <= (1, 2, 3, 4),
            np.maximum(finest - detail, 0),
            np.log(count), np.minimum(count - 1, 12) / 3,
            np.log1p(count - listed), np.minimum(count - listed, 12) / 3,
            -ramps(np.log1p(np.minimum(reward, 1000) / 0.1), REWARDS),
        ])  # fmt: skip
        return Description(requests, amounts, silences.T)

    def uses(self, requests: Sequence[Request]) -> tuple[list[Use], np.ndarray]:
        """Those of the first request, then of the second, and so on; and how many each has."""
        each = [self._request(request)[0] for request in requests]
        return [*chain.from_iterable(each)], np.array([*map(len, each)], int)

    def of_situation(self, situation: Situation) -> list[str]:
        purpose, service, context = situation
        names = ["base:", *(f"purpose:{term}" for term in self.vocabulary.purposes.path(purpose))]
        if service:
            names += [f"service:{service}", f"purpose_service:{purpose}|{service}"]
        for fact, value in context:
            names += [f"context:{fact}={value}", f"purpose_context:{purpose}|{fact}={value}"]
        if self.preferences:
            names += ["stated:", f"stated:{self.allowance(purpose, service).distance}"]
        return names

    def of_firmness(self, situation: Situation) -> list[str]:
        """What makes an answer that is not a yes a no, rather than a maybe."""
        purpose, service, context = situation
        names = ["firm:", f"firm_purpose:{purpose}"]
        if service:
            names.append(f"firm_service:{service}")
        return names + [f"firm_context:{fact}={value}" for fact, value in context]

    def of_use(self, use: Use) -> list[str]:
        purpose, service, kind = use
        names = ["reading:"] if kind in self.vocabulary.readings else ["fact:"]
        for term in self.vocabulary.data.path(kind):
            names += [f"data:{term}", f"purpose_data:{purpose}|{term}"]
            if service:
                names.append(f"service_data:{service}|{term}")
        if kind in self._listed:
            here = kind in self.allowance(purpose, service).data
            names += ["listed:", "listed:here"] if here else ["listed:"]
        return names

    def _of_request(self, request: Request) -> tuple[list[Use], tuple[float, ...]]:
        (purpose, service, _), data = request
        kinds, allowed = self.kinds(data), self.allowance(purpose, service)
        readings = self.vocabulary.levels_count(data)
        counts = len(kinds), len(allowed.data.intersection(kinds))
        return [(purpose, service, kind) for kind in kinds], (*allowed[2:], readings, *counts)

    def _covered(self, preferences: Sequence[Preference]) -> frozenset[str]:
        return frozenset().union(*(allowed_data(one, self.vocabulary) for one in preferences))

    def _allowance(self, purpose: str, service: str) -> Allowance:
        if not self.preferences:
            return self._anything
        path = self.vocabulary.purposes.path

        def distance(preference: Preference) -> int:
            if (preference.service or service).casefold() != service:
                return 2
            if preference.purpose in path(purpose):
                return 0
            return 1 if path(preference.purpose)[-1] == path(purpose)[-1] else 2

        least = min(map(distance, self.preferences))
        nearest = [one for one in self.preferences if distance(one) == least]
        return Allowance(
            least,
            self._covered(nearest),
            max(longest(one.retention_days) for one in nearest),
            any(one.third_party for one in nearest),
            min((one.level for one in nearest if one.level), default=1),
        )


def _columns(rows: Iterable[tuple[Any, ...]], width: int) -> np.ndarray:
    """None becomes NaN."""
    return np.fromiter(chain.from_iterable(rows), float).reshape(-1, width).T
