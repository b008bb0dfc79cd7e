"""Reviews and the history's events in everyday words."""

from ...common.words import count, listing
from ...policies import Vocabulary
from ...policies.wording import limit_words, preference_words
from .history import Event
from .review import Review

OUTCOMES = {"accept": "accepted", "ask": "left open", "reject": "rejected"}


def review_words(review: Review, vocabulary: Vocabulary) -> str:
    """What a new answer or rule did, as a message to the person."""
    sentences = ["Saved."]
    if review.settled > review.opened:
        sentences.append(f"That settled {count(review.settled - review.opened, 'more use')}.")
    elif review.opened > review.settled:
        sentences.append(f"That leaves {count(review.opened - review.settled, 'more use')} open.")
    if review.reversed:
        uses = count(review.reversed, "use")
        sentences.append(
            f"Leeway had accepted {uses} that it would not accept now; see your inbox."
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
    uses = count(total, "use")
    if event.kind == "withdrawn":
        return f"Withdrew {count(total, 'accept')}, because {event.title}"
    if event.kind == "now_accepted":
        return f"Now accepts {uses} that it did not before, because {event.title}"
    if event.kind == "removed":
        return f"You removed {event.title}"
    if event.kind == "recommended":
        return f"Recommended a level of detail for {count(total, 'request')}"
    tally = [f"{number:,} {OUTCOMES[verdict]}" for verdict, number in event.tally.items() if number]
    source = f" from {event.title}" if event.title not in ("", "request") else ""
    return f"Decided {uses}{source}: {listing(tally)}"
