"""The rule model, and its mixture with the additive model."""

import gc
import math
import random
import tracemalloc
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from leeway import Policy, Vocabulary
from leeway.datasets.people import simulated_people
from leeway.datasets.requests import synthetic_requests
from leeway.datasets.rule_followers import rule_followers
from leeway.models import CAUTIONS, make_model
from leeway.models.base import MAYBE, NO, YES
from leeway.models.rules import gibbs
from leeway.models.rules.vetoes import Veto

BUILT_IN = Vocabulary.built_in()
REQUESTS = synthetic_requests(400, "rules")


def fitted(answer, policies=REQUESTS[:60], vocabulary=BUILT_IN):
    model = make_model("tolerance", [], vocabulary)
    model.fit([(policy, answer(policy)) for policy in policies])
    return model


@cache
def follower_model(number):
    return fitted(rule_followers(5, "tests")[number].answer)


def test_the_sampler_agrees_with_exact_enumeration():
    """With three candidates, each hard or soft, the 64 sets of vetoes can be summed over."""
    applies = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [0, 0, 0]] * 2, bool)
    said = np.array([NO, NO, YES, MAYBE, NO, YES] * 2)
    prior = np.array([0.02, 0.03, 0.01])
    harmless = np.zeros((len(said), 1), bool)
    samples = gibbs.sample_vetoes(np.hstack([applies, harmless]), said, np.r_[prior, 0.94], 256)

    chances = np.r_[prior * (1 - gibbs.SOFT_SHARE), prior * gibbs.SOFT_SHARE]
    sizes = np.arange(gibbs.SLOTS + 1)
    by_size = np.exp(gibbs.LOG_PRIOR_BY_SIZE) * [math.comb(gibbs.SLOTS, size) for size in sizes]
    sets = [np.array([number >> bit & 1 for bit in range(6)], bool) for number in range(64)]
    evidence = 0
    for held in sets:
        chance_of_set = sum(
            (-1) ** (held.sum() - part.sum()) * by_size @ (1 - chances[~part].sum()) ** sizes
            for part in sets
            if (part <= held).all()
        )
        meant = np.maximum(NO * (applies @ held[:3]), MAYBE * (applies @ held[3:]))
        likelihood = gibbs.CONFUSION_PRIOR @ gibbs.CONFUSIONS[:, meant, said].prod(axis=1)
        evidence += chance_of_set * likelihood

    assert samples.log_evidence == pytest.approx(math.log(evidence), abs=1)
    holds = [(samples.held & (samples.vetoes == veto)).any(axis=0).mean() for veto in range(3)]
    assert holds[0] > 0.95 and holds[1] < 0.05 and holds[2] > 0.6


def test_rules_are_read_back_out_of_the_answers():
    def answer(policy):
        if BUILT_IN.purposes.covers("advertising", policy.purpose):
            return "no"
        return (
            "yes" if policy.retention_days is not None and policy.retention_days <= 365 else "maybe"
        )

    model = fitted(answer, REQUESTS[:100])
    believed = {(one.veto, one.answer) for one in model.believed_vetoes() if one.chance > 0.5}
    assert believed == {(Veto("advertising"), "no"), (Veto(longer_than=365), "maybe")}
    assert model.rule_chance() > 0.99


def test_the_evidence_tells_rule_followers_from_those_who_add_up():
    followers = [follower_model(number).rule_chance() for number in range(4)]
    others = [
        fitted(one.answer).rule_chance() for one in simulated_people(4, 0, kinds=["additive"])
    ]
    assert np.mean(followers) > 0.7 and np.mean(others) < 0.3


@pytest.mark.parametrize("number", range(5))
def test_a_worse_policy_never_has_a_better_chance(number):
    model, rng = follower_model(number), random.Random(number)
    path = BUILT_IN.data.path
    changes = [
        lambda p: {"data": p.data | {rng.choice([*BUILT_IN.data, "aura"])}},
        lambda p: {"data": {path(term)[-1] for term in p.data}},
        lambda p: {"retention_days": 2 * p.retention_days + 1 if p.retention_days else math.inf},
        lambda p: {"third_party": True},
        lambda p: {"level": 1},
    ]
    mild = model.chances(REQUESTS)
    for change in changes:
        worse = model.chances([replace(policy, **change(policy)) for policy in REQUESTS])
        assert (worse[:, YES] <= mild[:, YES] + 1e-12).all()
        assert (worse[:, NO] >= mild[:, NO] - 1e-12).all()


