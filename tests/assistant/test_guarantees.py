"""What holds whatever a person answers."""

import math
import os
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway import Assistant, HardLimit, LeewayError, Policy, Preference, Vocabulary
from leeway.assistant.deciding.judge import VERDICTS
from leeway.datasets.people import simulated_people
from leeway.datasets.requests import random_preference, synthetic_requests
from leeway.models import CAUTIONS
from leeway.policies import ANSWERS

BUILT_IN = Vocabulary.built_in()
PLAIN = Vocabulary(BUILT_IN.purposes, BUILT_IN.data)  # no population, and no readings marked
REQUESTS = synthetic_requests(300, "guarantees")
people = st.integers(0, 11)


def taught(answers, preferences=(), **options):
    me = Assistant(preferences, **options)
    for policy, answer in answers:
        me.learn(policy, answer)
    return me


@cache
def person(number):
    """Answers at random, nearly always yes, against all reason, or as a simulated person."""
    rng = random.Random(number)
    preferences = [random_preference(f"{number} {n}") for n in range(number % 3)]
    answer = [
        lambda policy: rng.choice(ANSWERS),
        lambda policy: rng.choices(ANSWERS, [8, 1, 1])[0],
        lambda policy: "yes" if policy.third_party or len(policy.data) > 2 else "no",
        simulated_people(1, number)[0].answer,
    ][number % 4]
    asked = synthetic_requests(50, number, preferences=preferences)
    words = PLAIN if number > 7 else BUILT_IN
    return taught([(policy, answer(policy)) for policy in asked], preferences, vocabulary=words)


def worsened(policy, rng):
    term = rng.choice(sorted(policy.data))
    days = policy.retention_days
    yield replace(policy, data=policy.data | {rng.choice([*BUILT_IN.data, "aura"])})
    yield replace(policy, data=policy.data - {term} | {BUILT_IN.data.path(term)[-1]})
    longer = math.inf if days is None else days * rng.uniform(1, 3) + rng.random()
    yield replace(policy, retention_days=longer)
    yield replace(policy, third_party=True)
    yield replace(policy, level=rng.randint(1, policy.level))
    yield replace(policy, reward=policy.reward * rng.random())


@given(people, st.integers(0, 10**6))
def test_worse_never_wins(number, seed):
    me, rng = person(number), random.Random(seed)
    near = synthetic_requests(10, seed, preferences=me.preferences)
    for policy in near + [p for p, _ in rng.sample(me.answers, 5)]:
        mild, *others = me.decide_many([policy, *worsened(policy, rng)])
        for worse in others:
            assert worse.probabilities["yes"] <= mild.probabilities["yes"]
            if policy.retention_days is not None and policy.third_party is not None:
                assert VERDICTS.index(worse.verdict) >= VERDICTS.index(mild.verdict)


@pytest.mark.parametrize(
    ("part", "mildest", "worst"), [("retention_days", 0, math.inf), ("third_party", False, True)]
)
def test_silence_is_not_safety(part, mildest, worst):
    def yes(me, value):
        decisions = me.decide_many(replace(policy, **{part: value}) for policy in REQUESTS)
        return [decision.probabilities["yes"] for decision in decisions]

    stated = [(p, answer) for p, answer in person(3).answers if getattr(p, part) is not None]
    me = taught(stated)
    assert yes(me, None) == yes(me, worst)
    me = taught(stated + [(replace(p, **{part: None}), "yes") for p in REQUESTS[:25]])
    assert sum(yes(me, None)) > sum(yes(me, worst))
    assert all(silent <= mild for silent, mild in zip(yes(me, None), yes(me, mildest), strict=True))


def test_nothing_unknown_is_accepted_and_nothing_before_ten_answers():
    known = Policy("A", "research", {"weight"}, 1, False)
    odd = [{"purpose": "astrology"}, {"data": None}, {"data": {"weight", "aura"}}]
    unknown = [replace(known, **change) for change in [*odd, {"data": {"other_data"}}]]
    yeses = [(policy, "yes") for policy in REQUESTS[:40] + unknown]
    me = taught(yeses, [Preference("research", {"weight", "aura"}, None, True)], caution="relaxed")
    assert {me.decide(replace(policy, service="B")).verdict for policy in unknown} == {"ask"}
    similar = [(replace(known, service=f"B{n}", retention_days=30 * n), "yes") for n in range(10)]
    assert taught(similar[:9]).decide(known).verdict == "ask"
    assert taught(similar).decide(known).verdict == "accept"


