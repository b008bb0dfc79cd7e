import math
import os
import subprocess
import sys

import pytest

from leeway.datasets.requests import paper_requests, random_preference, synthetic_requests
from leeway.datasets.scenarios import SCENARIO_FILE, _written, scenarios
from leeway.policies import LEVELS, Preference, Vocabulary, satisfies

BUILT_IN = Vocabulary.built_in()
REQUESTS = synthetic_requests(3000)


def test_the_written_scenarios_use_known_terms_and_cover_every_purpose():
    assert scenarios(BUILT_IN) == _written(SCENARIO_FILE)


def test_requests_span_what_real_policies_do():
    assert {len(policy.data) for policy in REQUESTS} == set(range(1, 11))
    assert {0, 30, 730, math.inf, None} <= {policy.retention_days for policy in REQUESTS}
    assert {policy.third_party for policy in REQUESTS} == {True, False, None}
    assert any(len(p.data) >= 8 and p.retention_days == 30 and p.third_party for p in REQUESTS)
    assert not any(map(BUILT_IN.unknown, REQUESTS))


def test_only_sensor_requests_have_levels_and_rewards():
    sensors = [policy for policy in REQUESTS if BUILT_IN.has_readings(policy)]
    assert {policy.level for policy in sensors} == set(LEVELS)
    assert len({policy.reward for policy in sensors}) > 10
    others = [policy for policy in REQUESTS if not BUILT_IN.has_readings(policy)]
    assert {(policy.level, policy.reward) for policy in others} == {(1, 0)}


def test_most_requests_make_sense_and_some_overreach():
    fitting = {scenario.service: set(scenario.data) for scenario in scenarios(BUILT_IN)}
    sensible = sum(policy.data <= fitting[policy.service] for policy in REQUESTS)
    assert 0.7 < sensible / len(REQUESTS) < 0.8


def test_some_requests_lie_on_each_side_of_a_preference():
    wish = Preference("treatment", {"blood_pressure", "weight"}, 100, False)
    near = [p for p in synthetic_requests(400, preferences=[wish]) if p.data <= wish.data]
    satisfied = sum(satisfies(policy, wish, BUILT_IN) for policy in near)
    assert 5 < satisfied < len(near) - 30


@pytest.mark.parametrize(
    "vocabulary",
    [
        Vocabulary({"play": None}, {"score": None}),
        Vocabulary({"treatment": None, "a": None, "b": "a"}, {"weight": None, "x": "weight"}),
        Vocabulary({"a": None}, {f"d{n}": None for n in range(300)}, readings=["d1"], vague=["d2"]),
    ],
)
@pytest.mark.parametrize("days", [0, 0.01, 1.5, 9000, math.inf, None])
def test_any_vocabulary_and_preference_works(vocabulary, days):
    wish = random_preference(1, vocabulary)
    wishes = [Preference(wish.purpose, wish.data, days, True), Preference("?", {"?"}, 1, False)]
    requests = synthetic_requests(60, 1, vocabulary, wishes) + paper_requests(20, 1, vocabulary)
    assert not any(map(vocabulary.unknown, requests))
    assert {policy.purpose for policy in requests} == set(vocabulary.purposes)


def test_the_papers_requests_keep_to_its_setting():
    requests = paper_requests(1000) + paper_requests(1000, seed=1)
    assert len({policy.purpose for policy in requests}) == 12
    assert len(set().union(*(policy.data for policy in requests))) == 30
    assert all(30 <= policy.retention_days <= 365 for policy in requests)


def test_a_seed_means_the_same_in_every_process():
    code = (
        "from leeway.datasets.requests import *; wish = random_preference(4);"
        "print([p.to_dict() for p in synthetic_requests(200, 3, None, [wish]) + paper_requests(9)])"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert one == other
    assert synthetic_requests(5, seed=1) != synthetic_requests(5, seed=2)
