"""Policies, preferences, the vocabulary of their terms, and their readers."""

from .details import Details, Quote
from .matching import breaks, excess, satisfies
from .order import as_bad_as, no_worse
from .policy import ANSWERS, LEVELS, Answer, Policy
from .preference import HardLimit, Preference
from .tree import Tree
from .vocabulary import Vocabulary

__all__ = [
    "ANSWERS",
    "LEVELS",
    "Answer",
    "Details",
    "HardLimit",
    "Policy",
    "Preference",
    "Quote",
    "Tree",
    "Vocabulary",
    "as_bad_as",
    "breaks",
    "excess",
    "no_worse",
    "satisfies",
]
