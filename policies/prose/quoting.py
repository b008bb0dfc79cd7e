"""Choose the sentence that shows a point best."""

import re
from collections.abc import Iterable, Set

from ..details import RETENTION, THIRD_PARTY, Quote
from .lexicon import find_phrases, split_words
from .statement import Statement

NEGATION = re.compile(r"(?i)\b(?:not|never|no|non|without)\b|n['’]t\b")
# What a sentence's rank loses, beside the reader's confidence from 0 to 1.
PER_CHARACTER = 1 / 2000
FOR_NEGATION = 0.3  # A practice that is worded as a denial is often misread, and is a poor quote.


def quote_of(text: str, statement: Statement) -> Quote:
    terms = [*sorted(statement.purposes), *sorted(statement.data)]
    if statement.third_party is not None:
        terms.append(THIRD_PARTY)
    if statement.retention_days is not None:
        terms.append(RETENTION)
    start, end = statement.start, statement.end
    return Quote(text[start:end], start, end, tuple(terms))


def clearest_first(text: str, statements: Iterable[Statement]) -> list[Statement]:
    """Short and plain sentences that the reader is sure of come first."""

    def rank(one: Statement) -> float:
        is_negated = not one.denied and NEGATION.search(text, one.start, one.end) is not None
        return PER_CHARACTER * (one.end - one.start) + FOR_NEGATION * is_negated - one.confidence

    return sorted(statements, key=rank)


def best_for(text: str, statements: Iterable[Statement], terms: Set[str]) -> Statement:
    """The clearest statement that names one of the terms in so many words, or else the clearest."""
    ranked = clearest_first(text, statements)
    for statement in ranked:
        phrases = find_phrases(split_words(text[statement.start : statement.end]))
        if any(one.phrase.term in terms and not one.phrase.is_hint for one in phrases):
            return statement
    return ranked[0]
