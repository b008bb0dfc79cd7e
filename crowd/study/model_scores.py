"""The models' figures in a study. A share is taken for each participant, then averaged."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from ...assistant.evaluation.scores import interval, paired, per_class
from ...models.base import NO, YES
from ...policies import ANSWERS
from .arms import ASSISTANT, model_words
from .file import StudyFile
from .run import Run

Row = dict[str, Any]
Shares = Mapping[str, list[float]]  # for each model, one share per participant


def matrices(runs: Sequence[Run], models: Sequence[str]) -> dict[bool, dict[str, np.ndarray]]:
    """A confusion matrix for each participant, as `matrices[is_held_out][model][participant]`."""
    stacks = {
        held_out: {model: np.zeros((len(runs), 3, 3), int) for model in models}
        for held_out in (True, False)
    }
    for person, run in enumerate(runs):
        for made in run.predictions:
            truth = run.first_answers.get(made.request)
            if truth and made.model in models:
                cell = person, ANSWERS.index(truth), ANSWERS.index(made.decision)
                stacks[made.held_out][made.model][cell] += 1
    return stacks


def accuracies(stacks: Mapping[str, np.ndarray]) -> Shares:
    return {model: [m.trace() / m.sum() for m in stack] for model, stack in stacks.items()}


def satisfaction(runs: Sequence[Run], models: Sequence[str], said: str = "yes") -> Shares:
    """The share of a model's decisions to which each participant gave this rating."""

    def share(run: Run, model: str) -> float:
        ratings = [step.answer for step in run.answered("rating") if step.model == model]
        return sum(rating == said for rating in ratings) / len(ratings)

    return {model: [share(run, model) for run in runs] for model in models}


def settled_share(file: StudyFile, run: Run) -> float:
    """The share of their new requests that the whole assistant accepted or rejected."""
    first_new = file.arms[run.condition].questions
    new = [one for one in run.predictions if one.model == ASSISTANT and one.request >= first_new]
    return sum(one.decision != "maybe" for one in new) / len(new)


def assistant_rows(file: StudyFile, runs: Sequence[Run]) -> list[Row]:
    """Each measure is averaged over the participants for whom it exists."""
    matrices_of_each = matrices(runs, [ASSISTANT])[True][ASSISTANT]
    accepts, rejects = matrices_of_each[:, :, YES], matrices_of_each[:, :, NO]
    measures = {
        "settled without asking": [settled_share(file, run) for run in runs],
        "accepts that they would refuse": [row[NO] / row.sum() for row in accepts if row.any()],
        "rejects that they would accept": [row[YES] / row.sum() for row in rejects if row.any()],
        "satisfied when it accepts": _satisfied_with(runs, "yes"),
        "satisfied when it rejects": _satisfied_with(runs, "no"),
        "satisfied when it asks": _satisfied_with(runs, "maybe"),
        "satisfied with how much it settles": [
            step.answer == "yes" for run in runs for step in run.answered("summary")
        ],
    }
    return [
        {"measure": name, "people": len(values)}
        | in_percent(interval(values) if values else [None] * 3)
        for name, values in measures.items()
    ]


def _satisfied_with(runs: Sequence[Run], decision: str) -> list[float]:
    shares = []
    for run in runs:
        steps = [s for s in run.answered("rating") if s.model == ASSISTANT and s.shown == decision]
        if steps:
            shares.append(sum(step.answer == "yes" for step in steps) / len(steps))
    return shares


def means(shares: Shares, **labels: object) -> list[Row]:
    """Each model's mean with its 95% interval."""
    return [
        {
            "model": model_words(model),
            **labels,
            "people": len(values),
            **in_percent(interval(values)),
        }
        for model, values in shares.items()
        if values
    ]


def differences(shares: Shares) -> list[Row]:
    """Each pair of models, compared within the same participants."""
    return [
        {
            "model": model_words(one),
            "minus": model_words(other),
            **in_percent(paired(shares[one], shares[other])),
        }
        for one, other in combinations(shares, 2)
    ]


def confusion_rows(stacks: Mapping[str, np.ndarray]) -> list[Row]:
    return [
        {"model": model_words(model), "their_answer": answer}
        | {f"decided_{said}": int(count) for said, count in zip(ANSWERS, counts, strict=True)}
        for model, stack in stacks.items()
        for answer, counts in zip(ANSWERS, stack.sum(axis=0), strict=True)
    ]


def f1_rows(stacks: Mapping[str, np.ndarray], resamples: int = 1000) -> list[Row]:
    """Precision, recall and F1 from the pooled matrix, since someone may never say maybe.

    The interval is a bootstrap over participants.
    """
    rows = []
    for model, stack in stacks.items():
        size = len(stack)
        draws = np.random.default_rng(0).multinomial(size, [1 / size] * size, resamples)
        resampled = [per_class(matrix) for matrix in np.tensordot(draws, stack, 1)]
        for answer, score in per_class(stack.sum(axis=0)).items():
            f1s = [other[answer]["f1"] for other in resampled]
            spread = [f1 for f1 in f1s if f1 is not None]
            ends = np.quantile(spread, [0.025, 0.975]) if spread and size > 1 else [None, None]
            rows.append(
                {"model": model_words(model), "answer": answer}
                | in_percent([score["precision"], score["recall"]], ("precision", "recall"))
                | in_percent([score["f1"], *ends], ("F1", "low", "high"))
            )
    return rows


def in_percent(values: Sequence[Any], names: Sequence[str] = ("mean", "low", "high")) -> Row:
    pairs = zip(names, values, strict=True)
    return {name: None if value is None else round(100 * float(value), 1) for name, value in pairs}
