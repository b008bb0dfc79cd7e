"""Chooses the next question for a person."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from ..common.caching import cached_while_alive
from ..datasets.questions import level_questions, question_pool
from ..datasets.requests import synthetic_requests
from ..policies import Answer, Policy, Vocabulary
from .base import YES, Model
from .precedents import SENSITIVE, Precedents, sensitive_kinds

CANDIDATES = 450  # A question is chosen from this many plausible requests.
VARIED = 150  # This many odd requests are never asked, but predicting them well counts too.
LEVEL_STAKE = 6  # A recommended level matters to a person as much as this many other requests.
EASY_QUESTIONS = 5  # This many first questions are very short, and as many more are fairly short.
PRECEDENTS_FROM = 21  # From here on, every other question looks for a precedent that is missing.
LIKELY = 0.6  # From this chance of yes on, asking is likely to set a precedent.


def next_question(
    model: Model,
    answers: Sequence[tuple[Policy, Answer]],
    vocabulary: Vocabulary,
    is_open: Callable[[Policy], bool] = lambda policy: True,
) -> Policy:
    """The plausible request whose answer would teach the model most.

    The model must be fitted to `answers`. `is_open` is False for a policy that a rule settles,
    since that is not worth asking about.
    """
    rng, pool = random.Random(len(answers)), question_pool(vocabulary)
    levels = level_questions(vocabulary)
    drawn = [*levels, *rng.sample(pool, min(CANDIDATES, len(pool)))]
    answered = {policy for policy, _ in answers}
    fresh = [policy for policy in drawn if policy not in answered] or drawn
    candidates = [policy for policy in fresh if is_open(policy)] or fresh

    varied = rng.sample(_varied_requests(vocabulary), VARIED)
    at_stake = candidates + [policy for policy in varied if is_open(policy)]
    level_set = set(levels)
    counts = np.array([LEVEL_STAKE if policy in level_set else 1 for policy in at_stake])
    usefulness = model.usefulness(at_stake, counts)[: len(candidates)]
    ranked = [candidates[place] for place in np.argsort(-usefulness, kind="stable")]

    suitable: list[Policy] = []
    if len(answers) < 2 * EASY_QUESTIONS:
        most_kinds = 2 if len(answers) < EASY_QUESTIONS else 4
        suitable = [policy for policy in ranked if _is_easy(policy, most_kinds, vocabulary)]
    elif len(answers) >= PRECEDENTS_FROM and len(answers) % 2:
        suitable = _without_precedent(ranked, model, answers, vocabulary)
    return (suitable or ranked)[0]


def _without_precedent(
    policies: list[Policy],
    model: Model,
    answers: Sequence[tuple[Policy, Answer]],
    vocabulary: Vocabulary,
) -> list[Policy]:
    """The policies that could set a missing precedent, those that would set most coming first.

    A policy qualifies if it is likely to get a yes, or if it has a kind of sensitive data that
    the person was never asked about.
    """
    precedents = Precedents(answers, vocabulary)
    beyond = [policy for policy in policies if not precedents.cover(policy)]
    asked = {term for policy, _ in answers for term in policy.data or ()}
    unasked = set(SENSITIVE).difference(sensitive_kinds(asked, vocabulary))
    found = [
        policy
        for policy, yes in zip(beyond, model.chances(beyond)[:, YES], strict=True)
        if yes >= LIKELY or not unasked.isdisjoint(precedents.new_kinds(policy))
    ]

    def gain(policy: Policy) -> int:
        finer_by = precedents.finest_level(policy.reward) - policy.level
        levels = finer_by if precedents.too_fine(policy) else 0
        return levels + len(precedents.new_kinds(policy))

    return sorted(found, key=gain, reverse=True)


def _is_easy(policy: Policy, most_kinds: int, vocabulary: Vocabulary) -> bool:
    """Short, with everything stated, and with no level of detail to understand."""
    return (
        len(policy.data or ()) <= most_kinds
        and policy.retention_days is not None
        and not vocabulary.has_readings(policy)
    )


@cached_while_alive
def _varied_requests(vocabulary: Vocabulary) -> list[Policy]:
    return synthetic_requests(5 * VARIED, "at stake", vocabulary)
