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
    less_data = f"leave out {data_words(dropped, vocabulary)}"
    if len(dropped) > max(len(offer.data or ()), 3):
        less_data = f"use only {data_words(offer.data, vocabulary)}"
    steps = {
        less_data: bool(dropped),
        f"keep the data {retention_words(offer.retention_days)}": (
            offer.retention_days != policy.retention_days
        ),
        "pass it to no one": offer.third_party != policy.third_party,
        f"take {LEVEL_WORDS[offer.level]}": offer.level != policy.level,
    }
    return listing([step for step, needed in steps.items() if needed])


def advice(offer: Offer) -> str:
    """`share at level 3 (rounded readings), for about €0.27 a day`."""
    if offer.level is None:
        return "do not share"
    pay = (
        f"about {money(offer.reward)} a day (an estimate)"
        if offer.estimated
        else f"{money(offer.reward)} a day"
    )
    return f"share at level {offer.level} ({LEVEL_WORDS[offer.level]}), for {pay}"


def answer_words(answered: Answered, vocabulary: Vocabulary) -> str:
    """`no to Acme, for your location for advertising`."""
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
    return f"Policies since the last reading: {listing(parts)}."


def change_words(change: Change, words: Vocabulary) -> list[str]:
    new, old = change.policy, change.before
    if old is None:
        verb = "no longer" if change.kind == "dropped" else "now also"
        return [f"{verb} wants {data_words(new.data, words)} for {words.label(new.purpose)}"]
    has, had = set(new.data or ()), set(old.data or ())
    lines = {
        f"was called {old.service}": new.service != old.service,
        "no longer says which data it wants": bool(had and not has),
        f"now also wants {data_words(has - had, words)}": bool(has - had),
        f"no longer wants {data_words(had - has, words)}": bool(has and had - has),
        f"keeps it {retention_words(new.retention_days)}, "
        f"no longer {retention_words(old.retention_days)}": new.retention_days
        != old.retention_days,
        f"now {recipient_words(new.third_party)}": new.third_party != old.third_party,
        f"now wants {LEVEL_WORDS[new.level]}": new.level != old.level,
        f"pays {money(new.reward)} a day, no longer {money(old.reward)}": new.reward != old.reward,
        "has other conditions": new.context != old.context,
    }
    return [line for line, applies in lines.items() if applies]
