"""The paper's per-person classifiers, and XGBoost beside them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..policies import ANSWERS, Answer, Policy, Preference, Vocabulary
from ..policies.order import longest, passed_on
from .base import Model
from .distances import distances

CENTURY = 36500  # stands in for "for ever"


class Classifier(Model):
    """Learns from the distances to the nearest preference or, with none, from one-hot terms."""

    def __init__(
        self, name: str, preferences: Sequence[Preference], vocabulary: Vocabulary, trees: int
    ) -> None:
        self.name, self.preferences, self.vocabulary = name, preferences, vocabulary
        self.trees = trees  # of the forest
        self.fit([])

    def fit(self, answers: Sequence[tuple[Policy, Answer]]) -> None:
        labels = np.array([ANSWERS.index(answer) for _, answer in answers], dtype=int)
        self._counts = np.bincount(labels, minlength=len(ANSWERS))
        self._estimator: Any = None
        self._classes, labels = np.unique(labels, return_inverse=True)
        rows = [self._features(policy) for policy, _ in answers]
        if len(self._classes) > 1 and any(row != rows[0] for row in rows):
            from sklearn.feature_extraction import DictVectorizer

            self._columns = DictVectorizer(sparse=False).fit(rows)
            self._estimator = self._untrained(labels).fit(self._columns.transform(rows), labels)

    def chances(self, policies: Sequence[Policy]) -> np.ndarray:
        """Counted with one more answer of each kind, so that a few answers give no certainty."""
        total = self._counts.sum()
        counts = np.tile(self._counts.astype(float), (len(policies), 1))
        if self._estimator is not None and policies:
            table = self._columns.transform(map(self._features, policies))
            counts[:, self._classes] = total * self._estimator.predict_proba(table)
        return (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)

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
        if self.name == "rf":
            from sklearn.ensemble import RandomForestClassifier

            return RandomForestClassifier(self.trees, random_state=0)
        if self.name == "nb":
            from sklearn.naive_bayes import GaussianNB

            return GaussianNB(var_smoothing=0.05)  # a class of one answer has no spread of its own
        if self.name == "svm":
            from sklearn.calibration import CalibratedClassifierCV
            from sklearn.svm import SVC

            rarest, everything = int(np.bincount(labels).min()), np.arange(len(labels))
            folds = min(rarest, 5) if rarest > 1 else [(everything, everything)]
            return CalibratedClassifierCV(SVC(), cv=folds, ensemble=False)
        if self.name == "xgboost":
            from xgboost import XGBClassifier

            return XGBClassifier(n_estimators=60, max_depth=3, learning_rate=0.15, n_jobs=1)
        raise KeyError(self.name)
