"""A trial: one person, the questions that they may be asked, and those held out."""

import math
import random
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, partial

from ...common.errors import LeewayError
from ...common.progress import Progress, quietly
from ...datasets.answers import FOLDS, Answers, Person
from ...datasets.people import SimulatedPerson
from ...datasets.published import Dataset
from ...datasets.requests import paper_requests, synthetic_requests
from ...models import Population
from ...policies import ANSWERS, Answer, Policy, Preference, Vocabulary

CANDIDATES, HELD_OUT = 300, 200  # How many requests a simulated person may be asked, and scored on.
MIN_POPULATION = 10  # A table with fewer people starts from the default population.
PEOPLE = 20  # Scoring this many takes about a minute and a half on two cores, mostly in the forest.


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
    """A trial for each person. They are scored on what they mean, without their careless slips.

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
    splits = []
    for person in everyone if people is None else in_fixed_order(people):
        for fold in range(folds):
            training, held_out = person.split(fold)
            if training and held_out:
                splits.append((person, training, held_out))
    if not splits:
        raise LeewayError(f"{dataset.name}: too few answers to learn from some and score others")
    scored = {person.name for person, _, _ in splits}
    populations = _populations_without(scored, everyone, dataset.vocabulary, jobs, progress)
    given = {answer for person in everyone for _, answer in person.answers}
    choices = [answer for answer in ANSWERS if answer in given or answer != "maybe"]
    return [
        _recorded(
            person, training, held_out, dataset.vocabulary, populations.get(person.name), choices
        )
        for person, training, held_out in splits
    ]


def sample_people(dataset: Dataset, most: int = PEOPLE, seed: int = 0) -> list[Person]:
    """A random sample, which does not depend on the order of the table's rows."""
    everyone = sorted(dataset.people, key=lambda person: person.name)
    return random.Random(seed).sample(everyone, min(most, len(everyone)))


def usual_folds(people: int) -> int:
    """Fewer people get more folds, so that there are about as many trials."""
    return min(FOLDS, math.ceil(PEOPLE / people))


def reachable_sizes(trials: Sequence[Trial], sizes: Iterable[int]) -> list[int]:
    """These numbers of answers, capped at the most that anyone has to learn from."""
    most = max(len(trial.questions) for trial in trials)
    return sorted({min(size, most) for size in sizes})


def people_for_population(dataset: Dataset) -> list[Person]:
    """Those who gave answers, if they are enough for a population that may be passed on."""
    people = [person for person in dataset.people if person.answers]
    if len(people) < MIN_POPULATION:
        raise LeewayError(
            f"{dataset.name}: a population needs {MIN_POPULATION} people, not {len(people)}; "
            "with fewer, it could describe one of them"
        )
    return people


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


def _populations_without(
    scored: Set[str],
    everyone: Sequence[Person],
    vocabulary: Vocabulary,
    jobs: int,
    progress: Progress,
) -> dict[str, Population]:
    """For the name of each person who is scored, a population fitted on the parts without them."""
    from joblib import Parallel, delayed

    if len(everyone) < MIN_POPULATION:
        return {}
    part_of = {person.name: number % FOLDS for number, person in enumerate(everyone)}
    needed = sorted({part_of[name] for name in scored})
    tasks = []
    for part in needed:
        others = [person for person in everyone if part_of[person.name] != part]
        tasks.append(delayed(fit_population)(others, vocabulary))
    fits = Parallel(jobs, return_as="generator")(tasks)
    fitted = list(progress(fits, len(needed), "Fitting populations"))
    return {name: fitted[needed.index(part_of[name])] for name in scored}


def _simulated(person: SimulatedPerson, population: Population | None, paper: bool) -> Trial:
    preferences, vocabulary = person.preferences, person.vocabulary
    draw = paper_requests if paper else partial(synthetic_requests, preferences=preferences)
    drawn = draw(HELD_OUT + CANDIDATES, person.name, vocabulary)
    distinct = list(dict.fromkeys(drawn))
    cut = len(distinct) * HELD_OUT // len(drawn)
    held, questions = distinct[:cut], distinct[cut:]
    return Trial(
        person.name,
        preferences,
        vocabulary,
        population,
        questions,
        answer=lambda position, asked: person.answer(questions[position], asked),
        held_out=lambda asked: [(policy, person.view(policy, asked - 1)) for policy in held],
        kind=person.kind,
    )


def _recorded(
    person: Person,
    training: Answers,
    held: Answers,
    vocabulary: Vocabulary,
    population: Population | None,
    choices: Sequence[Answer],
) -> Trial:
    shuffled = random.Random(person.name).sample(training, len(training))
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
