"""What the additive model sees of a policy.

A feature is a name such as `purpose:research`; the part before the colon is its family. Features
of a situation or of a kind of data may weigh for or against a policy. Amounts only weigh against.
"""

import math
from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...policies import Preference, Vocabulary
from ...policies.matching import allowed_data
from ...policies.order import longest
from ..batch import PolicyBatch, factorize, float_columns


class Ramp(NamedTuple):
    """An amount that is 0 where a measure of the policy is `start`, and 1 where it is `end`."""

    measure: str
    start: float = 0
    end: float = 1
    lowest: float = 0
    highest: float = 1


DAYS = np.log1p([0, 7, 30, 60, 90, 120, 180, 270, 365, 730, 1825, 3650, 36500])
REWARDS = np.log1p(np.array([0, 0.1, 0.3, 1, 10, 1000]) / 0.1)
RETENTION = {
    **{f"retention:{n}": Ramp("kept", *knots) for n, knots in enumerate(pairwise(DAYS))},
    "duration:": Ramp("kept", 0, DAYS[-1]),
    "overdue:": Ramp("overdue", highest=math.inf),
}
THIRD_PARTY = {"third_party:": Ramp("passed"), "uninvited:": Ramp("uninvited")}
AMOUNTS = {
    **RETENTION,
    **THIRD_PARTY,
    **{f"level:{level}": Ramp("level", level + 1, level) for level in (1, 2, 3, 4)},
    "too_fine:": Ramp("too_fine", highest=math.inf),
    "count:log": Ramp("log_kinds", highest=math.inf),
    "count:each": Ramp("kinds", 1, 4, highest=4),
    "unlisted:log": Ramp("log_unlisted", highest=math.inf),
    "unlisted:each": Ramp("unlisted", 0, 3, highest=4),
    # A reward lowers the cost, so these fall from 0 to -1.
    **{
        f"reward:{n}": Ramp("reward", low, 2 * low - high, lowest=-1, highest=0)
        for n, (low, high) in enumerate(pairwise(REWARDS))
    },
}
_MEASURES, _SOURCES = factorize(ramp.measure for ramp in AMOUNTS.values())
_STARTS, _ENDS, _LOWEST, _HIGHEST = np.array([ramp[1:] for ramp in AMOUNTS.values()]).T.copy()
_SLOPES = 1 / (_ENDS - _STARTS)

# A field that is not stated costs as much as its worst value, less one of these weights.
SILENCES = ["silent_retention:", "silent_third_party:"]
POSITIVE = [*AMOUNTS, *SILENCES, "piling:"]  # the weights that cannot be below 0
# The temperature of the soft maximum over kinds of data. Population files call it "piling".
TEMPERATURE = len(POSITIVE) - 1

NARROW = 5  # the most data types in a preference that the model learns from

Situation = tuple[str, str, tuple[tuple[str, str], ...]]  # purpose, service, context
Use = tuple[str, str, str]  # purpose, service, kind of data


class Allowance(NamedTuple):
    """The most that the preferences nearest to a purpose and service allow."""

    distance: int  # 0: they cover the purpose; 1: they share its branch; 2: neither
    data: frozenset[str]
    days: float
    third_party: bool
    level: int


class Description(NamedTuple):
    """Policies as the model sees them. A request is a situation with a set of data."""

    situations: list[Situation]
    uses: list[Use]
    request_codes: np.ndarray  # each policy's request
    situation_codes: np.ndarray  # each request's situation
    use_codes: np.ndarray  # the uses of the first request, then of the second, and so on
    use_counts: np.ndarray  # how many uses each request has
    amounts: np.ndarray  # a column for each of AMOUNTS; none falls as a policy gets worse
    silences: np.ndarray  # a column for each of SILENCES


