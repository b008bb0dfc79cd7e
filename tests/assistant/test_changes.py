"""Policies that change, and the answers that carry over to them."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stored_person import SHOP, WISH, check, verdict

from leeway import Policy, StoredAssistant, Vocabulary
from leeway.assistant.export import export_person, import_person
from leeway.policies.formats import tcf
from leeway.policies.reading import Declaration, read_file
from leeway.policies.services import no_worse


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"retention_days": 30}, "better"),
        ({"data": {"name"}}, "better"),
        ({"retention_days": 91}, "worse"),
        ({"retention_days": None}, "worse"),
        ({"third_party": None}, "worse"),
        ({"data": None}, "worse"),
        ({"data": {"name", "income"}}, "worse"),
        ({"context": {"linked": "yes"}}, "worse"),
    ],
)
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_only_a_yes_that_got_worse_is_reopened(me, change, kind, answer):
    check(me, SHOP)
    me.learn(SHOP, answer)
    [decision], [found] = check(me, replace(SHOP, **change))
    expected = "reject" if answer == "no" else {"better": "accept", "worse": "ask"}[kind]
    assert (found.kind, decision.verdict) == (kind, expected)
    assert [request.policy for request in me.watchlist.requests()] == [decision.policy]


def test_vendor_lists_45_and_106(me, shared):
    old, new = (read_file(shared / f"policies/tcf/vendor-list-v3-{n}.json") for n in (45, 106))
    me.check(old, "45")
    me.learn(old.policies[0], "yes", old.policies[1:])
    decisions, changes = me.check(new, "106")
    known = {policy.source_id for policy in old.policies}
    reopened = {
        d.policy for d in decisions if d.verdict != "accept" and d.policy.source_id in known
    }
    assert reopened == {change.policy for change in changes if change.kind in ("new", "worse")}
    assert {change.kind for change in changes} == {"new", "worse", "better", "dropped"}
    stored = {request.policy.source_id for request in me.watchlist.requests()}
    assert len(known.intersection(new.deleted_vendors)) == 63
    assert stored.isdisjoint(new.deleted_vendors)


def test_changing_a_no_to_yes_does_not_reach_the_worse_policy_that_it_carried_over_to(me):
    worse = replace(SHOP, third_party=True)
    check(me, SHOP)
    me.learn(SHOP, "no")
    check(me, worse)
    me.change(me.answers.standing()[0].id, "yes")
    assert (verdict(me, SHOP), verdict(me, worse)) == ("accept", "ask")


@pytest.mark.parametrize("said", [{"age", "income", "name"}, {"age"}])
def test_of_several_policies_for_one_purpose_the_no_carries_over(me, said):
    old = [replace(SHOP, data=data) for data in (said, {"name"})]
    check(me, *old)
    me.learn_many(zip(old, ["yes", "no"], strict=True))
    [decision], _ = check(me, replace(SHOP, data={"age", "name"}, service="SHOP"))
    assert decision.verdict == "reject"


MILDER = replace(SHOP, retention_days=20)


@pytest.mark.parametrize(("answer", "expected"), [("no", "reject"), ("maybe", "ask")])
def test_taking_back_a_yes_takes_it_from_the_versions_that_it_carried_over_to(me, answer, expected):
    other = replace(SHOP, service="Other")
    check(me, SHOP, other)
    me.answer_inbox(SHOP, "yes")
    check(me, MILDER)
    me.learn(SHOP, answer)
    assert (verdict(me, MILDER), verdict(me, other)) == (expected, "accept")


def test_overruling_an_earlier_version_reaches_the_present_one(me):
    me.configure(preferences=[WISH])
    for version in (SHOP, replace(SHOP, retention_days=60), MILDER):
        check(me, version)
    me.overrule(me.history.records()[-1].id, "no")
    assert verdict(me, MILDER) == "reject"
    assert verdict(import_person(me.db, export_person(me), "copy"), MILDER) == "reject"


def test_an_undone_yes_no_longer_carries_over(me):
    check(me, SHOP)
    me.learn_many([(SHOP, "no"), (SHOP, "yes")])
    check(me, MILDER)
    me.undo(me.answers.entries()[-1].id)
    assert verdict(me, MILDER) == "reject"


@pytest.mark.parametrize("answers", [("yes", "no"), ("no", "yes")])
def test_the_most_careful_answer_carries_over_even_if_given_later(me, answers):
    old = [replace(SHOP, data={"name", term}) for term in ("age", "income")]
    check(me, *old)
    check(me, new := replace(SHOP, data={"name"}))
    me.learn_many(zip(old, answers, strict=True))
    assert verdict(me, new) == "reject"


def test_a_yes_to_an_earlier_version_leaves_an_own_no_to_the_later_one(me):
    check(me, SHOP)
    me.learn(SHOP, "yes")
    check(me, MILDER)
    me.learn_many([(MILDER, "no"), (SHOP, "yes")])
    me.learn(SHOP, "yes")
    assert verdict(me, MILDER) == "reject"


def test_another_service_with_a_vendors_id_is_not_that_vendor(me):
    vendor = Policy("Vendor", "basic_ads", {"device_id"}, 30, True, source_id="12")
    me.check(Declaration(tcf.NAME, [vendor]), "list")
    me.learn(vendor, "yes")
    [stranger], changes = check(me, replace(vendor, service="Stranger"))
    assert (stranger.verdict, changes) == ("ask", [])
    check(me, vendor)
    assert len(me.watchlist.requests()) == 2
    [renamed], _ = me.check(Declaration(tcf.NAME, [replace(vendor, service="New name")]), "list")
    assert renamed.verdict == "accept"


VERSIONS = [
    replace(SHOP, data=data, retention_days=days)
    for data in ({"name"}, {"name", "income"})
    for days in (30, 90, None)
]


STEPS = st.tuples(
    st.sampled_from(["read", "read", "inbox", "change", "forget", "undo"]),
    st.lists(st.sampled_from(VERSIONS), min_size=1, max_size=2),
    st.sampled_from(["yes", "no"]),
)


@given(st.lists(STEPS, min_size=8, max_size=16))
def test_nothing_is_accepted_beyond_what_the_person_said_yes_to(tmp_path_factory, steps):
    me, agreed = StoredAssistant(tmp_path_factory.getbasetemp() / "steps.db"), []
    try:
        for step, policies, answer in steps:
            shown = []
            if step == "read":
                check(me, *policies)
            elif step == "inbox":
                for question in me.inbox()[:1]:
                    me.answer_inbox(question.terms, answer)
                    shown = question.policies
            for entry in me.answers.standing()[:1]:
                if step == "change":
                    me.change(entry.id, answer)
                    shown = [entry.policy]
                elif step in ("forget", "undo"):
                    getattr(me, step)(entry.id)
            agreed += shown if answer == "yes" else []
            for decision in me.assistant.decide_many(VERSIONS):
                if decision.verdict == "accept":
                    assert any(no_worse(decision.policy, p, Vocabulary.built_in()) for p in agreed)
    finally:
        me.delete()
