"""The guarantees, checked after every step of random lives of a stored assistant.

The checks use an order of their own, written from the docs, and a log of what the person said.
"""

import json
import math
import random
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from leeway import Assistant, HardLimit, Policy, Preference, StoredAssistant
from leeway.assistant.storage.export import export_person, import_person
from leeway.assistant.storage.history import Filter
from leeway.assistant.storage.hub import Hub
from leeway.common.database import Database
from leeway.datasets.requests import synthetic_requests
from leeway.labeling_ui.app import create_app
from leeway.policies.declaration import Declaration

BADNESS = {"accept": 0, "ask": 1, "reject": 2}
BROADER = {"billing": {"billing", "payment"}, "payment": {"payment"}}
HOLDS = {"contact": {"contact", "name"}}
DATA = [{"name"}, {"contact"}, {"name", "gas_usage"}, {"name", "aura"}, None]
GRID = [
    Policy(service, purpose, data, days, passed, level=level)
    for service, purpose, data, days, passed in product(
        "AB", BROADER, DATA, (0, 30, 365, None), (False, True, None)
    )
    for level in ((1, 4) if data and "gas_usage" in data else (1,))
]
ODD = [{}, {}, {}, {"reward": 0.01}, {"context": {"offer": "special"}}, {"unconfirmed": True}]
RULES = [
    Preference("payment", {"contact", "gas_usage"}, 365, True, level=3),
    Preference("payment", {"name"}, 30, False),
    Preference("billing", None, None, True),
    Preference("payment", None, 365, True, except_data={"name"}, service="A"),
    HardLimit(retention_days=30, third_party=True),
    HardLimit(data="gas_usage", except_purposes={"billing"}),
    HardLimit(purpose="billing", service="B"),
]
BACKGROUND = synthetic_requests(24, "state machine")

# Most draws come from a few policies, so that answers often meet each other.
FEW = [p for p in GRID if p.data in DATA[:2] and p.retention_days and p.third_party is False]
policies = st.builds(
    lambda policy, odd: replace(policy, **odd),
    st.integers(0, len(FEW) - 1).map(lambda n: FEW[n])
    | st.integers(0, len(GRID) - 1).map(lambda n: GRID[n]),
    st.sampled_from(ODD),
)
answers = st.sampled_from(["yes", "maybe", "no"])


def kinds(policy):
    return {kind for term in policy.data for kind in HOLDS.get(term, {term})}


def days(policy):
    return math.inf if policy.retention_days is None else policy.retention_days


def as_bad(one, other):
    if one.data is None or other.data is None:
        has_data, has_levels = one.data is other.data, True
    else:
        has_data, has_levels = kinds(one) >= kinds(other), "gas_usage" in other.data
    return (
        has_data
        and days(one) >= days(other)
        and (one.third_party is not False or other.third_party is False)
        and (one.level <= other.level or not has_levels)
    )


def may_be_as_bad(policy, other):
    return as_bad(policy if policy.data else replace(policy, data=other.data), other)


def yes_covers(agreed, policy):
    return (
        agreed.purpose in BROADER[policy.purpose]
        and as_bad(agreed, policy)
        and (agreed.retention_days is not None or policy.retention_days in (None, 0))
        and (agreed.third_party is not None or not policy.third_party)
        and policy.reward >= agreed.reward
        and policy.context == agreed.context
    )


def no_covers(refused, policy):
    same_offer = policy.reward <= refused.reward and policy.context == refused.context
    return refused.purpose in BROADER[policy.purpose] and as_bad(policy, refused) and same_offer


def is_stated(policy):
    return None not in (policy.data, policy.retention_days, policy.third_party)


WORSE = [
    (mild, worse)
    for mild, worse in product(filter(is_stated, GRID), repeat=2)
    if (mild.service, mild.purpose) == (worse.service, worse.purpose) and as_bad(worse, mild)
]
SILENT = [
    (replace(policy, **{field: mildest}), policy)
    for policy in GRID
    for field, mildest in (("retention_days", 0), ("third_party", False))
    if getattr(policy, field) is None
]


