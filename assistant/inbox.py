"""The requests that wait for the person, as few questions as possible."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..common.errors import NotFoundError
from ..policies import Policy
from .assistant import Assistant

_terms_of = lru_cache(100_000)(Policy.anonymous)  # the same policies wait answer after answer


class Question(NamedTuple):
    terms: Policy  # from no service in particular; its `source_id` says how many ask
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
            replace(terms, source_id=f"{len(group)} waiting"),
            [decision.policy for decision in group],
            all(decision.rule == "answer" for decision in group),
        )
        for terms, group in groups.items()
    ]
    order = assistant.rank([q.terms for q in found], [len(q.policies) for q in found])
    return sorted((found[position] for position in order), key=lambda question: question.undecided)


def asking(terms: Policy, waiting: Iterable[Policy]) -> list[Policy]:
    """The policies that an answer to a question is for: never more than the person was shown."""
    wanted = terms.anonymous()
    group = [policy for policy in waiting if _terms_of(policy) == wanted]
    if not group:
        raise NotFoundError("no waiting request has these terms; it is already settled")
    shown = re.fullmatch(r"(\d{1,9}) waiting", terms.source_id or "")
    if shown and len(group) > int(shown[1]):
        raise NotFoundError("more services have asked for the same since; look again")
    return group
