"""Finding policies by the words that a person types."""

from collections.abc import Callable
from functools import cache

from ..common.words import folded
from .policy import MAX_NAME, Policy
from .vocabulary import Vocabulary


def matcher(text: str, vocabulary: Vocabulary) -> Callable[[Policy], bool]:
    """A test of whether every word occurs in a policy's service or terms.

    Letter case and accents do not matter.
    """
    words = folded(text[:MAX_NAME]).split()

    @cache
    def searchable(term: str) -> str:
        return folded(f"{term} {vocabulary.label(term)}")

    def matches(policy: Policy) -> bool:
        if not words:
            return True
        terms = " ".join(map(searchable, [policy.purpose, *(policy.data or ())]))
        haystack = f"{folded(policy.service)} {policy.source_id or ''} {terms}"
        return all(word in haystack for word in words)

    return matches
