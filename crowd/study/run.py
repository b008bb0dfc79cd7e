"""All that one participant did in a study, and the measures of how carefully they did it."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...policies import Answer, HardLimit, Policy, Preference
from .arms import OWN, Arm
from .protocol import Step


class Prediction(NamedTuple):
    model: str
    request: int
    held_out: bool
    decision: Answer
    reasons: str = ""  # One to a line. Only a decision that is shown with reasons has them.


class Measures(NamedTuple):
    """How far and how carefully someone went through the study."""

    stage: str
    answered: int
    seconds: float
    median_seconds: float  # The median time for a request, which a break hardly moves.
    failed_checks: int
    matching_repeats: int


def preferences_json(preferences: Sequence[Preference]) -> str:
    """A participant has one preference or none, which is stored as an object or as null."""
    return json.dumps(preferences[0].to_dict() if preferences else None)


def preferences_from(preference_json: str) -> list[Preference]:
    plain = json.loads(preference_json)
    return [Preference.from_dict(plain)] if plain else []


@dataclass(frozen=True)
class Run:
    """A participant's rules, steps and answers, and what the models predicted for them."""

    condition: str
    steps: list[Step]
    preference_json: str
    limits_json: str
    begun_at: float
    fitted_at: float | None
    predictions_json: str | None

    @property
    def preferences(self) -> list[Preference]:
        return preferences_from(self.preference_json)

    @property
    def limits(self) -> list[HardLimit]:
        return [HardLimit(data=term) for term in json.loads(self.limits_json)]

    @property
    def predictions(self) -> list[Prediction]:
        return [Prediction(*row) for row in json.loads(self.predictions_json or "[]")]

    def answered(self, *phases: str) -> list[Step]:
        return [step for step in self.steps if step.answer and (not phases or step.phase in phases)]

    def answers(self, *phases: str) -> list[tuple[Policy, Answer]]:
        steps = self.answered(*phases)
        return [(self.policies[step.request], step.answer) for step in steps if step.answer]

    @cached_property
    def policies(self) -> dict[int, Policy]:
        """Each request's policy, unpacked once however many steps show it."""
        showing = {step.request: step for step in self.steps}
        return {request: step.policy for request, step in showing.items()}

    @cached_property
    def first_steps(self) -> Sequence[Step]:
        """The steps in which they answered a request for the first time."""
        return self.answered("learning", "test")

    @cached_property
    def first_answers(self) -> dict[int, Answer]:
        return {step.request: step.answer for step in self.first_steps if step.answer}

    def seconds(self) -> dict[int, float]:
        """How long each answered step took, without any wait for the models."""
        taken, since = {}, self.begun_at
        for step in self.answered():
            if step.phase == "rating":
                since = max(since, self.fitted_at or 0)
            until = step.answered_at or since
            taken[step.number] = max(0, until - since)
            since = until
        return taken

    def measures(self, arm: Arm) -> Measures:
        seconds, learning = self.seconds(), self.answered("learning")
        if arm.blind:
            repeats = self.answered("repeat")
            matches = [step.answer == self.first_answers[step.request] for step in repeats]
        else:  # The paper counts a repeat as matching when they are satisfied with their answer.
            repeats = [step for step in self.answered("rating") if step.model == OWN]
            matches = [step.answer == "yes" for step in repeats]
        return Measures(
            stage="learning" if len(learning) < arm.questions else "evaluation",
            answered=len(seconds),
            seconds=sum(seconds.values()),
            median_seconds=statistics.median([seconds[step.number] for step in learning] or [0]),
            failed_checks=sum(step.failed for step in self.answered("check")),
            matching_repeats=sum(matches),
        )
