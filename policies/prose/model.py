"""Two layers of logistic regression, stored as plain arrays and run with NumPy alone.

The first layer scores each topic from a sentence's words. The second takes each label that a
phrase or the first layer suggests, and gives the chance that the sentence is about it. Each of
its inputs has a weight for all labels, one for the label's kind and one for the label itself,
so that a term which is rare in policies is read with what the common ones teach.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from typing import Self

import numpy as np

from .features import (
    Parsed,
    branch,
    evidence,
    labels,
    suggested_labels,
    word_features,
)

BUILT_IN = Path(__file__).parent / "data" / "model.npz"
BIAS = "<bias>"
ANY_PRACTICE = "any practice"
WEIGHT_STEP = 1 / 8  # The first layer's weights are stored in one byte each.
SUGGESTING_SCORE = -2.5  # From these log odds up, the first layer suggests a label by itself.


@dataclass(frozen=True)
class TopicLayer:
    rows: dict[str, int]  # each word feature's row of `weights`
    topics: list[str]  # the columns
    weights: np.ndarray

    def scores(self, features: Iterable[str]) -> dict[str, float]:
        """The log odds of each topic."""
        rows = sorted(self.rows[feature] for feature in features if feature in self.rows)
        total = self.weights[rows].sum(axis=0) * word_scale(len(rows)) + self.weights[0]
        return dict(zip(self.topics, total.tolist(), strict=True))


@dataclass(frozen=True)
class ProseModel:
    topic_layer: TopicLayer
    label_layer: dict[str, dict[str, float]]  # each scope's weights

    def chances(self, parsed: Parsed) -> dict[str, float]:
        """The chance of each label that the sentence may be about."""
        scores = self.topic_layer.scores(word_features(parsed))
        return {label: self._chance(parsed, label, scores) for label in candidates(parsed, scores)}

    def _chance(self, parsed: Parsed, label: str, scores: Mapping[str, float]) -> float:
        inputs = label_inputs(parsed, label, scores)
        log_odds = 0.0
        for scope in scopes(label):
            weights = self.label_layer.get(scope, {})
            for name in inputs.keys() & weights.keys():
                log_odds += weights[name] * inputs[name]
        return 1 / (1 + exp(-max(log_odds, -50)))

    def save(self, path: Path) -> None:
        names = {
            "words": list(self.topic_layer.rows),
            "topics": self.topic_layer.topics,
            "label_layer": self.label_layer,
        }
        np.savez_compressed(
            path,
            topic_weights=np.rint(self.topic_layer.weights / WEIGHT_STEP)
            .clip(-127, 127)
            .astype(np.int8),
            json=np.frombuffer(json.dumps(names).encode(), np.uint8),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            names = json.loads(arrays["json"].tobytes())
            weights = arrays["topic_weights"] * np.float32(WEIGHT_STEP)
        rows = {word: row for row, word in enumerate(names["words"])}
        return cls(TopicLayer(rows, names["topics"], weights), names["label_layer"])

    @staticmethod
    @cache
    def built_in() -> "ProseModel":
        return ProseModel.load(BUILT_IN)


def word_scale(count: int) -> float:
    """Each word of a long sentence counts for less."""
    return (count + 10) ** -0.35


def branch_topic(label: str) -> str:
    return f"{branch(label)} or below"


def candidates(parsed: Parsed, scores: Mapping[str, float]) -> list[str]:
    likely = {topic for topic, score in scores.items() if score > SUGGESTING_SCORE}
    return sorted(suggested_labels(parsed) | (likely & labels().keys()))


def scopes(label: str) -> tuple[str, str, str]:
    """The three sets of weights that a label's inputs meet."""
    return "all", f"any {labels()[label]}", label


def label_inputs(parsed: Parsed, label: str, scores: Mapping[str, float]) -> dict[str, float]:
    inputs = dict.fromkeys(evidence(parsed, label), 1.0)
    inputs[BIAS] = 1.0
    for name, topic in [
        ("label score", label),
        ("branch score", branch_topic(label)),
        ("kind score", f"any {labels()[label]}"),
        ("practice score", ANY_PRACTICE),
    ]:
        if topic in scores:
            inputs[name] = scores[topic] / 2
        else:
            inputs[f"no {name}"] = 1.0
    return inputs
