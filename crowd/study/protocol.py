"""What a participant is asked, and in which order. The study's seed fixes all of it."""

import random
from typing import Literal, NamedTuple

from ...common.errors import LeewayError
from ...datasets.requests import paper_requests, random_preference, synthetic_requests
from ...policies import ANSWERS, Answer, Policy, Preference
from ...policies.policy import pack, unpack
from .file import StudyFile

# learning  a request whose answer the models learn from
# check     an instruction to press one button
# test      a new request, answered before any decision is shown
# repeat    a learning request again, among the tests
# rating    a request with a decision: are they satisfied?
Phase = Literal["learning", "check", "test", "repeat", "rating"]
OWN = "own"  # in place of a model: the decision is the participant's earlier answer


class Step(NamedTuple):
    number: int  # from 1
    phase: Phase
    request: int  # steps that show the same request share this
    packed: str
    model: str | None = None  # whose decision is rated
    shown: Answer | None = None  # the decision, or the button that a check names
    answer: Answer | None = None
    answered_at: float | None = None

    @property
    def policy(self) -> Policy:
        return unpack(self.packed)


def assigned_preference(file: StudyFile, place: int) -> Preference:
    """For the participant who arrived in this place."""
    seed = f"{file.seed} {place}"
    if file.requests == "realistic":
        return random_preference(seed, file.terms)
    [terms] = paper_requests(1, f"{seed} preference", file.terms)
    return Preference(
        terms.purpose, terms.data or set(), terms.retention_days, bool(terms.third_party)
    )


def plan(file: StudyFile, place: int, preference: Preference) -> list[Step]:
    seed = f"{file.seed} {place}"
    rng = random.Random(seed)
    deciders = [model for model in file.models for _ in range(file.decisions_per_model)]
    rated = list(enumerate(deciders, file.questions))
    rated += [(request, OWN) for request in rng.sample(range(file.questions), file.repeats)]
    decoys = file.questions + len(deciders)  # the first request that only a check shows
    requests = _requests(file, decoys + file.attention_checks, seed, preference)

    order: list[tuple[Phase, int, str | None, Answer | None]]
    order = [("learning", request, None, None) for request in range(file.questions)]
    for check in reversed(range(file.attention_checks)):  # one in each stretch of the questions
        start, end = (file.questions * n // file.attention_checks for n in (check, check + 1))
        order.insert(
            rng.randint(start + 1, end), ("check", decoys + check, None, rng.choice(ANSWERS))
        )
    if file.blind:
        rng.shuffle(rated)
        order += [("repeat" if by == OWN else "test", request, None, None) for request, by in rated]
        rng.shuffle(rated)
    order += [("rating", request, by, None) for request, by in rated]
    return [
        Step(number, phase, request, pack(requests[request]), model, shown)
        for number, (phase, request, model, shown) in enumerate(order, 1)
    ]


def _requests(file: StudyFile, count: int, seed: str, preference: Preference) -> list[Policy]:
    """All different, so that no model is tested on what it learned."""
    for tries in (count + 20, count * 20):
        if file.requests == "uniform":
            drawn = paper_requests(tries, seed, file.terms)
        else:
            drawn = synthetic_requests(tries, seed, file.terms, [preference])
        if len(different := list(dict.fromkeys(drawn))) >= count:
            return different[:count]
    raise LeewayError(f"the vocabulary is too small for {count} different requests; add terms")
