"""Suggested rules, through the library, the terminal and the API."""

import json
from dataclasses import replace

import pytest
from rule_follower import REQUESTS, interview, view

from leeway import Assistant, HardLimit, LeewayError, Policy, StoredAssistant
from leeway.assistant.storage.export import export_person, import_person
from leeway.models.precedents import Precedents
from leeway.policies import as_bad_as, breaks, satisfies

WAITING = [replace(policy, service=f"Service {n}") for n, policy in enumerate(REQUESTS)]


@pytest.fixture
def me(db):
    person = StoredAssistant(db)
    person.learn_many(interview(), caution="careful")  # This leaves more for rules to settle.
    person.decide_many(WAITING)
    return person


def waiting(me):
    return sum(len(question.policies) for question in me.inbox())


def test_the_persons_rules_are_suggested_with_the_answers_behind_them(me):
    never = {belief.rule: belief for belief in me.beliefs() if belief.kind == "never"}
    assert HardLimit(purpose="data_sale") in never
    assert HardLimit(purpose="analytics", retention_days=365) in never
    vocabulary = me.assistant.vocabulary
    for limit, belief in never.items():
        met = [one for one in me.answers.standing() if breaks(one.policy, limit, vocabulary)]
        assert {one.id for one in belief.supporting} == {o.id for o in met if o.answer == "no"}
    words = [belief.words for belief in me.beliefs()]
    assert any(
        w.startswith("Studying how the service is used is fine for up to 1 year") for w in words
    )


def test_the_harshest_policy_is_within_the_rule_and_as_bad_as_all_that_is(me):
    vocabulary = me.assistant.vocabulary
    always = [belief for belief in me.beliefs() if belief.kind == "always"]
    assert len(always) >= 3
    for belief in always:
        assert satisfies(belief.harshest, belief.rule, vocabulary)
        within = [policy for policy in WAITING if satisfies(policy, belief.rule, vocabulary)]
        assert all(as_bad_as(belief.harshest, policy, vocabulary) for policy in within)


def test_no_rule_is_suggested_for_sensitive_data_that_got_a_yes_only_elsewhere(me):
    vocabulary = me.assistant.vocabulary
    for belief in me.beliefs():
        if belief.harshest:
            branch = vocabulary.purposes.path(belief.harshest.purpose)[-1]
            own = [
                pair for pair in interview() if vocabulary.purposes.covers(branch, pair[0].purpose)
            ]
            assert Precedents(own, vocabulary).cover(belief.harshest)


def test_a_suggestion_changes_nothing_until_it_is_adopted(me):
    before, first = waiting(me), me.suggestions()[0]
    assert not me.settings.rules
    open_before = me.sources.waiting()
    review = me.adopt(first.id)
    assert me.settings.rules == [first.rule]
    by_rule = [
        d for d in me.assistant.decide_many(open_before) if d.rule in ("preference", "hard_limit")
    ]
    assert len(by_rule) == first.settles > 0
    assert before - waiting(me) == review.settled - review.opened
    assert first.id not in [belief.id for belief in me.beliefs()]
    with pytest.raises(LeewayError, match="no longer suggests"):
        me.adopt(first.id)


def test_a_dismissed_belief_stays_away_and_travels_with_the_export(me, db):
    first, verdicts = me.beliefs()[0], [one.verdict for one in me.sources.held()]
    me.dismiss(first.id)
    assert [one.verdict for one in me.sources.held()] == verdicts
    copy = import_person(db, json.loads(json.dumps(export_person(me))), "copy")
    assert first.words not in [belief.words for belief in (*me.beliefs(), *copy.beliefs())]
    me.dismissed.clear()
    assert me.beliefs()[0].words == first.words


def test_an_edited_rule_takes_the_place_of_the_belief(me):
    [belief] = [b for b in me.beliefs() if b.rule == HardLimit(None, "analytics", 365)]
    looser = replace(belief.rule, retention_days=400)
    me.adopt(belief.id, [looser])
    assert me.settings.rules == [looser]
    assert belief.topic not in [one.topic for one in me.beliefs()]


@pytest.mark.parametrize("model", ["tolerance", "nb"])
def test_nothing_is_believed_before_ten_answers(model):
    me = Assistant(model=model)
    for number in range(12):
        assert bool(me.beliefs()) == (number >= 10)
        me.learn(Policy("A", "data_sale", {"name"}, 10 * number, True), "no")


def test_the_picture_is_made_of_real_verdicts():
    me = Assistant(limits=[HardLimit(data="precise_location")])
    for policy in REQUESTS[:60]:
        me.learn(policy, "yes" if policy.third_party is False else "no")
    kept, passed = me.verdict_map(90, False).cells, me.verdict_map(90, True).cells
    assert all(set(cell) == {"reject"} for cell in passed.values())
    assert kept["medical", "health"]["accept"] > kept["medical", "health"].total() / 2
    pairs = [
        Policy("Another", purpose, {kind}, 90, False)
        for purpose in ("treatment", "diagnosis")
        for kind in ("coarse_location", "precise_location")
    ]
    verdicts = sorted(decision.verdict for decision in me.decide_many(pairs))
    assert sorted(kept["medical", "location"].elements()) == verdicts


def test_the_terminal_lists_rules_before_questions_and_settles_both(me, leeway):
    rows = json.loads(leeway("inbox", "--format", "json").stdout)
    assert rows[0]["kind"] == "rule" and rows[-1]["kind"] == "question"
    assert "That settled" in leeway("inbox", "--adopt", rows[0]["id"]).stderr

    question = me.inbox()[0]
    leeway("inbox", "--answer", question.id, view(question.terms))
    assert len(me.assistant.answers) == 51
    assert leeway("inbox", "--answer", "stale", "yes").exit_code == 2

    own, belief, *_ = json.loads(leeway("rules", "--format", "json").stdout)
    assert (own["status"], belief["status"]) == ("yours", "suggested")
    assert len(leeway("rules", "--why", belief["id"]).stdout.splitlines()) > belief["answers"]
    leeway("rules", "--dismiss", belief["id"])
    leeway("rules", "--remove", own["id"])
    assert belief["id"] not in leeway("rules").stdout and not me.settings.rules


def test_the_api_lists_adopts_and_dismisses(me, leeway, client):
    headers = {"Authorization": f"Bearer {leeway('token', 'new').stdout.strip()}"}
    base = f"/api/v1/people/{me.id}"
    first = client.get(f"{base}/suggestions", headers=headers).json["beliefs"][0]
    assert first["words"] == me.suggestions()[0].words
    assert client.post(f"{base}/beliefs/{first['id']}/adopt", headers=headers).json["settled"] > 0
    assert client.post(f"{base}/beliefs/{first['id']}/adopt", headers=headers).status_code == 404
    other = client.get(f"{base}/beliefs", headers=headers).json["beliefs"][0]
    assert client.delete(f"{base}/beliefs/{other['id']}", headers=headers).status_code == 204
    assert other["id"] not in [belief.id for belief in me.beliefs()]