class Features:
    """Describes policies for a person with these preferences."""

    def __init__(self, preferences: Sequence[Preference], vocabulary: Vocabulary) -> None:
        # A narrow preference hints at what else is fine, so the model sees it. A sweeping one,
        # such as a suggested rule that was adopted, only repeats the answers.
        preferences = [one for one in preferences if one.data and len(one.data) <= NARROW]
        self.preferences, self.vocabulary = preferences, vocabulary
        self.services = {one.service.casefold() for one in preferences if one.service}
        self._covered = [allowed_data(preference, vocabulary) for preference in preferences]
        self._listed = frozenset[str]().union(*self._covered)
        self._purposes = frozenset(vocabulary.purposes)
        self._allowances: dict[tuple[str, str], Allowance] = {}
        self._anything = Allowance(0, frozenset(vocabulary.data), math.inf, True, 1)

    def kinds(self, data: Set[str] | None) -> list[str]:
        """Every kind of data that the terms may hold. Data that is not stated may be anything."""
        if data is None:
            return sorted(self.vocabulary.data)
        return sorted(self.vocabulary.with_terms_below(data))

    def describe(self, batch: PolicyBatch, services: Iterable[str]) -> Description:
        """`services` has the name under which each policy's service is known."""
        requests, request_codes = factorize([
            (p.purpose, service, tuple(sorted(p.context.items())) if p.context else (), p.data)
            for p, service in zip(batch.policies, services, strict=True)
        ])  # fmt: skip
        situations, situation_codes = factorize([request[:3] for request in requests])
        allowances = [self.allowance(purpose, service) for purpose, service, _ in situations]
        contents = {
            data: (self.kinds(data), self.vocabulary.levels_count(data))
            for data in {request[3] for request in requests}
        }

        uses: list[Use] = []
        use_codes: list[int] = []
        codes_by_situation: list[dict[str, int]] = [{} for _ in situations]
        facts = []
        for request, situation in zip(requests, situation_codes.tolist(), strict=True):
            purpose, service, _, data = request
            kinds, has_levels = contents[data]
            codes, allowed = codes_by_situation[situation], allowances[situation]
            for kind in kinds:
                if kind not in codes:
                    codes[kind] = len(uses)
                    uses.append((purpose, service, kind))
                use_codes.append(codes[kind])
            listed = len(allowed.data.intersection(kinds))
            facts.append(
                (len(kinds), listed, has_levels, allowed.days, allowed.third_party, allowed.level)
            )

        columns = float_columns(facts, 6)
        silences = np.isnan([batch.days, batch.third_party]).T
        return Description(
            situations,
            uses,
            request_codes,
            situation_codes,
            np.array(use_codes, np.intp),
            columns[0].astype(np.intp),
            _amounts(batch, *columns.take(request_codes, axis=1)),
            silences,
        )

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
        """The features that decide between no and maybe, once the answer is not a yes."""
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

    def allowance(self, purpose: str, service: str) -> Allowance:
        if not self.preferences:
            return self._anything
        # Services that no preference names are all alike, so this cache stays small.
        if purpose not in self._purposes:
            return self._allowance(purpose, service)
        key = purpose, service if service in self.services else ""
        if key not in self._allowances:
            self._allowances[key] = self._allowance(*key)
        return self._allowances[key]

    def _allowance(self, purpose: str, service: str) -> Allowance:
        path = self.vocabulary.purposes.path

        def distance(preference: Preference) -> int:
            if (preference.service or service).casefold() != service:
                return 2
            if preference.purpose in path(purpose):
                return 0
            return 1 if path(preference.purpose)[-1] == path(purpose)[-1] else 2

        distances = [distance(preference) for preference in self.preferences]
        least = min(distances)
        places = [place for place, distance in enumerate(distances) if distance == least]
        nearest = [self.preferences[place] for place in places]
        return Allowance(
            least,
            frozenset[str]().union(*(self._covered[place] for place in places)),
            max(longest(one.retention_days) for one in nearest),
            any(one.third_party for one in nearest),
            min((one.level for one in nearest if one.level), default=1),
        )


def _amounts(
    batch: PolicyBatch,
    kinds: np.ndarray,
    listed: np.ndarray,
    has_levels: np.ndarray,
    allowed_days: np.ndarray,
    may_pass_on: np.ndarray,
    allowed_level: np.ndarray,
) -> np.ndarray:
    """A column for each of AMOUNTS. What is not stated counts at its worst, as fmin skips NaN."""
    kept = np.fmin(np.log1p(batch.days), DAYS[-1])
    overdue = np.maximum(kept - np.log1p(allowed_days), 0)
    passed = np.fmin(batch.third_party, 1)
    level = np.where(has_levels, batch.level, 5)
    unlisted = kinds - listed
    measures = {
        "kept": kept,
        "overdue": np.log1p(overdue),
        "passed": passed,
        "uninvited": passed - may_pass_on,
        "level": level,
        "too_fine": allowed_level - level,
        "log_kinds": np.log(kinds),
        "kinds": kinds,
        "log_unlisted": np.log1p(unlisted),
        "unlisted": unlisted,
        "reward": np.log1p(np.minimum(batch.reward, 1000) / 0.1),
    }
    amounts = np.array([measures[name] for name in _MEASURES]).T.take(_SOURCES, axis=1)
    amounts -= _STARTS
    amounts *= _SLOPES
    np.maximum(amounts, _LOWEST, out=amounts)
    return np.minimum(amounts, _HIGHEST, out=amounts)
