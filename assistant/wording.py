"""Recommendations, counter-offers, reviews and changes in everyday words."""

from collections import Counter
from collections.abc import Sequence

from ..common.words import count, listing
from ..policies import Policy, Vocabulary
from ..policies.services import Change
from ..policies.wording import (
    LEVEL_WORDS,
    data_words,
    limit_words,
    money,
    preference_words,
    recipient_words,
    retention_words,
)
from .deciding.answers import Answered
from .recommend import Offer
from .storage.history import Event
from .storage.review import Review

OUTCOMES = {"accept": "accepted", "ask": "left open", "reject": "rejected"}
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


def review_words(review: Review, vocabulary: Vocabulary) -> str:
    """What a new answer or rule did, as a message to the person."""
    sentences = ["Saved."]
    if review.settled > review.opened:
        sentences.append(f"That settled {review.settled - review.opened:,} more.")
    elif review.opened > review.settled:
        more = count(review.opened - review.settled, "more policy", "more policies")
        sentences.append(f"That leaves {more} open.")
    if review.reversed:
        policies = count(review.reversed, "policy", "policies")
        sentences.append(
            f"Leeway had accepted {policies} that it would not accept now; see your inbox."
        )
    for limit in review.limits:
        words = limit_words(limit, vocabulary)
        sentences.append(f"Your hard limit “{words}” may cover this, and wins wherever it applies.")
    for preference in review.replaced:
        sentences.append(f"It takes the place of: {preference_words(preference, vocabulary)}")
    if review.blocking:
        answers = count(len(review.blocking), "earlier no or maybe", "earlier noes or maybes")
        sentences.append(f"It does not accept what you refused or doubted in {answers}.")
    return " ".join(sentences)


def event_words(event: Event) -> str:
    """One line of the history."""
    total = sum(event.tally.values())
    policies = count(total, "policy", "policies")
    if event.kind == "withdrawn":
        return f"Withdrew {count(total, 'accept')}, because {event.title}"
    if event.kind == "now_accepted":
        return f"Now accepts {policies} that it did not before, because {event.title}"
    if event.kind == "removed":
        return f"You removed {event.title}"
    if event.kind == "recommended":
        return f"Recommended a level of detail for {count(total, 'request')}"
    tally = [f"{number:,} {OUTCOMES[verdict]}" for verdict, number in event.tally.items() if number]
    source = f" from {event.title}" if event.title not in ("", "request") else ""
    return f"Decided {policies}{source}: {listing(tally)}"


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
