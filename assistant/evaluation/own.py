"""How well each model predicts one person's own answers, quickly enough for a page."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...common.keys import digest
from ...datasets.answers import FOLDS, Answers, Person
from ...models import MODELS, Model, Population, make_model
from ...policies import ANSWERS, Preference, Vocabulary
from ..assistant import Assistant

MIN_ANSWERS, MAX_ANSWERS = 10, 300  # of more, the latest are used
TREES = 60  # five forests of 500 take seconds


class OwnScores:
    """Scoring takes a second or two, so the scores are kept until their input changes."""

    def __init__(self) -> None:
        self._kept: tuple[str, dict[str, float | None]] = "", {}

    def of(self, assistant: Assistant) -> Iterator[tuple[str, float | None]]:
        """Each model's name and accuracy, as soon as that is known."""
        given = assistant.preferences, assistant.vocabulary, assistant.answers, assistant.population
        key = digest(repr(given))
        kept_key, scores = self._kept
        if kept_key != key:
            scores = {}
            self._kept = key, scores
        for name in MODELS:
            if name not in scores:
                scores[name] = own_accuracy(name, *given)
            yield name, scores[name]


def own_accuracy(
    name: str,
    preferences: Sequence[Preference],
    vocabulary: Vocabulary,
    answers: Answers,
    population: Population | None = None,
) -> float | None:
    """A model's accuracy with a fifth held out at a time; None with too few answers."""
    if len({policy for policy, _ in answers}) < MIN_ANSWERS:
        return None
    person = Person("", answers=list(answers[-MAX_ANSWERS:]))
    splits = [person.split(fold) for fold in range(FOLDS)]
    return _accuracy(make_model(name, preferences, vocabulary, population, TREES), splits)


def _accuracy(model: Model, splits: Sequence[tuple[Answers, Answers]]) -> float:
    hits = []
    for learn, held in splits:
        model.fit(learn)
        predicted = model.chances([policy for policy, _ in held]).argmax(axis=1)
        hits += [ANSWERS[guess] == said for guess, (_, said) in zip(predicted, held, strict=True)]
    return float(np.mean(hits))
