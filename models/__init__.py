"""Models that learn a person's answers."""

from collections.abc import Sequence

from ..policies import Preference, Vocabulary
from .base import Model
from .caution import CAUTIONS, Caution
from .classifiers import Classifier
from .population import Population
from .tolerance import Tolerance

__all__ = ["CAUTIONS", "MODELS", "Caution", "Model", "Population", "make_model"]

MODELS = {  # each one's name, and what pages and reports call it
    "tolerance": "tolerance model",
    "rf": "random forest",
    "svm": "SVM",
    "nb": "naive Bayes",
    "xgboost": "XGBoost",
}


def make_model(
    name: str,
    preferences: Sequence[Preference],
    vocabulary: Vocabulary,
    population: Population | None = None,
    trees: int = 500,
) -> Model:
    """A model that has seen no answers. Only the tolerance model uses the population."""
    if name == "tolerance":
        return Tolerance(preferences, vocabulary, population or Population.default(vocabulary))
    return Classifier(name, preferences, vocabulary, trees)
