"""What a participant is asked, and in which order. The study's seed fixes all of it."""

import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...common.errors import LeewayError
from ...datasets.requests import paper_requests, random_preference, synthetic_requests
from ...policies import Answer, Policy, Preference
from ...policies.policy import pack, unpack
from .arms import OWN, Arm
from .dealing import condition_for, deal
from .file import StudyFile

# learning  a request whose answer the models learn from
# check     an instruction to press one button
# test      a new request, answered before any decision is shown
# repeat    a learning request again, among the tests
# rating    a request with a decision: are they satisfied?
# summary   how much the whole assistant settled: are they satisfied?
Phase = Literal["learning", "check", "test", "repeat", "rating", "summary"]


class Seat(NamedTuple):
    """Where a participant stands in the order of arrival, and the condition that this gave them."""

    place: int
    condition: str


class Step(NamedTuple):
    number: int  # counted from 1
    phase: Phase
    request: int  # Steps that show the same request share this.
    policy_json: str
    item: int | None = None  # The request's number among the researcher's own.
    model: str | None = None  # Whose decision is rated.
    shown: str | None = None  # The decision, the button that a check names, or how many it settled.
    reasons: str | None = None  # One to a line, where the condition shows them.
    answer: Answer | None = None
    point: int | None = None  # The raw answer on a scale, counted from 1.
    answered_at: float | None = None

    @property
    def policy(self) -> Policy:
        return unpack(self.policy_json)

    @property
    def is_about_decisions(self) -> bool:
        return self.phase in ("rating", "summary")

    @property
    def failed(self) -> bool:
        """Whether this is an attention check, and they pressed another button than it named."""
        return self.phase == "check" and str(self.point or self.answer) != self.shown


def seat_at(file: StudyFile, place: int) -> Seat:
    conditions = list(file.arms)
    return Seat(place, conditions[condition_for(place, len(conditions), file.seed)])


def dealt_items(file: StudyFile, seat: Seat) -> list[int]:
    """The numbers of this participant's requests among the researcher's own, if there are any."""
    arm = file.arms[seat.condition]
    if not arm.own_requests:
        return []
    hand = seat.place // len(file.arms)  # Each block holds one participant of each condition.
    return deal(arm.own_requests.shape, hand, arm.dealt, file.seed)


def assigned_preference(file: StudyFile, seat: Seat) -> Preference:
    arm, seed = file.arms[seat.condition], f"{file.seed} {seat.place}"
    if arm.requests != "uniform":
        return random_preference(seed, arm.vocabulary)
    [terms] = paper_requests(1, f"{seed} preference", arm.vocabulary)
    return Preference(terms.purpose, terms.data, terms.retention_days, bool(terms.third_party))


def plan(file: StudyFile, seat: Seat, preferences: Sequence[Preference]) -> list[Step]:
    """All the steps of the participant in this seat, in order and unanswered."""
    arm, seed = file.arms[seat.condition], f"{file.seed} {seat.place}"
    rng = random.Random(seed)
    requests = _requests(file, seat, seed, preferences)

    def step(
        phase: Phase, request: int, model: str | None = None, shown: str | None = None
    ) -> Step:
        policy, item = requests[request]
        return Step(0, phase, request, pack(policy), item, model, shown)

    deciders = [model for model in arm.models for _ in range(arm.decisions_per_model)]
    rated = list(enumerate(deciders, arm.questions))
    rated += [(request, OWN) for request in rng.sample(range(arm.questions), arm.repeats)]

    steps = [step("learning", request) for request in range(arm.questions)]
    for check in reversed(range(arm.attention_checks)):  # One goes in each stretch of questions.
        start = arm.questions * check // arm.attention_checks
        end = arm.questions * (check + 1) // arm.attention_checks
        position, button = rng.randint(start + 1, end), rng.choice(file.request_buttons)
        steps.insert(position, step("check", arm.dealt + check, shown=button.value))
    if arm.blind:
        rng.shuffle(rated)
        steps += [step("repeat" if model == OWN else "test", request) for request, model in rated]
        rng.shuffle(rated)
    if arm.models:
        steps += [step("rating", request, model) for request, model in rated]
    if arm.has_assistant:
        steps.append(step("summary", 0))
    return [planned._replace(number=number) for number, planned in enumerate(steps, 1)]


def _requests(
    file: StudyFile, seat: Seat, seed: str, preferences: Sequence[Preference]
) -> list[tuple[Policy, int | None]]:
    """The questions, then the new requests, then one for each attention check to show."""
    arm = file.arms[seat.condition]
    if own := arm.own_requests:
        for_checks = random.Random(f"{seed} checks").choices(
            range(own.size), k=arm.attention_checks
        )
        return [(own.policy(item), item) for item in dealt_items(file, seat) + for_checks]
    return [(policy, None) for policy in _generated(arm, seed, preferences)]


def _generated(arm: Arm, seed: str, preferences: Sequence[Preference]) -> list[Policy]:
    """All are different, so that no model is tested on what it learned."""
    count = arm.dealt + arm.attention_checks
    for tries in (count + 20, count * 20):
        if arm.requests == "uniform":
            drawn = paper_requests(tries, seed, arm.vocabulary)
        else:
            drawn = synthetic_requests(tries, seed, arm.vocabulary, preferences)
        different = list(dict.fromkeys(drawn))
        if len(different) >= count:
            return different[:count]
    raise LeewayError(f"the vocabulary is too small for {count} different requests; add terms")
