"""The requests that wait for the person, as few questions as possible."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..common.errors import NotFoundError
from ..common.keys import digest
from ..policies import Details, Policy
from ..policies.policy import EVERY_SERVICE
from ..policies.remedies import is_special
from .assistant import Assistant
from .decision import Decision

SETTLED = "no waiting request has these terms; it is already settled"
CHANGED = "other services ask for this than when it was shown; look again"

Group = dict[str, Decision]  # on open policies with the same terms, by their services' keys


class Question(NamedTuple):
    id: str  # stands for these terms from exactly these services
    terms: Policy  # from no service in particular; its details hold the question's id
    policies: list[Policy]  # the waiting policies with these terms
    undecided: bool  # the person has already said maybe to all of them


def is_asked(policy: Policy) -> bool:
    """A special purpose cannot be refused, and prose asks nothing until it is confirmed."""
    return not (policy.unconfirmed or is_special(policy))


def can_be_answered(decision: Decision) -> bool:
    return decision.verdict == "ask" and is_asked(decision.policy)


def questions(assistant: Assistant, policies: Iterable[Policy]) -> list[Question]:
    """The open policies, identical ones grouped, the most useful first and maybes last."""
    found = [_question(group) for group in grouped(assistant.decide_many(policies))]
    order = assistant.rank([q.terms for q in found], [len(q.policies) for q in found])
    return sorted((found[position] for position in order), key=lambda question: question.undecided)


def grouped(decisions: Iterable[Decision]) -> list[Group]:
    groups: dict[tuple[object, ...], Group] = defaultdict(dict)
    for decision in filter(can_be_answered, decisions):
        groups[terms_key(decision.policy)][decision.policy.service_key] = decision
    return list(groups.values())


def find(groups: Iterable[Group], wanted: Policy | str) -> Question:
    """The question with this id or these terms, if it still stands for the services shown."""
    if isinstance(wanted, str):
        for group in groups:
            if _question_id(group) == wanted:
                return _question(group)
        raise NotFoundError("that question is settled, or other services ask it now; look again")
    for question in map(_question, groups):
        if terms_key(question.terms) == terms_key(wanted):
            if wanted.details.question not in (None, question.id):
                raise NotFoundError(CHANGED)
            return question
    raise NotFoundError(SETTLED)


def terms_key(policy: Policy) -> tuple[object, ...]:
    """Equal for policies that make one question. A question for every service stands apart."""
    return (
        policy.service_id == EVERY_SERVICE,
        policy.purpose,
        policy.data,
        policy.retention_days,
        policy.third_party,
        frozenset(policy.context.items()),
        policy.level,
        policy.reward,
    )


def _question_id(group: Group) -> str:
    terms = next(iter(group.values())).policy.anonymous()
    return digest(json.dumps([terms.to_dict(), sorted(group)]))[:16]


def _question(group: Group) -> Question:
    policies, question_id = [decision.policy for decision in group.values()], _question_id(group)
    terms = replace(
        policies[0],
        service="",
        source_id=None,
        service_id=EVERY_SERVICE if EVERY_SERVICE in group else None,
        details=Details(question=question_id),
    )
    undecided = all(decision.rule == "answer" for decision in group.values())
    return Question(question_id, terms, policies, undecided)
