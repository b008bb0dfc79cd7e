"""A study's figures. Every share is taken for each participant first, then averaged over them."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from ...assistant.evaluation.scores import interval, paired, per_class
from ...models import MODELS
from ...policies import ANSWERS
from .protocol import OWN
from .store import Run

Row = dict[str, Any]
Shares = Mapping[str, list[float]]  # for each model, one share per participant


def matrices(runs: Sequence[Run], models: Sequence[str]) -> dict[bool, dict[str, np.ndarray]]:
    """Held out or not, then by model: a stack of one confusion matrix per participant."""
    stacks = {held: {m: np.zeros((len(runs), 3, 3), int) for m in models} for held in (True, False)}
    for person, run in enumerate(runs):
        for made in run.predictions:
            if truth := run.own.get(made.request):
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


def means(shares: Shares, **labels: object) -> list[Row]:
    """Each model's mean with its 95% interval."""
    return [
        {"model": _name(model), **labels, "people": len(values), **_percent(interval(values))}
        for model, values in shares.items()
        if values
    ]


def differences(shares: Shares) -> list[Row]:
    """Each pair of models, compared within the same participants."""
    return [
        {"model": _name(one), "minus": _name(other), **_percent(paired(shares[one], shares[other]))}
        for one, other in combinations(shares, 2)
    ]


def confusion_rows(stacks: Mapping[str, np.ndarray]) -> list[Row]:
    return [
        {"model": _name(model), "their_answer": answer}
        | {f"decided_{said}": int(count) for said, count in zip(ANSWERS, counts, strict=True)}
        for model, stack in stacks.items()
        for answer, counts in zip(ANSWERS, stack.sum(axis=0), strict=True)
    ]


def f1_rows(stacks: Mapping[str, np.ndarray], resamples: int = 1000) -> list[Row]:
    """From the pooled matrix, since one person may never give an answer.

    The interval comes from resampling whole participants.
    """
    rows = []
    for model, stack in stacks.items():
        size = len(stack)
        draws = np.random.default_rng(0).multinomial(size, [1 / size] * size, resamples)
        resampled = [per_class(matrix) for matrix in np.tensordot(draws, stack, 1)]
        for answer, score in per_class(stack.sum(axis=0)).items():
            spread = [f1 for other in resampled if (f1 := other[answer]["f1"]) is not None]
            ends = np.quantile(spread, [0.025, 0.975]) if spread and size > 1 else [None, None]
            rows.append(
                {"model": _name(model), "answer": answer}
                | _percent([score["precision"], score["recall"]], ("precision", "recall"))
                | _percent([score["f1"], *ends], ("F1", "low", "high"))
            )
    return rows


def _percent(values: Sequence[Any], names: Sequence[str] = ("mean", "low", "high")) -> Row:
    pairs = zip(names, values, strict=True)
    return {name: None if value is None else round(100 * float(value), 1) for name, value in pairs}


def _name(model: str) -> str:
    return "their own answer" if model == OWN else MODELS[model]
