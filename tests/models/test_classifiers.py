import numpy as np
import pytest

from leeway.datasets.requests import synthetic_requests
from leeway.models import MODELS, make_model
from leeway.models.base import NO, YES
from leeway.policies import Policy, Preference, Vocabulary

REQUESTS = synthetic_requests(120)
WISH = Preference("treatment", {"weight"}, 100, False)
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=[(name, wishes) for name in [*MODELS][1:] for wishes in ([], [WISH])])
def model(request):
    return make_model(*request.param, Vocabulary.built_in(), trees=30)


def test_it_learns_a_dislike_of_third_parties(model):
    answers = [(policy, "yes" if policy.third_party is False else "no") for policy in REQUESTS]
    model.fit(answers[:80])
    truth = [YES if answer == "yes" else NO for _, answer in answers[80:]]
    assert np.mean(model.chances(REQUESTS[80:]).argmax(axis=1) == truth) >= 0.8


@pytest.mark.parametrize(
    "answers", ["", "maybe", "no no no", "yes no", "yes maybe no", "yes yes no no", "no no no yes"]
)
@pytest.mark.parametrize("policies", [REQUESTS, [REQUESTS[0]] * 4], ids=["varied", "constant"])
def test_it_copes_with_few_answers_and_is_not_sure_of_them(model, answers, policies):
    model.fit(list(zip(policies, answers.split(), strict=False)))
    chances = model.chances([*REQUESTS[:5], Policy()])
    assert chances.sum(axis=1) == pytest.approx(1)
    assert 0 < chances.min() <= chances.max() < 0.75
    assert model.chances([]).shape == (0, 3)


def test_one_kind_of_answer_is_predicted(model):
    model.fit([(policy, "no") for policy in REQUESTS[:20]])
    assert model.chances(REQUESTS[20:])[:, NO].min() > 0.9