@pytest.mark.parametrize("number", [0, 7, 10])
def test_a_decision_does_not_depend_on_its_batch(number):
    first = person(number)
    again = taught(first.answers, first.preferences, vocabulary=first.vocabulary)
    alone = [again.decide(policy).probabilities for policy in reversed(REQUESTS)]
    assert [d.probabilities for d in first.decide_many(REQUESTS * 3)] == alone[::-1] * 3


def test_decisions_and_questions_do_not_depend_on_the_hash_seed():
    script = """
from leeway import Assistant
from leeway.datasets.people import simulated_people
(person,) = simulated_people(1)
me = Assistant(person.preferences)
for _ in range(8):
    question = me.next_question()
    print(question.to_dict(), me.decide(question).probabilities)
    me.learn(question, person.answer(question))
"""
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert one == other != b""


@pytest.mark.parametrize(
    ("old", "new", "verdict"), [("yes", "no", "reject"), ("no", "yes", "accept")]
)
def test_recent_answers_win(old, new, verdict):
    me = taught([(p, old) for p in REQUESTS[:35]] + [(p, new) for p in REQUESTS[35:50]])
    verdicts = [
        decision.verdict for decision in me.decide_many(REQUESTS[50:]) if decision.rule != "answer"
    ]
    assert verdicts.count(verdict) > 0.4 * len(verdicts)
    assert verdicts.count(verdict) + verdicts.count("ask") > 0.9 * len(verdicts)


def test_more_caution_only_ever_asks_more():
    answers = person(3).answers
    careful, balanced, relaxed = (
        {(d.policy, d.verdict) for d in me.decide_many(REQUESTS) if d.verdict != "ask"}
        for me in (taught(answers, caution=caution) for caution in CAUTIONS)
    )
    assert careful < balanced < relaxed


@pytest.mark.parametrize(("context", "verdict"), [({}, "accept"), ({"anonymous": "yes"}, "ask")])
def test_a_later_yes_takes_back_a_doubt_only_under_the_same_conditions(context, verdict):
    doubted = Policy("A", "research", {"weight"}, 30, False)
    later = replace(doubted, service="B", retention_days=90, context=context)
    me = taught([(doubted, "maybe"), *((p, "yes") for p in REQUESTS[:40]), (later, "yes")])
    assert me.decide(replace(doubted, service="C", retention_days=60)).verdict == verdict


def test_a_preference_does_not_accept_what_is_worse_than_a_maybe():
    wish = Preference("payment", {"name", "credit_card"}, 90, False)
    doubted = Policy("Shop", "payment", {"name"}, 30, False)
    me = taught([(doubted, "maybe")], [wish])
    milder, worse = me.decide_many(replace(doubted, retention_days=days) for days in (10, 90))
    assert (milder.verdict, worse.verdict) == ("accept", "ask")
    assert worse.reasons[0].startswith("asks at least as much as a request to which you said maybe")


def test_no_decision_rests_on_an_old_setting_and_a_pickle_decides_alike():
    me = taught((policy, "yes") for policy in REQUESTS[:30])
    before = [decision.probabilities for decision in me.decide_many(REQUESTS)]
    assert [d.probabilities for d in pickle.loads(pickle.dumps(me)).decide_many(REQUESTS)] == before
    me.limits = (HardLimit(purpose=REQUESTS[0].purpose),)
    assert me.decide(REQUESTS[0]).rule == "hard_limit"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Assistant(HardLimit(data="name")),
        lambda: Assistant([HardLimit(data="name")]),
        lambda: Assistant(vocabulary="words.yaml"),
        lambda: Assistant(population="people.json"),
        lambda: Vocabulary(["a"], ["b"]),
        lambda: Policy(third_party=pd.NA),
        lambda: Policy(retention_days=np.timedelta64(3, "Y")),
        lambda: Policy(context=math.nan),
        lambda: Policy(source_id=math.nan),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_at_once(make):
    with pytest.raises(LeewayError):
        make()


def test_without_a_population_the_model_accepts_at_half_the_risk():
    answers = [(policy, "no" if n % 9 == 0 else "yes") for n, policy in enumerate(REQUESTS[:45])]
    decisions = taught(answers, vocabulary=PLAIN).decide_many(REQUESTS[50:])
    risks = [d.probabilities["no"] for d in decisions if (d.verdict, d.rule) == ("accept", "model")]
    half = CAUTIONS["balanced"].accept_risk / 2
    assert any(half < d.probabilities["no"] < 2 * half for d in decisions)
    assert max(risks, default=0) <= half
