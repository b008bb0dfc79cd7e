"""What an answer covers, and what rules mean. Each is checked through the store."""

import math
from dataclasses import replace

import pytest
from stored_person import check, verdict

from leeway import HardLimit, LeewayError, Policy, Preference
from leeway.assistant.storage.wording import review_words
from leeway.assistant.wording import advice
from leeway.datasets.requests import synthetic_requests
from leeway.policies.policy import EVERY_SERVICE

A_YEAR = Preference("payment", {"name"}, 365, False)


def pay(service, days, **more):
    return replace(Policy(service, "payment", {"name"}, days, False), **more)


def verdicts(me, *policies):
    return [verdict(me, policy) for policy in policies]


def test_a_later_no_to_something_milder_ends_a_yes(me):
    check(me, pay("A", 365))
    me.learn(pay("A", 365), "yes")
    assert me.learn(pay("A", 30), "no").reversed == 1
    assert check(me, pay("A", 90)).decisions[0].verdict == "reject"
    assert verdicts(me, pay("A", 365), pay("A", 10)) == ["reject", "accept"]


def test_a_yes_to_other_services_does_not_undo_a_no(me):
    for services, answer in (("AB", "no"), ("CD", "yes")):
        check(me, *(pay(name, 30) for name in services))
        [question] = me.inbox()
        me.answer_inbox(question.terms, answer)
    me.state([A_YEAR])
    assert verdicts(me, pay("A", 365), pay("C", 365)) == ["reject", "accept"]


def test_a_yes_to_another_service_does_not_undo_a_maybe(me):
    me.learn_many([(pay("A", 30), "maybe"), (pay("B", 30), "yes")], preferences=[A_YEAR])
    assert verdicts(me, pay("A", 365), pay("B", 365)) == ["ask", "accept"]


@pytest.mark.parametrize("answer", ["no", "maybe"])
@pytest.mark.parametrize("trick", [{"reward": 0.000001}, {"context": {"offer": "special"}}])
@pytest.mark.parametrize("service", ["A", "B"])
def test_a_reward_or_a_context_does_not_get_round_an_answer(me, answer, trick, service):
    me.state([A_YEAR])
    me.learn(pay("A", 30), answer)
    assert me.decide(pay(service, 365, **trick)).verdict == "ask"


def test_an_adopted_counter_offer_is_accepted(me):
    me.state([replace(A_YEAR, retention_days=30)])
    check(me, pay("A", 365))
    me.learn(pay("A", 365), "no")
    offer = me.assistant.decide(pay("A", 365)).counter_offer
    assert offer == pay("A", 30)
    assert check(me, offer).decisions[0].verdict == "accept"


def test_an_answer_covers_the_purposes_below_and_only_stops_those_above(me):
    me.state([A_YEAR])
    me.learn(pay("A", 30, purpose="billing"), "no")
    me.learn(pay("B", 400), "yes")
    me.learn(pay("C", 500), "no")
    below = [pay(name, days, purpose="billing") for name, days in (("B", 400), ("C", 500))]
    assert verdicts(me, pay("A", 30), *below) == ["ask", "accept", "reject"]


def test_a_maybe_turns_an_earlier_milder_no_into_a_maybe(me):
    me.learn_many([(pay("A", 30), "no"), (pay("A", 90), "maybe")])
    assert verdicts(me, pay("A", 30), pay("A", 90), pay("A", 365)) == ["ask"] * 3
    me.learn(pay("A", 60), "no")
    assert verdicts(me, pay("A", 30), pay("A", 90)) == ["ask", "reject"]


def test_a_maybe_keeps_the_model_from_rejecting_what_is_no_worse(me):
    me.learn(pay("A", 90), "maybe")
    me.learn_many((policy, "no") for policy in synthetic_requests(40, seed=2))
    me.learn_many((pay(name, 20), "no") for name in "CDEFG")
    assert verdicts(me, pay("A", 30), pay("B", 30)) == ["ask", "reject"]


def test_a_yes_to_silence_covers_only_silence_and_the_mildest_value(me):
    me.learn(pay("A", None, third_party=None), "yes")
    covered = [pay("A", None), pay("A", 0, third_party=None)]
    others = [pay("A", 30), pay("A", math.inf), pay("A", 0, third_party=True)]
    assert verdicts(me, *covered, *others) == ["accept"] * 2 + ["ask"] * 3


def test_a_question_for_every_service_reaches_them_all(me):
    me.decide_many([pay("", 30, service_id=EVERY_SERVICE), pay("A", 30)])
    [for_all] = [question for question in me.inbox() if question.terms.service_id]
    me.answer_inbox(for_all.terms, "yes")
    me.learn(pay("B", 30), "no")
    assert verdicts(me, pay("A", 30), pay("B", 30), pay("C", 10)) == ["accept", "reject", "accept"]


