from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.sharing.rewards.curves import (
    CURVES,
    choose_levels,
    level_chances,
    payouts,
    reward_tiers,
    rewards,
)

crowds = st.lists(st.integers(1, 5), min_size=1, max_size=200)
budgets = st.integers(0, 500) | st.integers(0, 10**14)


def test_the_tiers_are_the_fair_curve_at_the_papers_mean():
    assert reward_tiers() == {1: 0.34, 2: 0.30, 3: 0.27, 4: 0.23, 5: 0.19}


@given(crowds, budgets, st.sampled_from([*CURVES]))
def test_payouts_are_whole_cents_that_add_up_to_the_budget(levels, cents, curve):
    paid = payouts(levels, Decimal(cents) / 100, curve)
    assert sum(paid) == cents
    exact = rewards(Counter(levels), cents, curve)
    for level, amount in zip(levels, paid, strict=True):
        assert type(amount) is int and amount >= 0
        assert abs(amount - exact[level]) < 1.1


@given(crowds, budgets, st.sampled_from(["fair", "equal"]))
def test_more_detail_never_pays_less(levels, cents, curve):
    paid = payouts(levels, Decimal(cents) / 100, curve)
    ranked = [-amount for _, amount in sorted(zip(levels, (-it for it in paid), strict=True))]
    assert ranked == sorted(ranked, reverse=True)


def test_the_fair_curve_pays_the_papers_premium_whatever_the_crowd():
    paid = rewards({1: 900, 3: 50, 5: 2}, 1000)
    assert paid[1] / paid[5] == pytest.approx(1.7517)


def test_the_equal_curve_pays_the_papers_mean():
    assert rewards({1: 6000, 4: 435}, 1705.275, "equal") == pytest.approx({1: 0.265, 4: 0.265})


@pytest.mark.parametrize(("curve", "ratio"), [("linear", 17.2), ("observational", 0.955)])
def test_the_papers_curves_split_the_budget_by_level_and_so_reward_rare_levels(curve, ratio):
    even = rewards({1: 1, 5: 1}, 100, curve)
    assert even[1] / even[5] == pytest.approx(ratio, rel=0.01)
    usual = rewards(level_chances(), 100, curve)
    assert usual[5] > usual[1]


@pytest.mark.parametrize(("crowd", "raw"), [("residents", 0.651), ("businesses", 0.573)])
def test_the_half_life_models(crowd, raw):
    assert level_chances(crowd)[1] == pytest.approx(raw, abs=0.001)
    assert choose_levels(crowd, 5000).count(1) / 5000 == pytest.approx(raw, abs=0.02)


@pytest.mark.parametrize(
    ("levels", "budget", "message"),
    [
        ([], 1, "nobody"),
        ([6], 1, "level is 6"),
        ([1], -1, "from 0"),
        ([1], float("nan"), "from 0"),
        ([1], 0.005, "whole cents"),
    ],
)
def test_bad_input(levels, budget, message):
    with pytest.raises(LeewayError, match=message):
        payouts(levels, budget)
