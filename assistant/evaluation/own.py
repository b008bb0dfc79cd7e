"""How well each model predicts one person's own answers, quickly enough for a page."""

from collections.abc import Sequence

import numpy as np

from ...datasets.answers import FOLDS, Answers, Person
from ...models import MODELS, Model, Population, make_model
from ...policies import ANSWERS, Preference, Vocabulary

MIN_ANSWERS, MAX_ANSWERS = 10, 300  # of more, the latest are used
TREES = 60  # five forests of 500 take seconds


def own_accuracy(
    preferences: Sequence[Preference],
    vocabulary: Vocabulary,
    answers: Answers,
    population: Population | None = None,
) -> dict[str, float | None]:
    """Each model's accuracy with a fifth held out at a time; None with too few answers."""
    if len({policy for policy, _ in answers}) < MIN_ANSWERS:
        return dict.fromkeys(MODELS)
    person = Person("", answers=list(answers[-MAX_ANSWERS:]))
    splits = [person.split(fold) for fold in range(FOLDS)]
    return {
        name: _accuracy(make_model(name, preferences, vocabulary, population, TREES), splits)
        for name in MODELS
    }


def _accuracy(model: Model, splits: Sequence[tuple[Answers, Answers]]) -> float:
    hits = []
    for learn, held in splits:
        model.fit(learn)
        predicted = model.chances([policy for policy, _ in held]).argmax(axis=1)
        hits += [ANSWERS[guess] == said for guess, (_, said) in zip(predicted, held, strict=True)]
    return float(np.mean(hits))
