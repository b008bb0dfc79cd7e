import math
from dataclasses import replace

import pytest

from leeway import HardLimit, Policy, Preference, Vocabulary
from leeway.policies import as_bad_as, breaks, excess, satisfies
from leeway.policies.matching import forbidden

WORDS = Vocabulary.built_in()
WISH = Preference("medical", {"blood_pressure", "contact"}, 100, False)
FINE = Policy("Clinic", "Diagnosis", {"Blood Pressure", "name"}, 100, False)


def test_terms_below_the_preferred_ones_satisfy_it():
    assert satisfies(FINE, WISH, WORDS)
    assert satisfies(FINE, replace(WISH, service="CLINIC"), WORDS)
    assert not satisfies(FINE, replace(WISH, service="Other"), WORDS)


@pytest.mark.parametrize(
    "change",
    [
        {"purpose": "research"},
        {"purpose": "astrology"},
        {"data": {"health"}},
        {"data": {"name", "aura"}},
        {"data": None},
        {"data": set()},
        {"retention_days": 101},
        {"retention_days": None},
        {"retention_days": math.inf},
        {"third_party": True},
        {"third_party": None},
    ],
)
def test_anything_more_or_unsaid_does_not(change):
    assert not satisfies(replace(FINE, **change), WISH, WORDS)


def test_excess_names_the_parts():
    beyond = excess(replace(FINE, data={"weight", "name"}, retention_days=120), WISH, WORDS)
    assert (beyond.data, beyond.retention, beyond.size) == ({"weight"}, True, 2)


@pytest.mark.parametrize("data", ["electricity_usage", "home"])
def test_readings_need_a_preference_that_names_a_level(data):
    meter = Policy("Grid", "energy", {data}, 30, False, level=3)
    wish = Preference("energy", {"home"}, 30, False)
    allowed = [satisfies(meter, replace(wish, level=n), WORDS) for n in (None, 2, 3, 4)]
    assert allowed == [False, True, True, False]


@pytest.mark.parametrize(
    ("limit", "change"),
    [
        (HardLimit(data="location"), {"data": {"precise_location"}}),
        (HardLimit(data="precise_location"), {"data": {"location"}}),
        (HardLimit(data="presence"), {"data": {"electricity_usage"}, "level": 5}),
        (HardLimit(purpose="advertising"), {"purpose": "basic_ads"}),
        (HardLimit(purpose="basic_ads"), {"purpose": "advertising"}),
        (HardLimit(retention_days=100), {"retention_days": None}),
        (HardLimit(data="health", third_party=True), {"third_party": None}),
    ],
)
def test_hard_limits_read_a_policy_at_its_worst(limit, change):
    assert not breaks(FINE, limit, WORDS)
    assert breaks(replace(FINE, **change), limit, WORDS)


@pytest.mark.parametrize(
    "change",
    [
        {"data": {"health", "name"}},
        {"data": FINE.data | {"weight"}},
        {"retention_days": None},
        {"third_party": True},
        {"purpose": "medical"},
    ],
)
def test_asking_for_more_is_at_least_as_bad(change):
    worse = replace(FINE, **change)
    assert as_bad_as(worse, FINE, WORDS)
    assert not as_bad_as(FINE, worse, WORDS)


def test_only_an_outright_limit_forbids_a_term():
    limits = [HardLimit(data="precise_location"), HardLimit(data="weight", purpose="research")]
    assert forbidden(limits, WORDS) == {"location", "precise_location"}


@pytest.mark.parametrize(
    ("words", "data", "counts"),
    [
        (WORDS, {"electricity_usage"}, True),
        (WORDS, {"home"}, True),
        (WORDS, None, True),
        (WORDS, {"name"}, False),
        (Vocabulary({"energy": None}, {"flow": None}), {"flow"}, True),
    ],
)
def test_a_finer_level_is_worse_wherever_there_may_be_readings(words, data, counts):
    fine, coarse = (Policy("Grid", "energy", data, 30, False, level=n) for n in (1, 4))
    assert as_bad_as(fine, coarse, words)
    assert as_bad_as(coarse, fine, words) != counts
    if data:
        wish = Preference("energy", data, 30, False, level=3)
        assert (satisfies(coarse, wish, words), satisfies(fine, wish, words)) == (True, not counts)
