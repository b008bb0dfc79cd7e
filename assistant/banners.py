"""Which of a consent banner's switches a person allows."""

from collections.abc import Sequence
from typing import NamedTuple

from ..common.words import sentence
from ..policies import Policy
from ..policies.banners import Category, banner_policy, category_policies
from .assistant import Assistant
from .decision import Decision
from .storage.store import StoredAssistant

# Every category stores cookies. That needs no accept of its own, but a limit on it holds.
COOKIES = banner_policy("device_storage")
UNKNOWN = "Leeway cannot tell what it is for."
OPEN = "Leeway is unsure, so it is off."
IN_INBOX = f"{OPEN} Answer it in your inbox, once for all sites."
NO_COOKIES = "One of your Never rules forbids cookies like these."


class Switch(NamedTuple):
    accept: bool
    reason: str
    questions: Sequence[Policy] = ()  # what the person would have to say yes to


def decide_banner(assistant: Assistant, categories: Sequence[Category]) -> list[Switch]:
    """A switch is on only if every purpose of its category is accepted."""
    asked = [category_policies(category) for category in categories]
    distinct = list({COOKIES}.union(*asked))
    decided = dict(zip(distinct, assistant.decide_many(distinct), strict=True))
    return [_switch([decided[one] for one in policies], decided[COOKIES]) for policies in asked]


def answer_banner(me: StoredAssistant, categories: Sequence[Category]) -> list[Switch]:
    """Decide a banner, and put its open purposes in the inbox. Nothing tells which site it was."""
    switches = decide_banner(me.assistant, categories)
    questions = {policy for switch in switches for policy in switch.questions}
    if questions:
        me.decide_many(sorted(questions, key=lambda policy: policy.purpose))
    return [one._replace(reason=IN_INBOX) if one.questions else one for one in switches]


def refuses_sale(assistant: Assistant) -> bool:
    """Whether the browser should send Global Privacy Control."""
    return assistant.decide(banner_policy("data_sale")).verdict == "reject"


def _switch(decisions: Sequence[Decision], cookies: Decision) -> Switch:
    if not decisions:
        return Switch(False, UNKNOWN)
    for decision in decisions:
        if decision.verdict == "reject":
            return Switch(False, _reason(decision))
    if cookies.rule == "hard_limit":
        return Switch(False, NO_COOKIES)
    questions = [decision.policy for decision in decisions if decision.verdict == "ask"]
    if questions:
        return Switch(False, OPEN, questions)
    return Switch(True, _reason(decisions[0]))


def _reason(decision: Decision) -> str:
    return f"{sentence(decision.reasons[0]).removesuffix('.')}."