class Said(NamedTuple):
    terms: Policy
    answer: str
    services: frozenset
    id: int


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.me = StoredAssistant(Path(self.folder.name, "0.db"))
        self.log, self.moves, self.accepted = [], 0, set()

    def teardown(self):
        self.me.db.close()
        self.folder.cleanup()

    def note(self, terms, answer, services):
        stored = self.me.answers.last()
        if not self.log or stored.id != self.log[-1].id:
            self.log.append(Said(terms.anonymous(), answer, frozenset(services), stored.id))

    def standing(self):
        """Oldest first, each with the services that got no later answer to the same terms."""
        found = []
        for number, said in enumerate(self.log):
            later = [one.services for one in self.log[number + 1 :] if one.terms == said.terms]
            if left := said.services.difference(*later):
                found.append(said._replace(services=left))
        return found

    def verdicts(self):
        return [decision.verdict for decision in self.me.assistant.decide_many(GRID)]

    @initialize(seed=st.integers(0, 10**6))
    def begin_in_the_middle_of_life(self, seed):
        """With some rules and answers, and in most lives enough for the model to have a say."""
        rng = random.Random(seed)
        mood = rng.choice([None, "yes", "yes", "no"])
        others = [policy for policy in BACKGROUND if mood and policy.purpose not in BROADER]
        others += [replace(p, service="C", data={"income"}) for p in rng.sample(FEW, 6) if mood]
        self.me.learn_many((policy, mood) for policy in others)
        self.me.state([rng.choice(RULES[:4]), *rng.sample(RULES[4:], rng.choice([0, 0, 1]))])
        for _ in range(3):
            self.answer(rng.choice(rng.choice([FEW, GRID])), rng.choice(["yes", "maybe", "no"]))

    @rule(policy=policies, answer=answers)
    def answer(self, policy, answer):
        self.me.learn(policy, answer)
        self.note(policy, answer, [policy.service])

    @rule(answer=answers, by_id=st.booleans())
    def answer_the_inbox(self, answer, by_id):
        for question in self.me.inbox()[:1]:
            self.me.answer_inbox(question.id if by_id else question.terms, answer)
            self.note(question.terms, answer, [policy.service for policy in question.policies])

    @precondition(lambda self: self.log)
    @rule()
    def undo(self):
        self.me.undo(self.log.pop().id)

    @precondition(lambda self: self.log)
    @rule(data=st.data(), answer=answers | st.just("forget"))
    def change_or_forget(self, data, answer):
        said = data.draw(st.sampled_from(self.standing()))
        if answer != "forget":
            self.me.change(said.id, answer)
            return self.note(said.terms, answer, said.services)
        self.me.forget(said.id)
        log = [one for one in self.log if one.id != said.id]
        log = [
            one._replace(services=one.services - said.services) if one.terms == said.terms else one
            for one in log
        ]
        self.log = [one for one in log if one.services]

    @rule(chosen=st.sampled_from(RULES))
    def add_or_remove_a_rule(self, chosen):
        if chosen in self.me.settings.rules:
            self.me.state([], remove=[chosen])
        else:
            self.me.state([chosen])

    @rule(version=st.lists(policies, min_size=1, max_size=4), kind=st.sampled_from(["own", "tcf"]))
    def read_a_version(self, version, kind):
        before = self.verdicts()
        version += [replace(version[0], service=name) for name in "AB"]
        self.assert_on_record(self.me.check(Declaration("", version, kind=kind), "file").decisions)
        assert self.verdicts() == before  # which files were read never matters
        self.accepted = set()

    @rule(policy=policies)
    def ask_in_every_way(self, policy):
        client, token = create_app(self.me.db).test_client(), Hub(self.me.db).issue()
        over_http = client.post(
            f"/api/v1/people/{self.me.id}/decide?store=false",
            json=policy.to_dict(),
            headers={"Authorization": f"Bearer {token}"},
        )
        decision, offer = self.me.decide(policy), self.me.recommend(policy)
        assert decision.verdict == over_http.json["verdict"]
        assert decision.verdict == offer.decisions[policy.level - 1].verdict
        assert (offer.level == policy.level) == (decision.verdict == "accept")
        self.assert_on_record([decision, offer.basis])

    @rule()
    def overrule_the_last_decision(self):
        for record in self.me.history.records(limit=1):
            self.me.overrule(record.id, "no")
            self.note(record.policy, "no", [record.policy.service])
            assert self.me.assistant.decide(record.policy).verdict == "reject"

    @rule(export=st.booleans())
    def restart_or_move(self, export):
        def state():
            decisions = self.me.assistant.decide_many(GRID)
            held = [(one.policy, one.verdict, one.is_news) for one in self.me.sources.held()]
            records = [record._replace(event=0) for record in self.me.history.records()]
            return [(d.verdict, d.rule, d.probabilities) for d in decisions], held, records

        before, plain, old_db = state(), export_person(self.me), self.me.db
        old_ids = [one.id for one in self.me.answers.entries()]
        old_db.close()
        if export:
            self.moves += 1
            db = Database(Path(self.folder.name, f"{self.moves}.db"))
            self.me = import_person(db, json.loads(json.dumps(plain)))
        else:
            self.me = StoredAssistant(old_db.path)
        assert state() == before
        new_ids = dict(zip(old_ids, (one.id for one in self.me.answers.entries()), strict=True))
        self.log = [said._replace(id=new_ids[said.id]) for said in self.log]

    def assert_on_record(self, decisions):
        records = self.me.history.records()
        for decision in decisions:
            wanted = decision.policy, decision.verdict
            assert any((r.policy, r.verdict) == wanted and r.reasons for r in records)

    @invariant()
    def worse_never_wins(self):
        decisions = dict(zip(GRID, self.me.assistant.decide_many(GRID), strict=True))
        badness = {policy: BADNESS[decision.verdict] for policy, decision in decisions.items()}
        chance = {policy: decision.probabilities["yes"] for policy, decision in decisions.items()}
        for mild, worse in WORSE + SILENT:
            assert badness[worse] >= badness[mild], (decisions[mild], decisions[worse])
            assert chance[worse] <= chance[mild] + 1e-6

    @invariant()
    def every_verdict_has_its_grounds(self):
        tricks = [replace(policy, **odd) for policy in FEW for odd in ODD[3:]]
        standing, assistant = self.standing(), self.me.assistant
        for decision in assistant.decide_many(GRID + tricks):
            policy = decision.policy
            assert (decision.rule == "hard_limit") == self.breaks_a_limit(policy)
            if decision.rule == "hard_limit":
                assert decision.verdict == "reject"
                continue
            own = [said for said in standing if policy.service in said.services]
            expected = self.by_own_answers(policy, own)
            if expected == "accept" and policy.unconfirmed:
                expected = "ask"
            if expected in BADNESS:
                assert decision.verdict == expected, decision
            else:
                assert decision.rule != "answer" or decision.verdict == "ask"
                if decision.verdict == "accept":
                    assert expected != "no accept"
                    self.assert_may_accept_unasked(decision, standing)
                if decision.verdict == "reject":
                    maybes = [said.terms for said in own if said.answer == "maybe"]
                    assert not any(yes_covers(terms, policy) for terms in maybes)
            assert decision.rule != "model" or len(assistant.answers) >= 10

    def by_own_answers(self, policy, own):
        is_stopped, later_maybes = False, []
        for terms, answer, *_ in reversed(own):
            if answer == "yes":
                if yes_covers(terms, policy):
                    return "ask" if is_stopped else "accept"
                continue
            softened = any(no_covers(replace(terms, purpose=m.purpose), m) for m in later_maybes)
            if answer == "no" and no_covers(terms, policy) and not softened:
                return "reject"
            is_stopped |= may_be_as_bad(policy, terms)
            if answer == "maybe" and terms.purpose in BROADER[policy.purpose]:
                later_maybes.append(terms)
        return "no accept" if is_stopped else "open"

    def assert_may_accept_unasked(self, decision, standing):
        policy = decision.policy
        assert not policy.unconfirmed and "aura" not in (policy.data or ())
        for number, said in enumerate(standing):
            later_yeses = [one.terms for one in standing[number:] if one.answer == "yes"]
            if said.answer != "yes" and may_be_as_bad(policy, said.terms):
                assert any(yes_covers(terms, said.terms) for terms in later_yeses), decision
        if preference := decision.ruling.preference:
            assert days(policy) <= (preference.retention_days or math.inf)
            assert preference.third_party or policy.third_party is False
            assert policy.data or (preference.data is None and not preference.except_data)
        else:
            assert policy.data

    def breaks_a_limit(self, policy):
        broken = [
            days(policy) > 30 and policy.third_party is not False,
            "gas_usage" in (policy.data or ()) and policy.purpose != "billing",
            policy.service == "B",
        ]
        limits = self.me.assistant.limits
        return any(
            is_broken and limit in limits
            for is_broken, limit in zip(broken, RULES[4:], strict=True)
        )

    @invariant()
    def stored_verdicts_follow_from_settings_and_answers_alone(self):
        fresh = Assistant(self.me.assistant.preferences, limits=self.me.assistant.limits)
        fresh.replay(self.me.answers.entries())
        held = self.me.sources.held()
        assert [one.verdict for one in held] == [fresh.decide(one.policy).verdict for one in held]
        lost = {one.policy for one in held if one.verdict != "accept"} & self.accepted
        withdrawn = {record.policy for record in self.me.history.records(Filter(kind="withdrawn"))}
        assert lost <= withdrawn
        self.accepted = {one.policy for one in held if one.verdict == "accept"}


TestLife = Life.TestCase
# Shrinking a failure takes many minutes, and its steps are few enough to read as they are.
TestLife.settings = settings(max_examples=30, stateful_step_count=15, phases=[Phase.generate])
