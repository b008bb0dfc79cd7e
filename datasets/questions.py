"""Plausible requests to ask a person about."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from ..common.caching import cached_while_alive
from ..policies import LEVELS, Policy, Vocabulary
from ..sharing.rewards import reward_tiers
from .scenarios import Scenario, question_scenarios

POOL = 3000
ROUND_RETENTIONS = (1, 7, 30, 30, 60, 90, 90, 180, 180, 270, 365, 365, 540, 730, 1095, 1825, 3650)
UNUSUAL_RETENTION = 0.25  # the share whose retention ignores what such a service needs
UNUSUAL_RECIPIENTS = 0.3  # the share for which a coin toss says whether data is passed on
FOREVER = 0.04

# What people are most often asked to share readings for. The first is the usual request.
READING_REQUESTS = (
    Policy("An energy supplier", "energy_saving", {"electricity_usage"}, 90, False),
    Policy("A university", "research", {"electricity_usage"}, 30, False),
    Policy("A grid operator", "grid_planning", {"electricity_usage"}, 365, False),
)


@cached_while_alive
def question_pool(vocabulary: Vocabulary) -> Sequence[Policy]:
    """Requests that a real service of each kind might make, in random order."""
    rng, scenarios = random.Random("questions"), question_scenarios(vocabulary)
    drawn = rng.choices(scenarios, [scenario.weight for scenario in scenarios], k=POOL)
    return list(dict.fromkeys(_request(scenario, vocabulary, rng) for scenario in drawn))


def level_questions(vocabulary: Vocabulary) -> list[Policy]:
    """Each of the common requests for readings, at each level.

    They name no reward, since a yes to a paid request would not cover an unpaid one.
    """
    known = [policy for policy in READING_REQUESTS if not vocabulary.unknown(policy)]
    return [replace(policy, level=level) for policy in known for level in LEVELS]


def _request(scenario: Scenario, vocabulary: Vocabulary, rng: random.Random) -> Policy:
    count = rng.randint(1, min(scenario.most, len(scenario.data)))
    terms = set(rng.sample(scenario.data, count))
    data = {term for term in terms if terms.isdisjoint(vocabulary.data.path(term)[1:])}

    shortest, longest = scenario.days
    usual = [days for days in ROUND_RETENTIONS if shortest <= days <= longest]
    days: float = rng.choice(ROUND_RETENTIONS if rng.random() < UNUSUAL_RETENTION else usual)
    if rng.random() < FOREVER:
        days = math.inf

    shares = 0.5 if rng.random() < UNUSUAL_RECIPIENTS else scenario.shares
    purpose = rng.choice(scenario.purposes)
    third_party = purpose in ("data_sale", "cross_app_tracking") or rng.random() < shares

    level, reward = 1, 0.0
    if not vocabulary.readings.isdisjoint(data):
        level = rng.choice(LEVELS)
        reward = round(reward_tiers()[level], 2)
    silent = rng.random() < scenario.silent / 2
    return Policy(
        scenario.service, purpose, data, None if silent else days, third_party, {}, level, reward
    )
