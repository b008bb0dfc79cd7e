"""Which sentences show that a policy breaks a hard limit, and how plainly they show it."""

from collections.abc import Iterator, Sequence

from ..details import RETENTION, THIRD_PARTY, Quote
from ..matching import limits_purpose
from ..policy import NO_PURPOSE, Policy
from ..preference import HardLimit
from ..vocabulary import Vocabulary
from .joining import ASSUMED_LINK
from .statement import Statement


def quotes_against(policy: Policy, limit: HardLimit, vocabulary: Vocabulary) -> list[Quote]:
    """The fewest of a policy's quotes that show each part of a limit that the policy breaks."""
    if not (limit.data or limit.purpose or limit.third_party or limit.retention_days is not None):
        return []  # The limit is on the service, whatever it says.
    quotes = policy.details.quotes
    missing = [{policy.purpose}] if limit.purpose or limit.except_purposes else []
    if limit.data:
        missing.append(_limited_data(policy, limit, vocabulary))
    if limit.third_party and policy.third_party:
        missing.append({THIRD_PARTY})
    if limit.retention_days is not None and policy.retention_days is not None:
        missing.append({RETENTION})
    chosen = []
    while quotes and missing:
        best = min(quotes, key=lambda quote: len(_not_shown(missing, quote)))
        still_missing = _not_shown(missing, best)
        if still_missing == missing:
            break
        chosen.append(best)
        missing = still_missing
    return chosen or list(quotes[:1])


def quote_words(policy: Policy, quotes: Sequence[Quote]) -> str:
    """The quotes as one of a decision's reasons."""
    said = " and ".join(f"“{quote.text}”" for quote in quotes)
    is_linked = policy.details.assumed and len(quotes) > 1
    return f"says {said}" + (", which Leeway assumes to be linked" if is_linked else "")


def doubts(policy: Policy, limit: HardLimit, vocabulary: Vocabulary) -> Iterator[str]:
    """What Leeway had to assume to find that a policy breaks a limit."""
    label = vocabulary.label
    links_data = limit.purpose or limit.except_purposes or limit.third_party
    if policy.details.assumed and limit.data and links_data:
        yield ASSUMED_LINK
    if limit.data:
        term = min(_limited_data(policy, limit, vocabulary))
        if not vocabulary.data.covers(limit.data, term):
            verb = "may include" if vocabulary.data.covers(term, limit.data) else "can reveal"
            yield f"It names your {label(term)}, which {verb} your {label(limit.data)}."
    if limit.purpose and not vocabulary.purposes.covers(limit.purpose, policy.purpose):
        yield f"It speaks of {label(policy.purpose)}, which may include {label(limit.purpose)}."
    if limit.except_purposes and policy.purpose == NO_PURPOSE:
        yield "It does not say what for."
    if limit.third_party and policy.third_party is None:
        yield "It does not say who else gets this, so Leeway assumes that others do."
    if limit.retention_days is not None and policy.retention_days is None:
        yield "It does not say how long it keeps this, so Leeway assumes the longest time."


def states_outright(statement: Statement, limit: HardLimit, vocabulary: Vocabulary) -> bool:
    """Whether one sentence says all that a limit forbids."""
    if statement.denied or (limit.third_party and not statement.third_party):
        return False
    if limit.data and not any(vocabulary.data.covers(limit.data, term) for term in statement.data):
        return False
    if limit.retention_days is not None and (statement.retention_days or 0) <= limit.retention_days:
        return False
    if limit.purpose or limit.except_purposes:
        limited = [one for one in statement.purposes if limits_purpose(limit, one, vocabulary)]
        return any(vocabulary.purposes.covers(limit.purpose or one, one) for one in limited)
    return bool(limit.data or limit.third_party or limit.retention_days is not None)


def _limited_data(policy: Policy, limit: HardLimit, vocabulary: Vocabulary) -> set[str]:
    """The policy's data that falls under a limit: that which surely does, if there is any."""
    limited = limit.data or ""
    exposing = set(vocabulary.exposing(limited).intersection(policy.data or ()))
    return {term for term in exposing if vocabulary.data.covers(limited, term)} or exposing


def _not_shown(parts: Sequence[set[str]], quote: Quote) -> list[set[str]]:
    return [terms for terms in parts if terms.isdisjoint(quote.terms)]
