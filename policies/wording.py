"""Policies, preferences and hard limits in everyday words."""

import math
from collections.abc import Set

from ..common.words import count, listing, sentence
from .preference import HardLimit, Preference, Rule
from .vocabulary import Vocabulary

LEVEL_WORDS = {
    1: "every reading as measured",
    2: "lightly rounded readings",
    3: "rounded readings",
    4: "only low, medium or high",
    5: "one average a day",
}


def duration(days: float) -> str:
    """A time, rounded as people say it: `45 days`, `6 months`, `2 years`."""
    if days == math.inf:
        return "for ever"
    if days == 0:
        return "one session"
    if days < 1 / 24:
        return count(math.ceil(days * 24 * 60), "minute")
    if days < 1:
        return count(round(days * 24), "hour")
    for unit, length in (("year", 365), ("month", 30.2)):
        if days >= 59 and abs(days / length - (number := round(days / length))) <= 0.015 * number:
            return count(number, unit)
    return count(round(days), "day") if days < 730 else count(round(days / 365, 1), "year")


def retention_words(days: float | None) -> str:
    """Fits after "keeps it"."""
    if days is None:
        return "for a time that it does not state"
    return "for ever" if days == math.inf else f"for {duration(days)}"


def recipient_words(third_party: bool | None) -> str:
    """Fits after "it"."""
    if third_party is None:
        return "does not say who else gets the data"
    return "passes the data to other companies" if third_party else "passes the data to no one"


def data_words(data: Set[str] | None, vocabulary: Vocabulary) -> str:
    if not data:
        return "data that it does not list"
    return f"your {listing(sorted(map(vocabulary.label, data), key=str.casefold))}"


def money(amount: float) -> str:
    return f"€{amount:,.2f}"


def rule_words(rule: Rule, vocabulary: Vocabulary) -> str:
    """A preference or a hard limit as a sentence."""
    if isinstance(rule, Preference):
        return preference_words(rule, vocabulary)
    return f"{sentence(limit_words(rule, vocabulary))}."


def preference_words(preference: Preference, vocabulary: Vocabulary) -> str:
    days = preference.retention_days
    data = "any data" if preference.data is None else data_words(preference.data, vocabulary)
    if preference.except_data:
        data += f", except {data_words(preference.except_data, vocabulary)},"
    parts = [
        f"{preference.service or 'Any service'} may use {data} "
        f"for {vocabulary.label(preference.purpose)}",
        "keep it for any time"
        if days in (None, math.inf)
        else f"keep it up to {duration(days or 0)}",
    ]
    passing = "and pass it on" if preference.third_party else "but not pass it on"
    detail = f" Readings: level {preference.level} or coarser." if preference.level else ""
    return f"{' and '.join(parts)}, {passing}.{detail}"


def limit_words(limit: HardLimit, vocabulary: Vocabulary) -> str:
    """`never my location for advertising`."""
    days = limit.retention_days
    parts = [
        limit.data and f"my {vocabulary.label(limit.data)}",
        limit.purpose and f"for {vocabulary.label(limit.purpose)}",
        days is not None and f"kept longer than {duration(days)}",
        limit.third_party and "passed to other companies",
    ]
    named = [part for part in parts if isinstance(part, str)]
    if limit.service:
        named.append(f"with {limit.service}" if named else limit.service)
    words = " ".join(["never", *named])
    if limit.except_purposes:
        words += f", except for {listing(sorted(map(vocabulary.label, limit.except_purposes)))}"
    return words
