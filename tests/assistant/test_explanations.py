import math
from dataclasses import replace

import pytest

from leeway import Assistant, HardLimit, Policy, Preference
from leeway.assistant.decision import counter_offers, overall
from leeway.datasets.requests import synthetic_requests
from leeway.policies import as_bad_as

MAPS = Policy("Maps", "navigation", {"precise_location"}, 730, False)


@pytest.fixture(scope="module")
def brief():
    """A simulated person who minds only retention."""
    me = Assistant()
    for policy in synthetic_requests(45, seed=3):
        me.learn(
            policy,
            "yes" if policy.retention_days is not None and policy.retention_days <= 180 else "no",
        )
    me.learn(replace(MAPS, purpose="delivery", retention_days=180), "yes")
    return me


def test_a_reject_says_why_and_what_would_do(brief):
    decision = brief.decide(MAPS)
    assert (decision.verdict, decision.rule) == ("reject", "model")
    assert decision.reasons[0].startswith("keeps the data longer than 6 months; you said no to")
    offer = decision.counter_offer
    assert offer == replace(MAPS, retention_days=offer.retention_days)
    assert 7 <= offer.retention_days <= 270


def test_every_decision_has_a_reason_and_every_counter_offer_is_milder_and_accepted(brief):
    decisions = brief.decide_many(synthetic_requests(60, seed=11))
    offers = [(d.policy, d.counter_offer) for d in decisions if d.counter_offer]
    assert all(decision.reasons for decision in decisions) and len(offers) > 10
    for policy, offer in offers:
        assert brief.decide(offer).verdict == "accept"
        assert as_bad_as(policy, offer, brief.vocabulary) and offer != policy


def test_a_counter_offer_changes_only_what_it_must():
    wish = Preference("service", {"contact", "location"}, 100, False)
    me = Assistant([wish], limits=[HardLimit(data="precise_location")])
    data = {"coarse_location", "precise_location", "aura"}
    policy = replace(MAPS, data=data, retention_days=math.inf)
    offer = replace(MAPS, data={"coarse_location"}, retention_days=100)
    assert me.decide(policy).counter_offer == offer
    assert me.decide(replace(policy, purpose="research")).counter_offer is None


def test_a_counter_offer_is_one_that_such_a_service_could_meet():
    fine = [
        Preference(purpose, None, 365, False) for purpose in ("analytics", "data_sale", "service")
    ]
    me = Assistant(fine, limits=[HardLimit(data="location")])
    own_statistics = Policy("A shop", "analytics", {"device_id"}, 30, True)
    assert me.decide(own_statistics).counter_offer == replace(own_statistics, third_party=False)
    for hopeless in (
        replace(own_statistics, service_id="tcf:1"),
        replace(own_statistics, purpose="data_sale"),
        replace(MAPS, data={"name", "precise_location"}),
    ):
        assert me.decide(hopeless).counter_offer is None


def test_counter_offers_are_the_same_alone_and_together(brief):
    policies = synthetic_requests(40, seed=12)
    alone = [brief.decide(policy).counter_offer for policy in policies]
    assert counter_offers(brief.decide_many(policies)) == alone


def test_unknown_parts_are_named(brief):
    reasons = brief.decide(Policy("Seer", "astrology", {"aura"}, 1, False)).reasons
    assert [reason.rpartition(": ")[2] for reason in reasons] == ["astrology", "aura"]


def test_a_decision_keeps_the_reasons_of_its_time():
    me = Assistant()
    decision = me.decide(MAPS)
    me.learn(MAPS, "no")
    assert decision.reasons == ["Leeway needs 10 more answers before it decides for you"]


def test_a_service_gets_its_worst_verdict():
    cases = [["accept"], ["accept", "ask"], ["reject", "ask"], []]
    assert [*map(overall, cases)] == ["accept", "ask", "reject", "ask"]
