"""Policies, preferences and hard limits in everyday words."""

import math
from collections.abc import Set

from ..common.words import count, listing, sentence
from .policy import Policy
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
    # Near a limit, rounding would mislead: 368 days breaks a limit of "1 year".
    if days % 365 == 0:
        return count(int(days // 365), "year")
    if days % 30 == 0 and 60 <= days < 730:
        return count(int(days // 30), "month")
    years = round(days / 365, 1)
    return count(years, "year") if years > 2 and years % 1 else count(round(days), "day")


def retention_words(days: float | None) -> str:
    """A retention, worded to follow "keeps it"."""
    if days is None:
        return "for a time that it does not state"
    return "for ever" if days == math.inf else f"for {duration(days)}"


def recipient_words(third_party: bool | None) -> str:
    """Who else gets the data, worded to follow "it"."""
    if third_party is None:
        return "does not say who else gets the data"
    return "passes the data to other companies" if third_party else "passes the data to no one"


def data_words(data: Set[str] | None, vocabulary: Vocabulary) -> str:
    if not data:
        return "data that it does not list"
    return f"your {listing(sorted(map(vocabulary.label, data), key=str.casefold))}"


def money(amount: float) -> str:
    return f"€{amount:,.2f}"


def policy_words(policy: Policy, vocabulary: Vocabulary) -> str:
    """All of a policy's terms, worded to follow "it"."""
    data, purpose = data_words(policy.data, vocabulary), vocabulary.label(policy.purpose)
    parts = [f"wants {data} for {purpose}", f"keeps it {retention_words(policy.retention_days)}"]
    if vocabulary.has_readings(policy):
        parts.append(f"takes {LEVEL_WORDS[policy.level]}")
    if policy.reward:
        parts.append(f"pays {money(policy.reward)} a day")
    parts += [f"says {fact}: {value}".replace("_", " ") for fact, value in policy.context.items()]
    return f"{', '.join(parts)}, and {recipient_words(policy.third_party)}"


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
    service, purpose = preference.service or "Any service", vocabulary.label(preference.purpose)
    time = "for any time" if days is None or days == math.inf else f"up to {duration(days)}"
    passing = "and pass it on" if preference.third_party else "but not pass it on"
    detail = f" Readings: level {preference.level} or coarser." if preference.level else ""
    return f"{service} may use {data} for {purpose} and keep it {time}, {passing}.{detail}"


def limit_words(limit: HardLimit, vocabulary: Vocabulary) -> str:
    """A hard limit as a phrase, such as `never my location for advertising`."""
    named = []
    if limit.data:
        named.append(f"my {vocabulary.label(limit.data)}")
    if limit.retention_days is not None:
        named.append(f"kept longer than {duration(limit.retention_days)}")
    if limit.third_party:
        named.append("passed to other companies")
    if limit.purpose:
        named.append(f"for {vocabulary.label(limit.purpose)}")
    if limit.service:
        named.append(f"with {limit.service}" if named else limit.service)
    words = " ".join(["never", *named])
    if limit.except_purposes:
        words += f", except for {listing(sorted(map(vocabulary.label, limit.except_purposes)))}"
    return words
