"""Simulated people who go by rules, and what the assistant makes of them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from leeway import Assistant, Policy
from leeway.assistant.inbox import is_asked, questions
from leeway.assistant.recommend import usual_request
from leeway.datasets.requests import synthetic_requests
from leeway.policies import LEVELS

# Unlike the usual request for readings, these are never among the questions.
OTHER_REQUESTS = [
    Policy("A lab", "academic_research", {"electricity_usage"}, 30, False),
    Policy("A gas supplier", "billing", {"gas_usage"}, 180, False),
]


def interview(assistant: Assistant, answer: Callable[[Policy], str], count: int) -> Assistant:
    for _ in range(count):
        question = assistant.next_question()
        assistant.learn(question, answer(question))
    return assistant


def follow(person, vendor_list: list[Policy]) -> dict[str, Counter]:
    """How often each verdict meets each true answer, at each stage; and how the levels turn out."""
    policies = [policy for policy in vendor_list if is_asked(policy)]
    assistant = Assistant(person.preferences)
    interview(assistant, lambda policy: person.answer(policy, len(assistant.answers)), 50)

    def tally(scored: list[Policy]) -> Counter:
        decisions = assistant.decide_many(scored)
        return Counter((decision.verdict, person.view(decision.policy)) for decision in decisions)

    found = {
        "list": tally(policies),
        "varied": tally(synthetic_requests(400, f"varied {person.name}")),
        "levels": Counter(
            _level_outcome(assistant, person, one) for one in _level_requests(assistant)
        ),
    }
    for _ in range(20):
        waiting = questions(assistant, policies)
        if not waiting or waiting[0].undecided:
            break
        first = waiting[0]
        assistant.learn(first.terms, person.answer(first.policies[0]), first.policies)
    return found | {"inbox": tally(policies)}


def _level_requests(assistant: Assistant) -> list[Policy]:
    return [usual_request(assistant.vocabulary), *OTHER_REQUESTS]


def _level_outcome(assistant: Assistant, person, request: Policy) -> str:
    """Not sharing counts as one level beyond the coarsest."""
    none = LEVELS[-1] + 1
    theirs = next((n for n in LEVELS if person.view(replace(request, level=n)) == "yes"), none)
    ours = assistant.recommend(request).level or none
    return "too fine" if ours < theirs else "right" if ours <= theirs + 1 else "too coarse"
