"""From what happened in each trial to the figures of one model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ...models.base import MAYBE, NO, YES
from .scores import Estimate, calibration, calibration_error, confusion, interval, per_class, share


class Outcome(NamedTuple):
    """One model in one trial. The first four arrays have an entry for each held-out answer."""

    person: str
    kind: str
    truth: np.ndarray
    predicted: np.ndarray
    chances: np.ndarray
    verdicts: np.ndarray
    training_hits: np.ndarray  # for each answer learned, whether the model predicts it
    trial: int = 0  # its position among the trials that were scored


@dataclass(frozen=True)
class Result:
    """One model after a number of answers. All but `training_score` is on held-out answers."""

    model: str
    answers: int
    mean_answers: float  # fewer, where people have no more to learn from
    held_out: int
    accuracy: Estimate  # each person counts once
    pooled_accuracy: float  # each answer counts once
    settled: float  # accepted or rejected without asking
    accepts: int
    rejects: int
    wrong_accepts: float | None  # of the accepts, those that the person answers no
    doubtful_accepts: float | None  # of the accepts, those that the person answers maybe
    wrong_rejects: float | None  # of the rejects, those that the person answers yes
    training_score: float | None  # the paper's score: accuracy on the answers learned from
    confusion: list[list[int]]
    classes: dict[str, dict[str, float | None]]
    calibration: list[dict[str, float]]  # of the chance of yes
    calibration_error: float | None
    by_kind: dict[str, float]  # accuracy for each kind of simulated person
    by_person: dict[str, float]
    outcomes: Sequence[Outcome] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain data that names no one."""
        plain = asdict(replace(self, outcomes=())) | {"accuracy": self.accuracy._asdict()}
        del plain["outcomes"]
        plain["people"] = len(plain.pop("by_person"))
        return plain


def summarise(model: str, answers: int, outcomes: Sequence[Outcome]) -> Result:
    hits, kinds = defaultdict(list), defaultdict(set)
    for outcome in outcomes:
        hits[outcome.person].append(outcome.truth == outcome.predicted)
        kinds[outcome.kind].add(outcome.person)
    by_person = {person: float(np.concatenate(found).mean()) for person, found in hits.items()}
    truth = np.concatenate([outcome.truth for outcome in outcomes])
    predicted = np.concatenate([outcome.predicted for outcome in outcomes])
    chances = np.concatenate([outcome.chances for outcome in outcomes])
    verdicts = np.concatenate([outcome.verdicts for outcome in outcomes])
    training_hits = np.concatenate([outcome.training_hits for outcome in outcomes])
    accepted, rejected = truth[verdicts == "accept"], truth[verdicts == "reject"]
    matrix, bands = confusion(truth, predicted), calibration(chances[:, YES], truth == YES)
    return Result(
        model=model,
        answers=answers,
        mean_answers=len(training_hits) / len(outcomes),
        held_out=len(truth),
        accuracy=interval(list(by_person.values())),
        pooled_accuracy=float(np.mean(truth == predicted)),
        settled=float(np.mean(verdicts != "ask")),
        accepts=len(accepted),
        rejects=len(rejected),
        wrong_accepts=share(np.sum(accepted == NO), len(accepted)),
        doubtful_accepts=share(np.sum(accepted == MAYBE), len(accepted)),
        wrong_rejects=share(np.sum(rejected == YES), len(rejected)),
        training_score=share(training_hits.sum(), len(training_hits)),
        confusion=matrix.tolist(),
        classes=per_class(matrix),
        calibration=bands,
        calibration_error=calibration_error(bands),
        by_kind={
            kind: float(np.mean([by_person[person] for person in sorted(people)]))
            for kind, people in kinds.items()
            if kind
        },
        by_person=by_person,
        outcomes=outcomes,
    )