def test_no_rule_accepts_an_unconfirmed_reading(me):
    me.state([A_YEAR, HardLimit(retention_days=500)])
    me.learn(pay("A", 400, unconfirmed=True), "yes")
    decisions = me.decide_many(pay("A", days, unconfirmed=True) for days in (30, 400, 600))
    assert [decision.verdict for decision in decisions] == ["ask", "ask", "reject"]
    assert me.inbox() == [] and verdict(me, pay("A", 400)) == "accept"


def test_a_preference_for_any_data_with_exceptions(me):
    me.state([Preference("analytics", None, 365, True, except_data={"health", "precise_location"})])
    sets = [{"name", "coarse_location"}, {"weight"}, {"location"}, {"aura"}, {"other_data"}, None]
    found = verdicts(me, *(Policy("A", "analytics", data, 30, True) for data in sets))
    assert found == ["accept"] + ["ask"] * 5


def test_unstated_data_needs_a_preference_for_any_data_and_no_data_limit(me):
    silent = Policy("A", "analytics", None, 30, True)
    me.state([Preference("analytics", None, 365, True), HardLimit("health", "advertising")])
    assert verdict(me, silent) == "accept"
    me.learn(replace(silent, service="B", data={"name"}), "no")
    assert verdict(me, silent) == "ask"
    me.forget(me.answers.last().id)
    me.state([HardLimit(data="health", except_purposes={"medical"})])
    assert verdict(me, silent) == "ask"


def test_a_limit_with_excepted_purposes_and_a_limit_on_a_service(me):
    me.state([HardLimit("health", except_purposes={"treatment"}), HardLimit(service="Ökobank")])
    uses = [Policy("A", purpose, {"weight"}) for purpose in ("treatment", "medical", "research")]
    assert verdicts(me, *uses, pay("OKOBANK", 0), pay("A", 0)) == [
        *("ask", "reject", "reject"),
        *("reject", "ask"),
    ]
    with pytest.raises(LeewayError, match="did you mean medical"):
        me.state([HardLimit("health", except_purposes={"medicl"})])


def test_a_new_preference_tightens_an_old_one(me):
    me.state([A_YEAR])
    review = me.state([replace(A_YEAR, retention_days=30)])
    assert (review.replaced, verdict(me, pay("A", 300))) == ([A_YEAR], "ask")


def test_a_new_preference_lists_the_answers_that_block_it(me):
    me.learn_many([(pay("A", 30), "no"), (pay("B", 400), "no"), (pay("C", 90), "maybe")])
    blocking = me.state([A_YEAR]).blocking
    assert [one.policy.service for one in blocking] == ["C", "A"]
    assert verdict(me, pay("D", 365)) == "ask"
    me.forget(*(one.id for one in blocking))
    assert verdict(me, pay("D", 365)) == "accept"


@pytest.mark.parametrize("data", [{"weight"}, None, {"other_data"}])
def test_a_yes_names_the_limit_that_overrides_or_may_cover_it(me, data):
    me.state([HardLimit(data="health"), HardLimit(purpose="advertising")])
    me.learn(pay("A", 30, data=data), "no")
    review = me.change(me.answers.last().id, "yes")
    assert review.limits == [HardLimit(data="health")]
    assert "never my health data" in review_words(review, me.assistant.vocabulary)


def test_only_a_reward_that_the_supplier_named_is_not_an_estimate(me):
    request = Policy("Supplier", "energy_saving", {"electricity_usage"}, 30, False, reward=0.1)
    me.state([Preference("energy", {"electricity_usage"}, 365, False, level=3)])
    named, coarser = (me.recommend(replace(request, level=level)) for level in (5, 1))
    assert (named.level, named.reward, named.estimated) == (5, 0.1, False)
    assert advice(named).endswith("for €0.10 a day")
    assert coarser.level == 3 and advice(coarser).endswith("(an estimate)")


def test_recommending_gives_the_verdict_of_deciding(me):
    request = Policy("Supplier", "energy_saving", {"electricity_usage"}, 30, False)
    me.state([Preference("energy", {"electricity_usage"}, 365, False, level=3)])
    assert me.recommend(request).level == 3
    assert me.recommend(replace(request, level=5, reward=0.1)).level == 5
    me.learn_many((replace(request, level=level), "no") for level in range(1, 6))
    offer = me.recommend(request)
    assert offer.level is None
    assert [d.verdict for d in offer.decisions] == ["reject"] * 5
