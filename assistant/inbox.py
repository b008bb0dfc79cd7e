"""The requests that wait for the person, as few questions as possible."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..common.errors import NotFoundError
from ..common.keys import digest
from ..policies import Policy
from .assistant import Assistant

SHOWN = "waiting:"
_terms_of = lru_cache(100_000)(Policy.anonymous)  # the same policies wait answer after answer


class Question(NamedTuple):
    terms: Policy  # from no service in particular; its `source_id` is a mark of those that ask
    policies: list[Policy]  # the waiting policies with these terms
    undecided: bool  # the person has already said maybe to all of them


def questions(assistant: Assistant, policies: Iterable[Policy]) -> list[Question]:
    """The open policies, identical ones grouped, the most useful first and maybes last."""
    groups = defaultdict(list)
    for decision in assistant.decide_many(policies):
        if decision.verdict == "ask":
            groups[_terms_of(decision.policy)].append(decision)
    found = [
        Question(
            replace(terms, source_id=_mark(decision.policy for decision in group)),
            [decision.policy for decision in group],
            all(decision.rule == "answer" for decision in group),
        )
        for terms, group in groups.items()
    ]
    order = assistant.rank([q.terms for q in found], [len(q.policies) for q in found])
    return sorted((found[position] for position in order), key=lambda question: question.undecided)


def asking(terms: Policy, waiting: Iterable[Policy]) -> list[Policy]:
    """The policies that an answer to a question is for: those that the person was shown."""
    wanted = terms.anonymous()
    group = [policy for policy in waiting if _terms_of(policy) == wanted]
    if not group:
        raise NotFoundError("no waiting request has these terms; it is already settled")
    if (terms.source_id or "").startswith(SHOWN) and terms.source_id != _mark(group):
        raise NotFoundError("other services ask for this than when it was shown; look again")
    return group


def _mark(group: Iterable[Policy]) -> str:
    """It travels inside the terms, so that every caller sends it back with the answer."""
    return SHOWN + digest(repr(sorted((p.service, p.source_id or "") for p in group)))[:16]
