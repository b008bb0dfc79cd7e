import json
import math
import sqlite3
import stat
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway import HardLimit, LeewayError, Policy, Preference, StoredAssistant, Vocabulary
from leeway.assistant.export import export_person, import_person
from leeway.assistant.hub import Hub
from leeway.common.database import Database
from leeway.datasets.requests import synthetic_requests
from leeway.policies.formats import tcf
from leeway.policies.reading import Declaration, read_file
from leeway.policies.services import no_worse

SHOP = Policy("Shop", "payment", {"credit_card", "name"}, 90, False)
WISH = Preference("payment", {"credit_card", "name"}, 90, False)


@pytest.fixture
def me(db):
    return StoredAssistant(db, "Secretive")


def teach(me, number=30):
    requests = synthetic_requests(number, seed=5)
    me.learn_many((p, "yes" if (p.retention_days or math.inf) <= 180 else "no") for p in requests)


def check(me, *policies):
    return me.check(Declaration("", list(policies)), "file")


def summary(decisions):
    return [(d.verdict, d.rule, d.probabilities, d.reasons) for d in decisions]


def test_a_restart_and_an_export_give_the_same_decisions(me, db_path, tmp_path):
    me.configure(preferences=[WISH], limits=[HardLimit(data="location")], caution="careful")
    teach(me)
    policies = synthetic_requests(100, seed=9)
    expected = summary(me.decide_many(policies))
    exported = json.loads(json.dumps(export_person(me), allow_nan=False))
    moved = import_person(Database(tmp_path / "other.db"), exported)
    for other in (StoredAssistant(db_path, "SECRETIVE"), moved):
        assert summary(other.assistant.decide_many(policies)) == expected
    assert export_person(moved) == exported
    with pytest.raises(LeewayError, match="already has data"):
        import_person(moved.db, exported)


@pytest.mark.parametrize("damage", [{"answers": [{"policy": 3}]}, {"settings": {}}, {"history": 1}])
def test_a_damaged_export_loads_nothing(me, db, damage):
    me.learn(SHOP, "yes")
    with pytest.raises(LeewayError, match="damaged"):
        import_person(db, export_person(me) | damage, "copy")
    with pytest.raises(LeewayError, match="no person"):
        StoredAssistant(db, "copy", create=False)


def test_people_and_processes_do_not_mix(me, db_path):
    assert me.decide(SHOP).verdict == "ask"
    StoredAssistant(db_path, "Secretive").learn(SHOP, "yes")
    assert me.decide(SHOP).verdict == "accept"
    assert StoredAssistant(db_path, "other").decide(SHOP).verdict == "ask"


def test_an_own_vocabulary_is_kept(me, db_path):
    me.configure(vocabulary=Vocabulary({"magic": None}, {"aura": None}, labels={"aura": "glow"}))
    assert StoredAssistant(db_path, me.name).assistant.vocabulary.label("aura") == "glow"


def test_undo_restores_the_earlier_answer_and_forget_removes_both(me):
    me.learn(SHOP, "no")
    me.learn(SHOP, "yes")
    me.undo(me.answers.entries()[-1].id)
    assert me.assistant.answers == [(SHOP, "no")]
    me.learn(SHOP, "maybe")
    me.forget(me.answers.standing()[0].id)
    assert me.answers.entries() == []


def test_automatic_decisions_are_logged_once_and_can_be_overruled(me):
    me.configure(preferences=[WISH], limits=[HardLimit(purpose="advertising")])
    ads, unsure = replace(SHOP, purpose="basic_ads"), replace(SHOP, purpose="research")
    for _ in range(2):
        check(me, SHOP, ads, unsure)
    rejected, accepted = me.history.records()
    assert (accepted.policy, accepted.rule, rejected.rule) == (SHOP, "preference", "hard_limit")
    assert rejected.reasons == ["breaks your hard limit: never for advertising"]
    me.overrule(accepted.id, "no")
    assert me.assistant.answers == [(SHOP, "no")]
    with pytest.raises(LeewayError, match="remove the limit first"):
        me.overrule(rejected.id, "yes")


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
    before = len(me.watchlist.requests(verdict="ask"))
    requests = synthetic_requests(30, seed=5)
    review = me.learn_many((policy, "no") for policy in requests)
    assert review.settled == me.history.count() > 10
    assert len(me.watchlist.requests(verdict="ask")) <= before - review.settled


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


