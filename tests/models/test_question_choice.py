"""Which questions are asked, and what a model may not accept without one."""

from functools import cache

import pytest

from leeway import Policy, Vocabulary
from leeway.datasets.questions import question_pool
from leeway.datasets.rule_followers import rule_followers
from leeway.datasets.scenarios import question_scenarios
from leeway.models import make_model
from leeway.models.precedents import SENSITIVE, Precedents, sensitive_kinds
from leeway.models.questions import next_question

BUILT_IN = Vocabulary.built_in()


@cache
def questions():
    (person,), model, answers = (
        rule_followers(1, "tests"),
        make_model("tolerance", [], BUILT_IN),
        [],
    )
    for _ in range(50):
        model.fit(answers)
        question = next_question(model, answers, BUILT_IN)
        answers.append((question, person.answer(question)))
    return [question for question, _ in answers]


def test_every_question_is_one_that_such_a_service_might_ask():
    scenarios = question_scenarios(BUILT_IN)
    for policy in question_pool(BUILT_IN):
        assert any(
            one.service == policy.service
            and policy.purpose in one.purposes
            and policy.data <= set(one.data)
            for one in scenarios
        )
        assert policy.third_party or policy.purpose != "data_sale"


def test_the_first_questions_are_easy():
    for policy in questions()[:5]:
        assert len(policy.data) <= 2
        assert policy.retention_days is not None
        assert not BUILT_IN.has_readings(policy)


def test_questions_differ_and_cover_every_kind_of_sensitive_data():
    assert len(set(questions())) == 50
    asked = {term for policy in questions() for term in policy.data}
    assert sensitive_kinds(asked, BUILT_IN) == list(SENSITIVE)


def test_what_a_rule_settles_is_not_asked():
    model = make_model("tolerance", [], BUILT_IN)
    question = next_question(model, [], BUILT_IN, lambda policy: policy.purpose == "delivery")
    assert question.purpose == "delivery"


def test_another_vocabulary_gets_questions_in_its_own_terms():
    own = Vocabulary({"play": None, "sell": None}, {"score": None, "voice": None})
    assert not own.unknown(next_question(make_model("tolerance", [], own), [], own))


@pytest.mark.parametrize(
    ("data", "level", "covered"),
    [
        ({"name", "coarse_location"}, 1, True),
        ({"sleep"}, 1, True),
        ({"genetic_data"}, 1, False),
        ({"health"}, 1, False),
        ({"location"}, 1, False),
        ({"credit_card"}, 1, False),
        ({"gas_usage"}, 3, True),
        ({"gas_usage"}, 2, False),
    ],
)
def test_sensitive_data_and_finer_readings_need_an_earlier_yes(data, level, covered):
    answers = [
        (Policy("A", "treatment", {"weight"}), "yes"),
        (Policy("A", "payment", {"credit_card"}), "maybe"),
        (Policy("A", "billing", {"electricity_usage"}, level=3), "yes"),
        (Policy("A", "research", {"electricity_usage"}, level=1, reward=0.3), "yes"),
    ]
    assert (
        Precedents(answers, BUILT_IN).cover(Policy("B", "research", data, level=level)) == covered
    )
