"""Models that learn a person's answers."""

from collections.abc import Sequence
from typing import Any

from ..common.errors import LeewayError, quoted
from ..common.words import listing
from ..policies import Preference, Vocabulary
from .base import Model
from .caution import CAUTIONS, Caution
from .classifiers import Classifier, is_classifier
from .population import Population
from .tolerance import Tolerance

__all__ = ["CAUTIONS", "MODELS", "Caution", "Model", "Population", "check_model", "make_model"]

MODELS = {  # each one's name, and what pages and reports call it
    "tolerance": "tolerance model",
    "rf": "random forest",
    "svm": "SVM",
    "nb": "naive Bayes",
    "xgboost": "XGBoost",
}


def make_model(
    model: Any,
    preferences: Sequence[Preference],
    vocabulary: Vocabulary,
    population: Population | None = None,
    trees: int = 500,
) -> Model:
    """A model that has seen no answers. Only the tolerance model uses the population.

    `model` is one of the names in MODELS, or any scikit-learn classifier. A name never imports
    code, so it may come from a form or an export.
    """
    check_model(model)
    if model == "tolerance":
        population = population or Population.default(vocabulary)
        return Tolerance(preferences, vocabulary, population.for_vocabulary(vocabulary))
    return Classifier(model, preferences, vocabulary, trees)


def check_model(model: Any) -> None:
    """Refuse anything but a built-in model's name or a scikit-learn classifier."""
    known = model in MODELS if isinstance(model, str) else is_classifier(model)
    if not known:
        raise LeewayError(
            f"model is {listing([*MODELS], 'or')}, or a scikit-learn classifier such as "
            f"LogisticRegression(), not {quoted(model)}"
        )
