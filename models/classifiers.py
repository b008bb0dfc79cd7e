"""Per-person classifiers: the paper's three, XGBoost, and any that a researcher brings."""

import importlib
import math
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..common.errors import LeewayError, quoted
from ..policies import ANSWERS, Answer, Policy, Preference, Vocabulary
from ..policies.order import longest, passed_on
from .base import Model
from .distances import distances

CENTURY = 36500  # days; the retention that "for ever" counts as
FOLDS = 5  # the most that scikit-learn's classifiers cross-validate with by default
IMPORT_NAME = re.compile(r"\w+(\.\w+)*:\w+")  # package.module:name


def is_classifier(value: object) -> bool:
    """Whether this is an instance of a scikit-learn classifier, or a pipeline that ends in one."""
    from sklearn import base

    is_estimator = hasattr(value, "__sklearn_tags__") and not isinstance(value, type)
    return is_estimator and base.is_classifier(value)


def import_classifier(name: str, folder: str | Path) -> Any:
    """The classifier at `package.module:name`, which is installed or lies in the folder.

    The name may be that of a classifier, of its class, or of a function that returns one.
    This runs the module's code, so call it only with a name from the command line or from a
    file that was named there.
    """
    if not IMPORT_NAME.fullmatch(name):
        raise LeewayError(f"name a classifier as package.module:name, not {quoted(name)}")
    module, attribute = name.split(":")
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        found = getattr(importlib.import_module(module), attribute)
        classifier = found() if callable(found) and not is_classifier(found) else found
    except Exception as error:
        raise LeewayError(f"{name} cannot be loaded: {type(error).__name__}: {error}") from error
    if not is_classifier(classifier):
        raise LeewayError(f"{name} is not a scikit-learn classifier, but {quoted(classifier)}")
    return classifier


class Classifier(Model):
    """Learns from the distances to the nearest preference or, with none, from one-hot terms.

    `model` is a built-in name or a scikit-learn classifier. A classifier is cloned for each fit.
    """

    def __init__(
        self, model: Any, preferences: Sequence[Preference], vocabulary: Vocabulary, trees: int
    ) -> None:
        self.model, self.preferences, self.vocabulary = model, preferences, vocabulary
        self.trees = trees  # of the forest
        self.fit([])

    def fit(self, answers: Sequence[tuple[Policy, Answer]]) -> None:
        labels = np.array([ANSWERS.index(answer) for _, answer in answers], dtype=int)
        self._counts = np.bincount(labels, minlength=len(ANSWERS))
        self._estimator: Any = None
        self._too_few = False
        self._classes, labels = np.unique(labels, return_inverse=True)
        rows = [self._features(policy) for policy, _ in answers]
        if len(self._classes) > 1 and any(row != rows[0] for row in rows):
            from sklearn.feature_extraction import DictVectorizer

            self._columns = DictVectorizer(sparse=False).fit(rows)
            self._train(self._columns.transform(rows), labels)

    def chances(self, policies: Sequence[Policy]) -> np.ndarray:
        """Counted with one more answer of each kind, so that a few answers give no certainty."""
        total = self._counts.sum()
        counts = np.tile(self._counts.astype(float), (len(policies), 1))
        if self._too_few:
            counts /= 2 * total  # It leans to the usual answer, but never enough to decide.
        elif self._estimator is not None and policies:
            table = self._columns.transform(map(self._features, policies))
            counts[:, self._classes] = total * self._probabilities(self._estimator, table)
        return (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)

    def _train(self, table: np.ndarray, labels: np.ndarray) -> None:
        """Some classifiers need several answers of each kind, and say so with a ValueError."""
        try:
            estimator = self._untrained(labels).fit(table, labels)
            if not isinstance(self.model, str):
                self._probabilities(estimator, table[:1])  # Nearest neighbours object only here.
        except (ValueError, np.linalg.LinAlgError) as error:
            problem = f"{quoted(self.model)} cannot be fitted: {' '.join(str(error).split())}"
            if np.bincount(labels).min() >= FOLDS:
                raise LeewayError(problem) from error
            warnings.warn(f"{problem} It decides nothing until it has more answers.", stacklevel=2)
            self._too_few = True
        else:
            self._estimator = estimator

    def _probabilities(self, estimator: Any, table: np.ndarray) -> np.ndarray:
        classes = len(self._classes)
        if hasattr(estimator, "predict_proba"):
            return np.nan_to_num(estimator.predict_proba(table), nan=1 / classes)
        return np.eye(classes)[estimator.predict(table)]

    def _features(self, policy: Policy) -> dict[str, float]:
        if self.preferences:
            each = (distances(wish, policy, self.vocabulary) for wish in self.preferences)
            names = ("purpose", "data", "retention", "recipient")
            return dict(zip(names, min(each, key=sum), strict=True))
        purposes, data = self.vocabulary.purposes, self.vocabulary.data
        terms = [
            f"service {policy.service.casefold()}",
            *(f"purpose {term}" for term in purposes.path(policy.purpose)),
            *(f"data {term}" for low in policy.data or [""] for term in data.path(low)),
            *(f"context {name} {value}" for name, value in policy.context.items()),
        ]
        return dict.fromkeys(terms, 1.0) | {
            "retention": math.log(1 + min(longest(policy.retention_days), CENTURY), CENTURY),
            "recipient": float(passed_on(policy)),
            "level": policy.level / 5,
            "reward": policy.reward / (1 + policy.reward),
        }

    def _untrained(self, labels: np.ndarray) -> Any:
        if not isinstance(self.model, str):
            return _fresh_copy(self.model, labels)
        if self.model == "rf":
            from sklearn.ensemble import RandomForestClassifier

            return RandomForestClassifier(self.trees, random_state=0)
        if self.model == "nb":
            from sklearn.naive_bayes import GaussianNB

            return GaussianNB(var_smoothing=0.05)  # a class of one answer has no spread of its own
        if self.model == "svm":
            from sklearn.svm import SVC

            return _calibrated(SVC(), labels)
        if self.model == "xgboost":
            from xgboost import XGBClassifier

            return XGBClassifier(n_estimators=60, max_depth=3, learning_rate=0.15, n_jobs=1)
        raise KeyError(self.model)


def _fresh_copy(classifier: Any, labels: np.ndarray) -> Any:
    """An unfitted copy with every seed set, so that the same answers give the same decisions."""
    from sklearn.base import clone

    copy = clone(classifier)
    for name, value in copy.get_params().items():
        if name.rpartition("__")[2] == "random_state" and value is None:
            copy.set_params(**{name: 0})
    if hasattr(copy, "decision_function") and not hasattr(copy, "predict_proba"):
        return _calibrated(copy, labels)
    return copy


def _calibrated(classifier: Any, labels: np.ndarray) -> Any:
    """Platt scaling, which turns a classifier's scores into chances."""
    from sklearn.calibration import CalibratedClassifierCV

    rarest, everything = int(np.bincount(labels).min()), np.arange(len(labels))
    folds = min(rarest, FOLDS) if rarest > 1 else [(everything, everything)]
    return CalibratedClassifierCV(classifier, cv=folds, ensemble=False)
