"""Classifiers that a researcher brings, and populations that meet another vocabulary."""

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.multiclass import OutputCodeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from leeway.common.errors import LeewayError
from leeway.datasets.requests import synthetic_requests
from leeway.models import CAUTIONS, Population, make_model
from leeway.models.base import NO, YES
from leeway.models.classifiers import import_classifier
from leeway.policies import Policy, Vocabulary

BUILT_IN = Vocabulary.built_in()
REQUESTS = synthetic_requests(120)
ANSWERS = [(policy, "yes" if policy.third_party is False else "no") for policy in REQUESTS]


def fitted(classifier, answers):
    model = make_model(classifier, [], BUILT_IN)
    model.fit(answers)
    return model


@pytest.mark.parametrize(
    "classifier",
    [
        LogisticRegression(),
        RidgeClassifier(),
        make_pipeline(StandardScaler(with_std=False), ExtraTreesClassifier(20)),
        OutputCodeClassifier(LogisticRegression(), code_size=4),
    ],
    ids=["chances", "scores", "pipeline", "labels"],
)
def test_any_classifier_learns_the_same_each_time_and_is_left_unfitted(classifier):
    before = repr(classifier)
    first, second = (fitted(classifier, ANSWERS[:80]).chances(REQUESTS[80:]) for _ in range(2))
    truth = [YES if answer == "yes" else NO for _, answer in ANSWERS[80:]]
    assert np.mean(first.argmax(axis=1) == truth) >= 0.8
    assert (first == second).all()
    assert repr(classifier) == before and not hasattr(classifier, "classes_")


def test_a_classifier_that_needs_more_answers_decides_nothing():
    answers = [(policy, "no") for policy in REQUESTS[:29]] + [(REQUESTS[29], "yes")]
    with pytest.warns(UserWarning, match="until it has more answers"):
        chances = fitted(KNeighborsClassifier(40), answers).chances(REQUESTS)
    assert not np.any(CAUTIONS["relaxed"].verdicts(chances))


def test_a_broken_classifier_is_named():
    with pytest.raises(LeewayError, match=r"LogisticRegression\(C=-1\) cannot be fitted"):
        fitted(LogisticRegression(C=-1), ANSWERS)


@pytest.mark.parametrize(
    "value", [LinearRegression(), LogisticRegression, 3, "sklearn.svm:SVC", "knn"], ids=repr
)
def test_anything_else_is_refused(value):
    with pytest.raises(LeewayError, match="or a scikit-learn classifier"):
        make_model(value, [], BUILT_IN)


def test_a_classifier_is_imported_as_a_class_an_instance_or_a_function(tmp_path):
    (tmp_path / "lab_models.py").write_text(
        "from sklearn.svm import SVC\nready = SVC(C=2)\ndef made(): return SVC(C=3)\nnumber = 4"
    )
    names = ["sklearn.svm:SVC", "lab_models:ready", "lab_models:made"]
    assert [import_classifier(name, tmp_path).C for name in names] == [1, 2, 3]
    for name, cause in [("lab_models:number", "not a scikit"), ("absent:x", "No module named")]:
        with pytest.raises(LeewayError, match=cause):
            import_classifier(name, tmp_path)


def test_a_population_of_another_vocabulary_is_refused_after_saving_too(tmp_path):
    theirs = Vocabulary({"cooking": None}, {"recipes": None, "oven_use": None})
    answers = [(Policy("", "cooking", {"recipes"}), "yes")]
    Population.fit([([], answers)] * 3, theirs).save(tmp_path / "population.json")
    population = Population.load(tmp_path / "population.json")
    make_model("tolerance", [], theirs, population)
    with pytest.raises(LeewayError, match="another vocabulary: 3 of its 3 terms"):
        make_model("tolerance", [], BUILT_IN, population)


def test_the_built_in_beliefs_stay_for_terms_that_a_population_was_not_asked_about():
    own = Population.fit([([], [(Policy("", "payment", {"name"}, 30, False), "yes")])] * 3)
    used, built_in = own.for_vocabulary(BUILT_IN).prior, Population.default(BUILT_IN).prior
    for feature, source in [("data:health", built_in), ("data:name", own.prior)]:
        assert used.rows([feature])[0, 0] == source.rows([feature])[0, 0]
    assert used.rows(["data:health"])[0, 0] != own.prior.rows(["data:health"])[0, 0]
