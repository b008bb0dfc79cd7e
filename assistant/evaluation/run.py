"""Puts each model through each trial, by way of `Assistant`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...common.progress import Progress, quietly
from ...datasets.answers import Answers
from ...models import MODELS, check_model
from ...models.base import NO, YES
from ...policies import ANSWERS, satisfies
from ..assistant import Assistant
from .results import Outcome, Result, summarise
from .trials import Trial

HARD_MATCHING = "hard_matching"
CONTENDERS = MODELS | {HARD_MATCHING: "hard matching"}
SIZES = (5, 10, 20, 30, 50)


def evaluate(
    trials: Sequence[Trial],
    models: Iterable[Any] = tuple(CONTENDERS),
    sizes: Sequence[int] = SIZES,
    *,
    chosen: bool = True,
    caution: str = "balanced",
    jobs: int = -1,
    progress: Progress = quietly,
) -> list[Result]:
    """A result for each model after each number of answers, or all of them if there are fewer.

    A model is a name in CONTENDERS, a scikit-learn classifier, or a pair of a name for the results
    and a classifier. With `chosen`, the tolerance model picks its questions. The other models get
    random ones, as in the paper.
    """
    from joblib import Parallel, delayed

    named, sizes = _by_name(models), sorted(set(sizes))
    runs = Parallel(jobs, return_as="generator")(
        delayed(_run)(trial, named, sizes, chosen, caution) for trial in trials
    )
    outcomes: dict[tuple[str, int], list[Outcome]] = defaultdict(list)
    for number, run in enumerate(progress(runs, len(trials), "Scoring")):
        for key, outcome in run.items():
            outcomes[key].append(outcome._replace(trial=number))
    return [summarise(model, size, found) for (model, size), found in outcomes.items()]


def _by_name(models: Iterable[Any]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for given in models:
        if isinstance(given, tuple):
            name, model = given
        else:
            name, model = " ".join(str(given).split()), given  # A classifier's repr may span lines.
        if model != HARD_MATCHING:
            check_model(model)
        named[name] = model
    return named


def _run(
    trial: Trial, models: Mapping[str, Any], sizes: Sequence[int], chosen: bool, caution: str
) -> dict[tuple[str, int], Outcome]:
    truths = {size: trial.held_out_after(size) for size in sizes}
    outcomes: dict[tuple[str, int], Outcome] = {}
    for name, model in models.items():
        if model == HARD_MATCHING:
            outcomes |= {(name, size): _matched(trial, truths[size]) for size in sizes}
            continue
        assistant = Assistant(
            trial.preferences,
            vocabulary=trial.vocabulary,
            population=trial.population,
            model=model,
            caution=caution,
        )
        for size in _teach(assistant, trial, sizes, chosen and model == "tolerance"):
            outcomes[name, size] = _decided(assistant, trial, truths[size])
    return outcomes


def _teach(assistant: Assistant, trial: Trial, sizes: Sequence[int], chosen: bool) -> Iterator[int]:
    """Give the assistant the person's answers one by one, and yield each size as it is reached."""
    waiting = list(trial.questions)
    positions = list(range(len(waiting)))  # of the waiting questions, among the trial's
    asked = 0
    for size in sizes:
        while waiting and asked < size:
            pick = waiting.index(assistant.next_question(waiting)) if chosen else 0
            assistant.learn(waiting.pop(pick), trial.answer(positions.pop(pick), asked))
            asked += 1
        yield size


def _decided(assistant: Assistant, trial: Trial, held: Answers) -> Outcome:
    """Decide the held-out requests, and for the training score also those that were learned."""
    both, cut = [*held, *assistant.answers], len(held)
    decisions = assistant.decide_many(policy for policy, _ in both)
    chances = np.array([[d.probabilities[answer] for answer in ANSWERS] for d in decisions])
    was_offered = np.isin(ANSWERS, trial.choices)
    predicted = np.where(was_offered, chances, -1).argmax(axis=1)
    truth = _positions(both)
    return Outcome(
        trial.person,
        trial.kind,
        truth=truth[:cut],
        predicted=predicted[:cut],
        chances=chances[:cut],
        verdicts=np.array([decision.verdict for decision in decisions[:cut]]),
        training_hits=predicted[cut:] == truth[cut:],
    )


def _matched(trial: Trial, held: Answers) -> Outcome:
    """Accept what satisfies a preference, and reject the rest."""
    matched = [
        any(satisfies(policy, preference, trial.vocabulary) for preference in trial.preferences)
        for policy, _ in held
    ]
    predicted = np.where(matched, YES, NO)
    return Outcome(
        trial.person,
        trial.kind,
        truth=_positions(held),
        predicted=predicted,
        chances=np.eye(3)[predicted],
        verdicts=np.where(matched, "accept", "reject"),
        training_hits=np.array([], dtype=bool),
    )


def _positions(answers: Answers) -> np.ndarray:
    return np.array([ANSWERS.index(answer) for _, answer in answers])
