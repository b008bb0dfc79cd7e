"""A request in everyday words, with only what matters marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..assistant.assistant import Assistant
from ..assistant.decision import Decision
from ..assistant.explaining.obstacles import Obstacles, forbidden_parts, parts_to_change
from ..policies import Policy, Preference, Vocabulary, excess
from ..policies.matching import Excess, is_for, nearest
from ..policies.wording import LEVEL_WORDS, duration, money, preference_words

RECIPIENTS = {True: "Other companies", False: "No one else", None: "Not stated"}
Marked = tuple[str, bool]  # words, and whether they are marked


@dataclass(frozen=True)
class Card:
    service: str
    lines: dict[str, list[Marked]]
    meaning: str = ""  # ends the sentence "What is marked…"
    preference: str | None = None  # that the request is compared with

    @property
    def has_marks(self) -> bool:
        return any(marked for parts in self.lines.values() for _, marked in parts)


def card(policy: Policy, preferences: Sequence[Preference], vocabulary: Vocabulary) -> Card:
    """Marks all that goes beyond the nearest preference, as a study needs."""
    preference = nearest(policy, preferences, vocabulary)
    if preference is None:
        return Card(_name(policy), _lines(policy, Obstacles(), vocabulary))
    lines = _lines(policy, excess(policy, preference, vocabulary), vocabulary)
    if policy.data is None:
        lines["Wants your"] = [("Data that it does not list", True)]
    words = preference_words(preference, vocabulary)
    return Card(_name(policy), lines, "goes beyond your preference", words)


def question_card(policy: Policy, assistant: Assistant) -> Card:
    """Marks what goes beyond a preference for the request's own purpose, if there is one."""
    vocabulary = assistant.vocabulary
    related = [
        preference
        for preference in assistant.preferences
        if is_for(preference, policy)
        and vocabulary.purposes.covers(preference.purpose, policy.purpose)
    ]
    return card(policy, related, vocabulary)


def verdict_card(decision: Decision, assistant: Assistant, offer: Policy | None = None) -> Card:
    """Marks what breaks a hard limit, or else what the counter-offer would change."""
    policy, vocabulary = decision.policy, assistant.vocabulary
    marks, meaning = Obstacles(), "keeps Leeway from accepting"
    if decision.rule == "hard_limit":
        marks, meaning = forbidden_parts(policy, assistant.limits, vocabulary), "breaks your rule"
    elif offer:
        marks = parts_to_change(policy, offer)
    return Card(_name(policy), _lines(policy, marks, vocabulary), meaning)


def _name(policy: Policy) -> str:
    return policy.service or "A service"


def _lines(
    policy: Policy, marks: Obstacles | Excess, vocabulary: Vocabulary
) -> dict[str, list[Marked]]:
    data = [(vocabulary.label(term), term in marks.data) for term in policy.data or ()]
    marked_first = sorted(data, key=lambda part: (not part[1], part[0].casefold()))
    days = policy.retention_days
    lines = {
        "Wants your": marked_first or [("Data that it does not list", False)],
        "For": [(vocabulary.label(policy.purpose), marks.purpose)],
        "Keeps it": [("Not stated" if days is None else duration(days), marks.retention)],
        "Shares it with": [(RECIPIENTS[policy.third_party], marks.third_party)],
    }
    if vocabulary.has_readings(policy):
        detail = f"{LEVEL_WORDS[policy.level]} (level {policy.level})"
        lines["In this detail"] = [(detail, marks.level)]
    if policy.reward:
        lines["Pays you"] = [(f"{money(policy.reward)} a day", False)]
    if policy.context:
        facts = [f"{name}: {value}".replace("_", " ") for name, value in policy.context.items()]
        lines["Also says"] = [(fact, False) for fact in facts]
    return lines
