"""Recommendations, counter-offers, answers and changes in everyday words."""

from collections import Counter
from collections.abc import Sequence

from ..common.words import count, listing
from ..policies import Policy, Vocabulary
from ..policies.services import Change
from ..policies.wording import (
    LEVEL_WORDS,
    data_words,
    money,
    recipient_words,
    retention_words,
)
from .deciding.answers import Answered
from .recommend import Offer

CHANGES = {"worse": "worse", "new": "new", "better": "no worse", "dropped": "dropped"}


def offer_words(policy: Policy, offer: Policy, vocabulary: Vocabulary) -> str:
    """What the service would have to do: `leave out your weight and keep it for 3 months`."""
    dropped = set(policy.data or ()) - set(offer.data or ())
    steps = []
    if len(dropped) > max(len(offer.data or ()), 3):  # It is shorter to name what stays.
        steps.append(f"use only {data_words(offer.data, vocabulary)}")
    elif dropped:
        steps.append(f"leave out {data_words(dropped, vocabulary)}")
    if offer.retention_days != policy.retention_days:
        steps.append(f"keep the data {retention_words(offer.retention_days)}")
    if offer.third_party != policy.third_party:
        steps.append("pass it to no one")
    if offer.level != policy.level:
        steps.append(f"take {LEVEL_WORDS[offer.level]}")
    return listing(steps)


def advice(offer: Offer) -> str:
    """An offer as a phrase: `share at level 3 (rounded readings), for about €0.27 a day`."""
    if offer.level is None:
        return "do not share"
    pay = (
        f"about {money(offer.reward)} a day (an estimate)"
        if offer.estimated
        else f"{money(offer.reward)} a day"
    )
    return f"share at level {offer.level} ({LEVEL_WORDS[offer.level]}), for {pay}"


def answer_words(answered: Answered, vocabulary: Vocabulary) -> str:
    """An answer as a phrase: `no to Acme, about your location for advertising`."""
    policy = answered.policy
    terms = f"{data_words(policy.data, vocabulary)} for {vocabulary.label(policy.purpose)}"
    return f"{answered.answer} to {whom(answered)}, about {terms}"


def whom(answered: Answered) -> str:
    """The services that an answer is for."""
    if answered.is_for_every_service:
        return "every service"
    if len(answered.services) > 1:
        return count(len(answered.services), "service")
    return answered.services[0].name or "a service"


def changes_words(changes: Sequence[Change]) -> str:
    tally = Counter[str](change.kind for change in changes)
    parts = [f"{tally[kind]:,} {words}" for kind, words in CHANGES.items() if tally[kind]]
    return f"Uses of your data since the last version: {listing(parts)}."


def change_words(change: Change, vocabulary: Vocabulary) -> list[str]:
    """Each way in which a policy differs from its earlier version, worded to follow "it"."""
    new, old = change.policy, change.before
    if old is None:
        verb = "no longer" if change.kind == "dropped" else "now also"
        data, purpose = data_words(new.data, vocabulary), vocabulary.label(new.purpose)
        return [f"{verb} wants {data} for {purpose}"]
    lines = []
    if new.service != old.service:
        lines.append(f"was called {old.service}")
    lines += _data_change_words(set(old.data or ()), set(new.data or ()), vocabulary)
    if new.retention_days != old.retention_days:
        now, before = retention_words(new.retention_days), retention_words(old.retention_days)
        lines.append(f"keeps it {now} instead of {before}")
    if new.third_party != old.third_party:
        lines.append(f"now {recipient_words(new.third_party)}")
    if new.level != old.level:
        lines.append(f"now wants {LEVEL_WORDS[new.level]}")
    if new.reward != old.reward:
        lines.append(f"pays {money(new.reward)} a day instead of {money(old.reward)}")
    if new.context != old.context:
        lines.append("has other conditions")
    return lines


def _data_change_words(old: set[str], new: set[str], vocabulary: Vocabulary) -> list[str]:
    if old and not new:
        return ["no longer says which data it wants"]
    lines = []
    if new - old:
        lines.append(f"now also wants {data_words(new - old, vocabulary)}")
    if old - new:
        lines.append(f"no longer wants {data_words(old - new, vocabulary)}")
    return lines