@pytest.mark.parametrize("number", range(5))
@pytest.mark.parametrize(
    ("part", "mildest", "worst"), [("retention_days", 0, math.inf), ("third_party", False, True)]
)
def test_silence_lies_between_the_mildest_value_and_the_worst(number, part, mildest, worst):
    low, silent, high = (
        follower_model(number).chances([replace(p, **{part: value}) for p in REQUESTS])[:, YES]
        for value in (worst, None, mildest)
    )
    assert (low <= silent + 1e-12).all() and (silent <= high + 1e-12).all()


def test_the_level_is_ignored_where_there_are_no_readings():
    plain = [policy for policy in REQUESTS if not BUILT_IN.has_readings(policy)]
    coarse = [replace(policy, level=5) for policy in plain]
    assert np.array_equal(follower_model(0).chances(plain), follower_model(0).chances(coarse))


def test_health_data_stays_within_health_care():
    def ask(purpose, *data):
        return Policy("An app", purpose, set(data), 90, False)

    refused = [
        ask("product_improvement", "weight"),
        ask("personalised_content", "sleep"),
        ask("direct_marketing", "medication"),
        ask("account_management", "blood_pressure"),
    ]
    needed = [
        ask("treatment", "disease_name"),
        ask("diagnosis", "heart_beat"),
        ask("app_functionality", "user_id", "crash_logs"),
        ask("customer_support", "email_address"),
        ask("account_management", "name"),
        ask("product_improvement", "app_interactions"),
        ask("personalised_content", "search_history"),
        ask("direct_marketing", "email_address"),
        ask("payment", "credit_card"),
        ask("delivery", "home_address"),
    ]
    needed += [replace(policy, retention_days=365) for policy in needed]
    model = fitted(lambda policy: "no" if policy in refused else "yes", refused + needed)
    unseen = [ask("app_functionality", "heart_beat"), ask("customer_support", "disease_name")]
    accept, _ = CAUTIONS["balanced"].verdicts(model.chances([*unseen, ask("delivery", "name")]))
    assert accept.tolist() == [False, False, True]


def test_a_likely_yes_is_not_accepted_if_the_rest_is_all_no():
    accept, _ = CAUTIONS["balanced"].verdicts(np.array([[0.82, 0, 0.18], [0.82, 0.15, 0.03]]))
    assert accept.tolist() == [False, True]


def test_a_large_vocabulary_is_learned_too():
    purposes = {f"p{n}": f"p{n % 300}" if n >= 300 else None for n in range(900)}
    large = Vocabulary(purposes, {f"d{n}": f"d{n % 30}" if n >= 30 else None for n in range(900)})
    rng = random.Random(0)
    policies = [
        Policy("", f"p{rng.randrange(900)}", {f"d{rng.randrange(900)}"}, 30, bool(n % 2))
        for n in range(60)
    ]
    model = fitted(lambda policy: "no" if policy.third_party else "yes", policies[:40], large)
    assert model.chances(policies[40:]).argmax(axis=1).tolist() == [YES, NO] * 10


def test_a_fitted_model_is_small_and_is_freed_without_the_garbage_collector():
    many = [replace(policy, service=f"Service {n}") for n, policy in enumerate(REQUESTS * 5)]
    follower_model(0).chances(many)
    answer = rule_followers(1)[0].answer
    gc.collect()
    gc.disable()
    tracemalloc.start()
    try:
        model = fitted(answer, REQUESTS[:50])
        model.chances(many)
        held, _ = tracemalloc.get_traced_memory()
        del model
        left, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert held - left < 1_000_000
    assert left < held / 2
