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
    setting,
    suggested_labels,
    word_features,
)

BUILT_IN = Path(__file__).parent / "data" / "model.npz"
BIAS = "<bias>"
ANY_PRACTICE = "any practice"
WEIGHT_STEP = 1 / 8  # in the first layer
LABEL_STEP = 1 / 1000  # in the second
SUGGESTING_SCORE = -2.0  # From these log odds up, the first layer suggests a label by itself.
DISMISSING_SCORE = -4.0  # Below these log odds, a mere hint is not worth weighing.


@dataclass(frozen=True)
class TopicLayer:
    rows: dict[str, int]  # each word feature's row of `weights`
    topics: list[str]  # the columns
    weights: np.ndarray  # one byte each, in units of WEIGHT_STEP; the first row is the bias

    def scores(self, features: Iterable[str]) -> dict[str, float]:
        """The log odds of each topic."""
        rows = list(filter(None, map(self.rows.get, features)))
        words = self.weights.take(rows, axis=0).sum(axis=0, dtype=np.int32)
        total = (words * word_scale(len(rows)) + self.weights[0]) * WEIGHT_STEP
        return dict(zip(self.topics, total.tolist(), strict=True))


@dataclass(frozen=True)
class ProseModel:
    topic_layer: TopicLayer
    label_layer: dict[str, dict[str, int]]  # each scope's weights, in units of LABEL_STEP

    def chances(self, parsed: Parsed) -> dict[str, float]:
        """The chance of each label that the sentence may be about."""
        scores = self.topic_layer.scores(word_features(parsed))
        suggested = candidates(parsed, scores)
        around = setting(parsed) if suggested else set()
        return {
            label: self._chance(label, around | evidence(parsed, label), scores)
            for label in suggested
        }

    def _chance(self, label: str, signs: set[str], scores: Mapping[str, float]) -> float:
        measures = label_measures(label, scores)
        log_odds = 0.0
        for scope in scopes(label):
            weights = self.label_layer.get(scope, {})
            log_odds += sum(filter(None, map(weights.get, signs)))
            for name, value in measures.items():
                log_odds += weights.get(name, 0) * value
        return 1 / (1 + exp(-max(log_odds * LABEL_STEP, -50)))

    def save(self, path: Path) -> None:
        names = {
            "words": list(self.topic_layer.rows),
            "topics": self.topic_layer.topics,
            "label_layer": self.label_layer,
        }
        np.savez(  # Unpacking a compressed file would take a tenth of the first reading.
            path,
            topic_weights=self.topic_layer.weights,
            json=np.frombuffer(json.dumps(names, separators=(",", ":")).encode(), np.uint8),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            names = json.loads(arrays["json"].tobytes())
            weights = arrays["topic_weights"]
        rows = dict(zip(names["words"], range(len(weights)), strict=True))
        topic_layer = TopicLayer(rows, names["topics"], weights)
        return cls(topic_layer, names["label_layer"])

    @staticmethod
    @cache
    def built_in() -> "ProseModel":
        return ProseModel.load(BUILT_IN)


def word_scale(count: int) -> float:
    """Each word of a long sentence counts for less."""
    return (count + 10) ** -0.35


@cache
def branch_topic(label: str) -> str:
    return f"{branch(label)} or below"


def candidates(parsed: Parsed, scores: Mapping[str, float]) -> list[str]:
    likely = {topic for topic, score in scores.items() if score > SUGGESTING_SCORE}
    unlikely = {
        label
        for label, strength in parsed.strengths.items()
        if strength == "hint" and scores.get(label, 0) < DISMISSING_SCORE
    }
    return sorted((suggested_labels(parsed) - unlikely) | (likely & labels().keys()))


@cache
def scopes(label: str) -> tuple[str, str, str]:
    """The three sets of weights that a label's inputs meet."""
    return "all", f"any {labels()[label]}", label


@cache
def _topics_of(label: str) -> tuple[tuple[str, str], ...]:
    return (
        ("label score", label),
        ("branch score", branch_topic(label)),
        ("kind score", f"any {labels()[label]}"),
        ("practice score", ANY_PRACTICE),
    )


def label_measures(label: str, scores: Mapping[str, float]) -> dict[str, float]:
    """What the first layer says of a label. The second layer weighs this beside the evidence."""
    inputs = {BIAS: 1.0}
    for name, topic in _topics_of(label):
        if topic in scores:
            inputs[name] = scores[topic] / 2
        else:
            inputs[f"no {name}"] = 1.0
    return inputs
