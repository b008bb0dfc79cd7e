"""Policies, preferences, the vocabulary of their terms, and their readers."""

from .matching import as_bad_as, breaks, excess, satisfies
from .policy import ANSWERS, LEVELS, Answer, Policy
from .preference import HardLimit, Preference
from .tree import Tree
from .vocabulary import Vocabulary

__all__ = [
    "ANSWERS",
    "LEVELS",
    "Answer",
    "HardLimit",
    "Policy",
    "Preference",
    "Tree",
    "Vocabulary",
    "as_bad_as",
    "breaks",
    "excess",
    "satisfies",
]
