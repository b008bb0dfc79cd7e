"""Seeded, made-up requests to ask people about."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from ..policies import LEVELS, Policy, Preference, Vocabulary
from ..policies.matching import allowed_data
from ..sharing.rewards import reward_tiers
from .scenarios import Scenario, clear_terms, scenarios

RETENTIONS = (0, 1, 7, 14, 30, 60, 90, 120, 180, 270, 365, 540, 730, 1095, 1825, 3650, math.inf)
REWARD_FACTORS = (0, 0.5, 0.75, 1, 1, 1, 1.5, 2, 3)  # times the level's reward tier
MAX_DATA = 10
OVERREACHING = 0.25  # the share that asks for data which does not fit the purpose
UNUSUAL_RETENTION = 0.3  # the share whose retention ignores what such a service needs
NEAR_PREFERENCE = 0.25
PAPER_PURPOSES, PAPER_DATA = 12, 30


def synthetic_requests(
    count: int,
    seed: int | str = 0,
    vocabulary: Vocabulary | None = None,
    preferences: Sequence[Preference] = (),
) -> list[Policy]:
    """Requests that mostly make sense. Some overreach, and some lie near the preferences."""
    sampler = _RequestSampler(f"requests {seed}", vocabulary)
    near = list(filter(None, map(sampler.around, preferences)))
    requests = []
    for _ in range(count):
        scenario = None
        if near and sampler.happens(NEAR_PREFERENCE):
            scenario = sampler.rng.choice(near)
        requests.append(sampler.request(scenario))
    return requests


def paper_requests(
    count: int, seed: int | str = 0, vocabulary: Vocabulary | None = None
) -> list[Policy]:
    """The soft-matching paper's requests: uniform over 12 purposes, 30 types and 30 to 365 days."""
    sampler = _RequestSampler(f"paper {seed}", vocabulary)
    rng, fixed = sampler.rng, random.Random("paper")  # the same terms under every seed
    purposes = fixed.sample(sampler.purposes, min(PAPER_PURPOSES, len(sampler.purposes)))
    data = fixed.sample(sampler.data, min(PAPER_DATA, len(sampler.data)))
    return [
        Policy(
            "A service",
            rng.choice(purposes),
            set(sampler.some(data, 5)),
            rng.randint(30, 365),
            sampler.happens(0.5),
        )
        for _ in range(count)
    ]


def random_preference(seed: int | str = 0, vocabulary: Vocabulary | None = None) -> Preference:
    """Something that a person might state: a purpose, data that fits it, and modest terms."""
    sampler = _RequestSampler(f"preference {seed}", vocabulary)
    rng = sampler.rng
    # Few people state a preference for the kind of service that passes their data on.
    weights = [1.05 - scenario.shares for scenario in sampler.scenarios]
    (scenario,) = rng.choices(sampler.scenarios, weights)
    data = set(rng.sample(scenario.data, min(rng.randint(2, 4), len(scenario.data))))
    return Preference(
        rng.choice(scenario.purposes),
        data,
        retention_days=rng.choice((30, 60, 90, 120, 180, 270, 365)),
        third_party=sampler.happens(0.25),
        level=rng.choice(LEVELS) if sampler.with_readings & data else None,
    )


@lru_cache(maxsize=256)
def _retentions_between(shortest: float, longest: float) -> list[float]:
    return [days for days in RETENTIONS if shortest <= days <= longest]


class _RequestSampler:
    """It draws only from ordered lists, so that a seed means the same in every process."""

    def __init__(self, seed: str, vocabulary: Vocabulary | None) -> None:
        self.rng = random.Random(seed)
        self.vocabulary = vocabulary = vocabulary or Vocabulary.built_in()
        self.purposes = clear_terms(vocabulary.purposes, vocabulary)
        self.data = clear_terms(vocabulary.data, vocabulary)
        self.scenarios = scenarios(vocabulary)
        self.weights = list(accumulate(scenario.weight for scenario in self.scenarios))
        self.tiers = reward_tiers()
        self.with_readings = {
            term for low in vocabulary.readings for term in vocabulary.data.path(low)
        }

    def happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def some(self, terms: Sequence[str], most: int) -> list[str]:
        return self.rng.sample(terms, self.rng.randint(1, min(most, len(terms))))

    def around(self, preference: Preference) -> Scenario | None:
        """A service that wants about what the preference allows, if its terms are known."""
        purposes = self.vocabulary.purposes
        top = purposes.get(preference.purpose) or preference.purpose
        within = [term for term in self.purposes if purposes.covers(preference.purpose, term)]
        beside = [term for term in self.purposes if purposes.covers(top, term)]
        covered = allowed_data(preference, self.vocabulary)
        allowed = [term for term in self.data if term in covered]
        if not (within and allowed):
            return None
        usual = next(s.service for s in self.scenarios if within[0] in s.purposes)
        days = min(preference.retention_days or 365, 1825)
        return Scenario(
            preference.service or usual,
            within * len(beside) + beside * len(within),  # half of the draws from each
            allowed,
            days=(days / 2, days * 4 + 7),
        )

    def request(self, scenario: Scenario | None) -> Policy:
        rng = self.rng
        scenario = scenario or rng.choices(self.scenarios, cum_weights=self.weights)[0]
        terms = self.some(scenario.data, scenario.most)
        if self.happens(OVERREACHING):
            terms = (self.some(self.data, 3) + terms)[:MAX_DATA]
        path = self.vocabulary.data.path
        asked = set(terms)
        # A term is dropped if a broader one that holds it is asked for too.
        data = {term for term in asked if asked.isdisjoint(path(term)[1:])}
        days = rng.choice(
            RETENTIONS if self.happens(UNUSUAL_RETENTION) else _retentions_between(*scenario.days)
        )
        level, reward = 1, 0.0
        if not self.with_readings.isdisjoint(data):
            level = rng.choice(LEVELS)
            reward = round(self.tiers[level] * rng.choice(REWARD_FACTORS), 2)
        return Policy(
            scenario.service,
            rng.choice(scenario.purposes),
            data,
            retention_days=None if self.happens(scenario.silent) else days,
            third_party=None if self.happens(scenario.silent) else self.happens(scenario.shares),
            level=level,
            reward=reward,
        )
