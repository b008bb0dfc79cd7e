"""A simulated person with four rules and an exception."""

from functools import cache

from leeway import Assistant, Vocabulary
from leeway.datasets.requests import synthetic_requests
from leeway.policies.order import longest

VOCABULARY = Vocabulary.built_in()
REQUESTS = synthetic_requests(200, "rule follower")


def view(policy):
    """No advertising, no selling, analytics for a year, and health data only for health care."""

    def is_for(purpose):
        return VOCABULARY.purposes.overlap(purpose, policy.purpose)

    wants_health = any(
        VOCABULARY.data.overlap("health", term) for term in policy.data or ["health"]
    )
    refuses = (
        is_for("advertising")
        or is_for("data_sale")
        or (is_for("analytics") and longest(policy.retention_days) > 365)
        or (wants_health and not is_for("medical"))
    )
    return "no" if refuses else "yes"


@cache
def interview():
    """Their answers to the 50 questions that Leeway chooses."""
    me = Assistant()
    for _ in range(50):
        question = me.next_question()
        me.learn(question, view(question))
    return me.answers
