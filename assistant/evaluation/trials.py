"""A trial: one person, the questions that they may be asked, and those held out."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from joblib import Parallel, delayed

from ...common.errors import LeewayError
from ...common.progress import Progress, quietly
from ...datasets.answers import FOLDS, Answers, Person
from ...datasets.people import SimulatedPerson
from ...datasets.published import Dataset
from ...datasets.requests import paper_requests, synthetic_requests
from ...models import Population
from ...policies import ANSWERS, Answer, Policy, Preference, Vocabulary

CANDIDATES, HELD_OUT = 300, 200  # for each simulated person
MIN_POPULATION = 10  # a table with fewer people starts from the default population


@dataclass(frozen=True)
class Trial:
    person: str
    preferences: Sequence[Preference]
    vocabulary: Vocabulary
    population: Population | None  # never fitted on this person
    questions: Sequence[Policy]  # in random order
    answer: Callable[[int, int], Answer]  # to the question at a position, after so many others
    held_out: Callable[[int], Answers]  # the truth after so many questions
    choices: Sequence[Answer] = ANSWERS  # some studies have no maybe
    kind: str = ""  # of simulated person

    def held_out_after(self, answers: int) -> Answers:
        """What is scored after so many answers, or after all if they have fewer to give."""
        return self.held_out(min(answers, len(self.questions)))


def simulated_trials(
    people: Sequence[SimulatedPerson], population: Population | None = None, paper: bool = False
) -> list[Trial]:
    """A trial for each. They are scored on what they mean, without their careless slips.

    With `paper`, the requests come from the paper's uniform generator.
    """
    return [_simulated(person, population, paper) for person in people]


def recorded_trials(
    dataset: Dataset,
    people: Sequence[Person] | None = None,
    folds: int = FOLDS,
    jobs: int = -1,
    progress: Progress = quietly,
) -> list[Trial]:
    """A trial for each of the first `folds` fifths of each person's answers.

    `people` are those to score. The data set's people are cut into five parts too, and each
    person's population is fitted on the four parts that they are not in.
    """
    everyone = [person for person in in_fixed_order(dataset.people) if person.answers]
    parts = {person.name: number % FOLDS for number, person in enumerate(everyone)}
    splits = [
        (person, learn, held)
        for person in (everyone if people is None else in_fixed_order(people))
        for learn, held in map(person.split, range(folds))
        if learn and held
    ]
    if not splits:
        raise LeewayError(f"{dataset.name}: too few answers to learn from some and score others")
    populations = {}
    if len(everyone) >= MIN_POPULATION:
        needed = sorted({parts[person.name] for person, _, _ in splits})
        fits = Parallel(jobs, return_as="generator")(
            delayed(fit_population)(
                [person for person in everyone if parts[person.name] != part], dataset.vocabulary
            )
            for part in needed
        )
        fitted = list(progress(fits, len(needed), "Fitting populations"))
        populations = dict(zip(needed, fitted, strict=True))
    given = {answer for person in everyone for _, answer in person.answers}
    choices = [answer for answer in ANSWERS if answer in given or answer != "maybe"]
    return [
        _recorded(one, learn, held, dataset.vocabulary, populations.get(parts[one.name]), choices)
        for one, learn, held in splits
    ]


def in_fixed_order(people: Sequence[Person]) -> list[Person]:
    """People and their answers sorted, so that no score depends on the order of a table's rows."""
    sort_key = cache(lambda policy: str(policy.to_dict()))
    ordered = []
    for person in sorted(people, key=lambda person: person.name):
        groups = person.groups or [""] * len(person.answers)
        keys = [(group, sort_key(p)) for group, (p, _) in zip(groups, person.answers, strict=True)]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        answers = [person.answers[place] for place in order]
        ordered.append(replace(person, answers=answers, groups=sorted(person.groups)))
    return ordered


def fit_population(people: Sequence[Person], vocabulary: Vocabulary) -> Population:
    return Population.fit([(person.preferences, person.answers) for person in people], vocabulary)


def _simulated(person: SimulatedPerson, population: Population | None, paper: bool) -> Trial:
    wishes, vocabulary = person.preferences, person.vocabulary
    draw = paper_requests if paper else partial(synthetic_requests, preferences=wishes)
    drawn = draw(HELD_OUT + CANDIDATES, person.name, vocabulary)
    distinct = list(dict.fromkeys(drawn))
    cut = len(distinct) * HELD_OUT // len(drawn)
    held, questions = distinct[:cut], distinct[cut:]
    return Trial(
        person.name,
        wishes,
        vocabulary,
        population,
        questions,
        answer=lambda position, asked: person.answer(questions[position], asked),
        held_out=lambda asked: [(policy, person.view(policy, asked - 1)) for policy in held],
        kind=person.kind,
    )


def _recorded(
    person: Person,
    learn: Answers,
    held: Answers,
    vocabulary: Vocabulary,
    population: Population | None,
    choices: Sequence[Answer],
) -> Trial:
    shuffled = random.Random(person.name).sample(learn, len(learn))
    return Trial(
        person.name,
        person.preferences,
        vocabulary,
        population,
        [policy for policy, _ in shuffled],
        answer=lambda position, asked: shuffled[position][1],
        held_out=lambda asked: held,
        choices=choices,
    )