def test_the_person_is_told_of_a_reversed_accept(me):
    me.configure(preferences=[WISH])
    me.decide(SHOP)
    assert me.configure(limits=[HardLimit(data="financial")]).reversed == 1
    assert [request.policy for request in me.watchlist.requests(was_accepted=True)] == [SHOP]
    me.configure(limits=[])
    assert me.watchlist.requests(was_accepted=True) == []


def test_the_files_are_private_and_deleting_leaves_no_trace(me, db_path):
    other = StoredAssistant(db_path, "other")  # a second connection keeps the side files alive
    other.learn(SHOP, "yes")
    secret = replace(SHOP, service="Embarrassing Clinic")
    me.configure(preferences=[replace(WISH, service=secret.service)])
    check(me, secret)
    check(me, replace(secret, retention_days=5))
    me.learn(secret, "no")
    me.delete()
    files = list(db_path.parent.glob("leeway.db*"))
    assert len(files) == 3
    for file in files:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert not any(
            word in file.read_bytes().lower() for word in (b"embarrassing", b"secretive")
        )
    assert other.assistant.answers == [(SHOP, "yes")]


def test_an_interrupted_write_changes_nothing(me, db_path):
    with pytest.raises(KeyboardInterrupt), me.db.transaction():
        me.learn(SHOP, "yes")
        raise KeyboardInterrupt
    assert me.assistant.answers == []
    assert sqlite3.connect(db_path).execute("SELECT count(*) FROM answers").fetchone() == (0,)


def verdict(me, policy):
    return me.assistant.decide(policy).verdict


def test_changing_a_no_to_yes_does_not_reach_the_worse_policy_that_it_carried_over_to(me):
    worse = replace(SHOP, third_party=True)
    check(me, SHOP)
    me.learn(SHOP, "no")
    check(me, worse)
    me.change(me.answers.standing()[0].id, "yes")
    assert (verdict(me, SHOP), verdict(me, worse)) == ("accept", "ask")


def test_forgetting_a_no_does_not_bring_back_a_groups_yes(me):
    one, other = (replace(SHOP, service=name) for name in "AB")
    check(me, one, other)
    me.answer_inbox(SHOP, "yes")
    me.learn(one, "no")
    me.forget(me.answers.standing()[0].id)
    assert (verdict(me, one), verdict(me, other)) == ("ask", "accept")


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


def test_an_answer_holds_for_its_service_in_any_letter_case(me):
    me.decide(SHOP)
    me.learn(SHOP, "yes")
    me.learn(replace(SHOP, service="sHOP"), "no")
    assert [request.verdict for request in me.watchlist.requests()] == ["reject"]
    assert len(me.assistant.answers) == 1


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


def test_an_inbox_answer_does_not_reach_services_that_the_person_did_not_see(me):
    me.decide(SHOP)
    [question] = me.inbox()
    me.decide(replace(SHOP, service="Latecomer"))
    for _ in ("beside the one shown", "in its place"):
        with pytest.raises(LeewayError, match="other services"):
            me.answer_inbox(question.terms, "yes")
        me.learn(SHOP, "no")


def test_the_history_is_searched_by_values_not_by_field_names(me):
    me.configure(preferences=[WISH])
    me.decide_many([SHOP, replace(SHOP, service="Émile's Data Service")])
    found = [me.history.count(text) for text in ("data", "Émile", "credit_card", "level")]
    assert found == [1, 1, 2, 0]


def test_an_export_is_held_to_the_limits_of_a_policy(me, db):
    me.learn(replace(SHOP, data={"x" * 501}), "yes")
    with pytest.raises(LeewayError, match="more than 500 characters"):
        import_person(db, export_person(me), "copy")


def test_a_hub_reads_while_another_program_writes(me, db_path):
    hub = Hub(Database(db_path))
    with me.db.transaction():
        me.learn(SHOP, "yes")
        assert hub.person(me.id).assistant.answers == []
    assert hub.person(me.id).assistant.answers == [(SHOP, "yes")]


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
