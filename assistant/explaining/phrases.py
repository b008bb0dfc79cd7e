"""Believed rules and earlier answers in everyday words."""

import math
from collections.abc import Iterable, Set

from ...common.words import count, listing, sentence
from ...policies import Policy, Preference, Vocabulary
from ...policies.matching import allowed_data
from ...policies.wording import LEVEL_WORDS, data_words, duration, limit_words, retention_words
from .refusals import Refusal

NAMED = 3  # Of a longer list of data, the others are only counted.


def request_words(policy: Policy, vocabulary: Vocabulary) -> str:
    """`your name for advertising, kept for 1 year and passed on`."""
    data, purpose = short_data_words(policy.data, vocabulary), vocabulary.label(policy.purpose)
    terms = [f"kept {retention_words(policy.retention_days)}"]
    if policy.third_party:
        terms.append("passed on")
    if vocabulary.has_readings(policy):
        terms.append(f"at level {policy.level}")
    return f"{data} for {purpose}, {listing(terms)}"


def short_data_words(data: Set[str] | None, vocabulary: Vocabulary) -> str:
    if data is None or len(data) <= NAMED + 1:
        return data_words(data, vocabulary)
    named = sorted(map(vocabulary.label, data), key=str.casefold)[:NAMED]
    return f"your {listing([*named, count(len(data) - NAMED, 'more kind')])} of data"


def refusal_words(refusal: Refusal, vocabulary: Vocabulary) -> str:
    """`Never for advertising.` or `Ask me about my precise location.`"""
    veto, limit = refusal.veto, refusal.limit
    if veto.finer_than:
        words = f"readings finer than level {veto.finer_than} ({LEVEL_WORDS[veto.finer_than]})"
        words += f" for {vocabulary.label(veto.purpose)}" if veto.purpose else ""
    elif refusal.is_about_no_end:
        words = "kept for ever" if veto.stated_only else "kept for ever, or for a time not stated"
        words = " ".join(filter(None, [_purpose_words(refusal, vocabulary), words]))
    elif limit:
        words = limit_words(limit, vocabulary).removeprefix("never ")
    else:
        words = _purpose_words(refusal, vocabulary) or "for any purpose"
    if refusal.answer == "no":
        return f"Never {words}."
    names_data = veto.data or veto.finer_than
    return f"Ask me about {words}." if names_data else f"Ask me about data that is {words}."


def objection_words(refusal: Refusal, policy: Policy, vocabulary: Vocabulary) -> str:
    """What in a policy meets a believed rule. It fits after "it"."""
    veto, parts = refusal.veto, []
    if veto.data:
        exposing = vocabulary.exposing(veto.data).intersection(policy.data or ())
        is_direct = any(vocabulary.data.covers(veto.data, term) for term in exposing)
        parts.append(
            f"{'asks for' if is_direct else 'may reveal'} your {vocabulary.label(veto.data)}"
        )
    if veto.purpose:
        is_direct = vocabulary.purposes.covers(veto.purpose, policy.purpose)
        parts.append(f"{'is' if is_direct else 'may be'} for {vocabulary.label(veto.purpose)}")
    if veto.except_purposes:
        partly = any(
            vocabulary.purposes.covers(policy.purpose, one) for one in veto.except_purposes
        )
        parts.append(f"is not {'just ' * partly}for {_either(veto.except_purposes, vocabulary)}")
    if veto.longer_than is not None:
        longer = f"longer than {duration(veto.longer_than)}"
        if policy.retention_days is None:
            time = "for ever" if refusal.is_about_no_end else longer
            parts.append(f"may keep the data {time} (it does not say how long)")
        elif refusal.is_about_no_end:
            parts.append(f"keeps the data {retention_words(policy.retention_days)}")
        else:
            parts.append(f"keeps the data {longer}")
    if veto.third_party:
        if policy.third_party is None:
            parts.append("may pass the data on (it does not say who else gets it)")
        else:
            parts.append("passes the data on")
    if veto.finer_than:
        verb = "wants" if vocabulary.has_readings(policy) else "may want"
        parts.append(f"{verb} readings finer than level {veto.finer_than}")
    return listing(parts) if parts else "asks for your data"


def allowance_words(preference: Preference, vocabulary: Vocabulary) -> str:
    """`Research is fine for up to 1 year, but not with health data.`"""
    days = preference.retention_days
    time = "for any time" if days in (None, math.inf) else f"for up to {duration(days or 0)}"
    words = f"{sentence(vocabulary.label(preference.purpose))} is fine {time}"
    words += ", even if passed on" if preference.third_party else ", if nothing is passed on"
    if preference.data is not None:
        words += f", with {listing(_labels(preference.data, vocabulary))}"
    if preference.except_data:
        words += f", but not with {_either(preference.except_data, vocabulary)}"
    if (preference.level or 1) > 1:
        words += f". Readings no finer than level {preference.level}"
    elif not preference.level and vocabulary.readings & allowed_data(preference, vocabulary):
        words += ". Sensor readings are not included"
    return f"{words}."


def _purpose_words(refusal: Refusal, vocabulary: Vocabulary) -> str:
    veto = refusal.veto
    if veto.except_purposes:
        scope = vocabulary.label(veto.purpose) if veto.purpose else "anything"
        return f"for {scope} but {_either(veto.except_purposes, vocabulary)}"
    return f"for {vocabulary.label(veto.purpose)}" if veto.purpose else ""


def _either(terms: Iterable[str], vocabulary: Vocabulary) -> str:
    return listing(_labels(terms, vocabulary), "or")


def _labels(terms: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    return sorted(map(vocabulary.label, terms), key=str.casefold)
