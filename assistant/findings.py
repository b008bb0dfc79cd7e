"""The few things in a prose policy that go against a person's rules or answers."""

from collections.abc import Sequence
from typing import NamedTuple

from ..common.words import sentence
from ..policies import HardLimit, Policy, Vocabulary, breaks
from ..policies.details import Quote
from ..policies.prose.choices import Choice, opt_out_for
from ..policies.prose.evidence import doubts, quotes_against, states_outright
from ..policies.prose.joining import ASSUMED_LINK
from ..policies.prose.policy_text import PolicyText
from ..policies.prose.quoting import best_for, quote_of
from ..policies.wording import limit_words
from .assistant import Assistant
from .decision import Decision

UNSURE = "Leeway is not sure that it reads this correctly."
SURE = 0.7  # the reader's confidence
MAX_FROM_ANSWERS = 4


class Finding(NamedTuple):
    title: str
    quotes: Sequence[Quote]  # that show it together
    doubts: Sequence[str] = ()  # sentences on what Leeway had to assume
    also: Sequence[Quote] = ()  # other sentences, each of which says the same
    opt_out: Choice | None = None


def findings(
    text: PolicyText, decisions: Sequence[Decision], assistant: Assistant
) -> list[Finding]:
    """The broken limits, the surest first, and then what the person's answers refuse."""
    vocabulary, found = assistant.vocabulary, []
    for limit in assistant.limits:
        breaking = [one.policy for one in decisions if breaks(one.policy, limit, vocabulary)]
        if breaking:
            found.append(_broken_limit(text, limit, breaking, vocabulary))
    found.sort(key=lambda finding: len(finding.doubts))
    refused = [one for one in decisions if one.verdict == "reject" and one.rule != "hard_limit"]
    refused.sort(key=lambda decision: decision.probabilities["yes"])
    stated: dict[str, Decision] = {}  # the worst for each broad purpose
    for decision in refused:
        if not decision.policy.details.assumed:
            stated.setdefault(vocabulary.purposes.path(decision.policy.purpose)[-1], decision)
    shown = list(stated.values())[:MAX_FROM_ANSWERS]
    if not (found or shown):
        shown = refused[:1]  # Assumed links all name the same data, so one is enough.
    return found + [_refused_use(text, decision, vocabulary) for decision in shown]


def _broken_limit(
    text: PolicyText, limit: HardLimit, breaking: Sequence[Policy], vocabulary: Vocabulary
) -> Finding:
    purposes, data = vocabulary.purposes, vocabulary.data
    outright = [one for one in text.statements if states_outright(one, limit, vocabulary)]
    if outright:
        terms = {*purposes.below(limit.purpose or ""), *data.below(limit.data or "")}
        best = best_for(text.text, outright, terms)
        quotes = [quote_of(text.text, best)]
        also = [quote_of(text.text, one) for one in outright if one is not best]
        assumptions = [UNSURE] if max(one.confidence for one in outright) < SURE else []
    else:
        policy = min(breaking, key=lambda one: len(list(doubts(one, limit, vocabulary))))
        quotes, also = quotes_against(policy, limit, vocabulary), []
        assumptions = list(doubts(policy, limit, vocabulary))
    # The way to opt out of the very use that is quoted comes before one for the limit as a whole.
    quoted = [purposes.path(term) for quote in quotes for term in quote.terms]
    paths = [path for path in quoted if limit.purpose in path]
    paths += [purposes.path(limit.purpose or ""), data.path(limit.data or "")]
    title = sentence(limit_words(limit, vocabulary))
    return Finding(title, quotes, assumptions, also, opt_out_for(text.choices, paths))


def _refused_use(text: PolicyText, decision: Decision, vocabulary: Vocabulary) -> Finding:
    purpose = decision.policy.purpose
    return Finding(
        title=f"{sentence(vocabulary.label(purpose))}: {decision.reasons[0]}",
        quotes=decision.quotes,
        doubts=[ASSUMED_LINK] if decision.policy.details.assumed else [],
        opt_out=opt_out_for(text.choices, [vocabulary.purposes.path(purpose)]),
    )
