"""The requests that wait for a person."""

from dataclasses import replace

import pytest
from stored_person import SHOP, WISH, check, verdict

from leeway import HardLimit, LeewayError
from leeway.datasets.requests import synthetic_requests


def test_the_inbox_groups_identical_terms_and_learns_them_once(me):
    twins = [replace(SHOP, service=name) for name in "ABC"]
    check(me, *twins, replace(SHOP, retention_days=10))
    assert sorted(len(question.policies) for question in me.inbox()) == [1, 3]
    me.answer_inbox(SHOP, "maybe")
    assert [question.undecided for question in me.inbox()] == [False, True]
    me.answer_inbox(SHOP, "yes")
    assert len(me.assistant.answers) == len(me.inbox()) == 1
    assert {me.decide(twin).verdict for twin in twins} == {"accept"}
    assert me.decide(replace(SHOP, service="Newcomer")).verdict == "ask"


def test_answers_settle_what_waits(me):
    me.decide_many(synthetic_requests(100, seed=9))
    before = len(me.sources.waiting())
    requests = synthetic_requests(30, seed=5)
    review = me.learn_many((policy, "no") for policy in requests)
    assert review.settled > 10 and me.history.count() == 100
    assert len(me.sources.waiting()) <= before - review.settled


def test_the_person_is_told_of_a_reversed_accept(me):
    me.configure(preferences=[WISH])
    me.decide(SHOP)
    assert me.configure(limits=[HardLimit(data="financial")]).reversed == 1
    assert [request.policy for request in me.sources.news()] == [SHOP]
    me.configure(limits=[])
    assert me.sources.news() == []


def test_forgetting_a_no_does_not_bring_back_a_groups_yes(me):
    one, other = (replace(SHOP, service=name) for name in "AB")
    check(me, one, other)
    me.answer_inbox(SHOP, "yes")
    me.learn(one, "no")
    me.forget(me.answers.standing()[0].id)
    assert (verdict(me, one), verdict(me, other)) == ("ask", "accept")


def test_an_inbox_answer_does_not_reach_services_that_the_person_did_not_see(me):
    me.decide(SHOP)
    [question] = me.inbox()
    me.decide(replace(SHOP, service="Latecomer"))
    for _ in ("beside the one shown", "in its place"):
        with pytest.raises(LeewayError, match="other services"):
            me.answer_inbox(question.terms, "yes")
        me.learn(SHOP, "no")
