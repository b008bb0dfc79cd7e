"""Rebuilds the model that reads prose, policies/prose/data/model.npz, from the training labels."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress
from zlib import crc32

import numpy as np
from _prose_labels import MADE_UP, PROSE, Example, labelled_examples, made_up_examples
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from leeway.policies.prose import model
from leeway.policies.prose.features import evidence, labels, setting, word_features
from leeway.policies.prose.model import ProseModel, TopicLayer

FOLDS = 5
MIN_SENTENCES = 3  # that hold a word feature, for it to be used
MIN_EXAMPLES = 15  # of a topic, for the first layer to learn it
SMALLEST_STEPS = 6  # A word feature is dropped if it has no weight as large, for any topic.
SMALLEST_WEIGHT = 0.03  # in the second layer. Dropping smaller ones keeps the file small.
MADE_UP_WEIGHT = 4  # The made-up sentences are few, and so plain that none should be misread.
TOPIC_C, LABEL_C = 10.0, 0.04  # Higher values regularise less.


def fold(example: Example) -> int:
    """One company's sentences stay together. A collection of many is spread by its text."""
    if example.source.endswith(".md"):
        return crc32(example.source[:4].encode()) % FOLDS
    return crc32(example.parsed.sentence.text.encode()) % FOLDS


def topics(example: Example) -> set[str]:
    mentioned = example.stated | example.denied
    found = {*mentioned, *map(model.branch_topic, mentioned)}
    found.update(f"any {labels()[label]}" for label in mentioned)
    if mentioned:
        found.add(model.ANY_PRACTICE)
    return found


def vectorized(rows: Iterable[dict[str, float]]) -> tuple[list[str], csr_matrix]:
    """The names of the columns, and a matrix with the 32-bit indices that liblinear needs."""
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    return vectorizer.feature_names_, matrix


def fit_topic_layer(examples: list[Example], names: list[str]) -> TopicLayer:
    features = [word_features(example.parsed) for example in examples]
    counts = Counter(feature for found in features for feature in found)
    known = [{f for f in found if counts[f] >= MIN_SENTENCES} for found in features]
    words, inputs = vectorized(dict.fromkeys(own, model.word_scale(len(own))) for own in known)
    present = [topics(example) for example in examples]
    weights = np.zeros((inputs.shape[1] + 1, len(names)), np.float32)
    for column, name in enumerate(names):
        classifier = LogisticRegression(C=TOPIC_C, solver="liblinear", dual=True, random_state=0)
        classifier.set_params(tol=0.1).fit(inputs, [name in found for found in present])
        weights[:, column] = [*classifier.intercept_, *classifier.coef_[0]]
    steps = np.rint(weights / model.WEIGHT_STEP).clip(-127, 127).astype(np.int8)
    kept = np.abs(steps).max(axis=1) >= SMALLEST_STEPS
    rows = {name: row for row, name in enumerate(compress([model.BIAS, *words], kept))}
    return TopicLayer(rows, names, steps[kept])


def unseen_scores(examples: list[Example], names: list[str]) -> list[dict[str, float]]:
    """Each example's topic scores from a first layer that was fitted without it."""
    folds = [fold(example) for example in examples]
    layers = {}
    for left_out in set(folds):
        others = [example for example, own in zip(examples, folds, strict=True) if own != left_out]
        layers[left_out] = fit_topic_layer(others, names)
    return [
        layers[own].scores(word_features(example.parsed))
        for example, own in zip(examples, folds, strict=True)
    ]


def fit_label_layer(
    examples: list[Example], scores: list[dict[str, float]]
) -> dict[str, dict[str, int]]:
    rows, truth, weights = [], [], []
    for example, own_scores in zip(examples, scores, strict=True):
        for label in model.candidates(example.parsed, own_scores):
            signs = dict.fromkeys(setting(example.parsed) | evidence(example.parsed, label), 1.0)
            inputs = (signs | model.label_measures(label, own_scores)).items()
            scopes = model.scopes(label)
            rows.append({f"{scope}/{name}": value for scope in scopes for name, value in inputs})
            weights.append(MADE_UP_WEIGHT if example.source == MADE_UP.name else 1)
            truth.append(label in example.stated | example.denied)
    names, matrix = vectorized(rows)
    classifier = LogisticRegression(C=LABEL_C, solver="liblinear", fit_intercept=False)
    classifier.fit(matrix, truth, sample_weight=weights)
    layer: dict[str, dict[str, int]] = defaultdict(dict)
    for scoped_name, weight in zip(names, classifier.coef_[0].tolist(), strict=True):
        scope, _, name = scoped_name.partition("/")
        if abs(weight) >= SMALLEST_WEIGHT:
            layer[scope][name] = round(weight / model.LABEL_STEP)
    return dict(layer)


def common_topics(examples: list[Example]) -> list[str]:
    counts = Counter(topic for example in examples for topic in topics(example))
    return sorted(topic for topic, count in counts.items() if count >= MIN_EXAMPLES)


def fit(examples: list[Example]) -> ProseModel:
    names = common_topics(examples)
    label_layer = fit_label_layer(examples, unseen_scores(examples, names))
    return ProseModel(fit_topic_layer(examples, names), label_layer)


def main() -> None:
    if not PROSE.is_dir():
        sys.exit("The policies in ../shared/data/prose are absent.")
    examples = labelled_examples("training") + made_up_examples()
    fit(examples).save(model.BUILT_IN)
    print(f"Fitted on {len(examples):,} sentences: {model.BUILT_IN.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
