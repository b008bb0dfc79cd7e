"""What all five models must do."""

import math

import numpy as np
import pytest

from leeway import Assistant, Policy, Preference, Vocabulary
from leeway.common.errors import LeewayError
from leeway.datasets.requests import synthetic_requests
from leeway.models import MODELS, make_model
from leeway.policies import ANSWERS

PREFERENCE = Preference("treatment", {"weight"}, 100, False)
REQUESTS = [p for p in synthetic_requests(130, "contract") if p.third_party is not None]
ODD = [
    Policy(),
    Policy("New", "astrology", {"aura", "weight"}, math.inf, None, {"mood": "good"}, 3, 1e308),
]


@pytest.fixture(params=MODELS)
def name(request):
    return request.param


def fitted(name, answers, preferences=(PREFERENCE,)):
    model = make_model(name, preferences, Vocabulary.built_in())
    model.trees = 20  # only the forest looks
    model.fit(answers)
    return model


def minds_third_parties(policies):
    return [(policy, "no" if policy.third_party else "yes") for policy in policies]


@pytest.mark.parametrize("count", [0, 1, 30])
def test_chances_are_a_distribution_for_any_policy(name, count):
    model = fitted(name, minds_third_parties(REQUESTS[:count] + ODD[: count // 2]))
    chances = model.chances(REQUESTS + ODD)
    assert chances.shape == (len(REQUESTS) + 2, 3)
    assert (chances >= 0).all()
    assert np.allclose(chances.sum(axis=1), 1)
    assert model.chances([]).shape == (0, 3)
    assert np.isfinite(model.usefulness(ODD, np.ones(2))).all()


@pytest.mark.parametrize("answer", ANSWERS)
def test_one_kind_of_answer_is_predicted(name, answer):
    model = fitted(name, [(policy, answer) for policy in REQUESTS[:30]])
    assert model.chances(REQUESTS[30:]).mean(axis=0).argmax() == ANSWERS.index(answer)


@pytest.mark.parametrize("preferences", [(), (PREFERENCE,)])
def test_a_plain_rule_is_learned(name, preferences):
    model = fitted(name, minds_third_parties(REQUESTS[:60]), preferences)
    yes = model.chances(REQUESTS[60:])[:, 0]
    passed = np.array([policy.third_party for policy in REQUESTS[60:]])
    assert yes[~passed].mean() > yes[passed].mean() + 0.2


def test_a_new_fit_forgets_the_last(name):
    answers = minds_third_parties(REQUESTS[:30])
    model = fitted(name, [(policy, "maybe") for policy in REQUESTS[30:50]])
    model.chances(REQUESTS)
    model.fit(answers)
    assert np.array_equal(model.chances(REQUESTS), fitted(name, answers).chances(REQUESTS))


def test_an_unknown_model_is_refused():
    with pytest.raises(LeewayError, match=r"tolerance, rf, svm, nb or xgboost, .* not 'oracle'"):
        Assistant(model="oracle")
