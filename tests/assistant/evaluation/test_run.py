import random
from dataclasses import replace

import numpy as np
import pytest

from leeway import LeewayError, Policy, Preference, Vocabulary
from leeway.assistant.assistant import Assistant
from leeway.assistant.evaluation import trials as trials_module
from leeway.assistant.evaluation.own import OwnScores
from leeway.assistant.evaluation.results import Outcome, summarise
from leeway.assistant.evaluation.run import evaluate
from leeway.assistant.evaluation.trials import recorded_trials, simulated_trials
from leeway.datasets.answers import Person
from leeway.datasets.people import simulated_people
from leeway.datasets.published import Dataset
from leeway.datasets.requests import synthetic_requests
from leeway.models import MODELS

VOCABULARY = Vocabulary.built_in()
REQUESTS = synthetic_requests(60)
ORDERLY = [(policy, "yes" if policy.third_party is False else "no") for policy in REQUESTS]


def trials_of(*people):
    return recorded_trials(Dataset("test", list(people), VOCABULARY), jobs=1)


def test_the_figures_of_a_worked_example():
    def outcome(person, truth, predicted, verdicts):
        arrays = truth, predicted, np.eye(3)[predicted], verdicts.split(), [True, False]
        return Outcome(person, "", *map(np.array, arrays))

    one = outcome("one", [0, 1, 2, 0], [0, 0, 0, 0], "accept accept accept accept")
    two = outcome("two", [0, 2], [2, 2], "reject ask")
    result = summarise("rf", 2, [one, two, outcome("two", [2, 2], [2, 2], "reject ask")])
    assert result.by_person == {"one": 0.5, "two": 0.75}
    assert (result.settled, result.training_score) == (0.75, 0.5)
    assert (result.wrong_accepts, result.doubtful_accepts, result.wrong_rejects) == (
        0.25,
        0.25,
        0.5,
    )
    assert result.confusion == [[2, 0, 1], [1, 0, 0], [1, 0, 3]]


def test_random_answers_flatter_the_training_score_alone():
    rng = random.Random(0)
    noise = [(policy, rng.choice(["yes", "no"])) for policy in REQUESTS]
    (result,) = evaluate(trials_of(Person("", [], noise)), ["xgboost"], [50], jobs=1)
    assert result.training_score > 0.85
    assert result.accuracy.mean < 0.65
    assert (result.held_out, result.mean_answers) == (60, 48)


def test_hard_matching_accepts_only_what_a_preference_allows():
    answers = [(Policy("", "treatment", {"weight"}, days, False), "yes") for days in range(10)]
    person = Person("", [Preference("medical", {"health"}, 2, False)], answers)
    (result,) = evaluate(trials_of(person), ["hard_matching"], [5], jobs=1)
    assert (result.accepts, result.rejects, result.wrong_rejects) == (3, 7, 1)


def test_no_one_is_in_their_own_population(monkeypatch):
    monkeypatch.setattr(trials_module, "fit_population", lambda people, _: {p.name for p in people})
    trials = trials_of(*(Person(str(number), [], ORDERLY) for number in range(10)))
    assert len(trials) == 50
    assert all(trial.person not in trial.population for trial in trials)
    assert all(len(trial.population) == 8 for trial in trials)


def test_held_out_requests_are_never_asked():
    for trial in simulated_trials(simulated_people(3)) + trials_of(Person("", [], ORDERLY * 2)):
        assert set(trial.questions).isdisjoint(policy for policy, _ in trial.held_out(50))


def test_chosen_questions_get_their_own_answers():
    trial = trials_of(Person("", [], ORDERLY))[0]
    (result,) = evaluate([replace(trial, held_out=lambda _: ORDERLY)], ["tolerance"], [50], jobs=1)
    assert (result.wrong_accepts, result.wrong_rejects) == (0, 0)


def test_processes_do_not_change_the_results():
    arguments = simulated_trials(simulated_people(2)), ["tolerance"], [3, 10]
    for one, other in zip(evaluate(*arguments, jobs=1), evaluate(*arguments, jobs=2), strict=True):
        assert one.confusion == other.confusion


def test_one_answer_is_too_few():
    with pytest.raises(LeewayError, match="too few answers"):
        trials_of(Person("", [], ORDERLY[:1]))


def test_accuracy_on_a_persons_own_answers():
    assistant, scores = Assistant(vocabulary=VOCABULARY), OwnScores()
    for policy, answer in ORDERLY[:9]:
        assistant.learn(policy, answer)
    assert dict(scores.of(assistant)) == dict.fromkeys(MODELS)
    for policy, answer in ORDERLY[9:]:
        assistant.learn(policy, answer)
    found = dict(scores.of(assistant))
    assert list(found) == list(MODELS)
    assert min(found["tolerance"], found["xgboost"]) > 0.8
