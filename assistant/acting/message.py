"""The message that a person would send to a service about the uses that they refuse.

It is plain text to copy. Leeway sends nothing.
"""

import re
from collections.abc import Sequence

from ...common.errors import LeewayError
from ...policies import Vocabulary
from ...policies.remedies import Remedy, remedy
from ...policies.wording import data_words
from ..decision import Decision
from ..decision import counter_offers as search_counter_offers
from ..wording import offer_words

REQUESTS: dict[Remedy, str] = {
    "refuse": (
        "I do not consent to these uses of my data, and I withdraw any consent that I have given "
        "(GDPR, Article 7(3)):"
    ),
    "object": (
        "I object to these uses of my data, for which you claim a legitimate interest "
        "(GDPR, Article 21):"
    ),
    "opt_out": (
        "I opt out of the sale of my data, under the law that applies to me (such as California "
        "Civil Code, section 1798.120):"
    ),
    "refuse_or_object": (
        "I withdraw any consent that I have given to these uses of my data. Where you rely on a "
        "legitimate interest instead, I object (GDPR, Articles 7(3) and 21):"
    ),
}
CLOSING = (
    "Please stop these uses, and confirm that you have done so.\n\n"
    "[Your name, and the account or identifier by which they know you]"
)
# Leeway speaks to the person about the service. Here the person speaks to the service.
TURNED = {
    "you are": "I am",
    "you use": "I use",
    "you": "me",
    "your": "my",
    "its": "your",
    "it does": "you do",
}
TURNED_WORDS = re.compile(rf"\b({'|'.join(TURNED)})\b")


def draft_message(
    decisions: Sequence[Decision], vocabulary: Vocabulary, counter_offers: bool = True
) -> str | None:
    """The message for one service's decisions, or None if no rejected use can be refused."""
    if len({decision.policy.service_key for decision in decisions}) > 1:
        raise LeewayError("a message goes to one service; give the decisions of only one")
    refused = [
        one for one in decisions if one.verdict == "reject" and remedy(one.policy) in REQUESTS
    ]
    if not refused:
        return None
    if counter_offers:
        search_counter_offers(refused)  # all at once is much faster than one by one
    same_data = len({decision.policy.data for decision in decisions}) == 1
    paragraphs = [
        "Subject: My privacy choices",
        f"To {refused[0].policy.service or 'the service'},",
    ]
    for action, request in REQUESTS.items():
        uses = [one for one in refused if remedy(one.policy) == action]
        lines = (_line(one, vocabulary, not same_data, counter_offers) for one in uses)
        if uses:
            paragraphs.append("\n".join([request, *dict.fromkeys(lines)]))
    if same_data and refused[0].policy.data:
        paragraphs.append(
            f"This concerns {_turned(data_words(refused[0].policy.data, vocabulary))}."
        )
    return "\n\n".join([*paragraphs, CLOSING]) + "\n"


def _line(decision: Decision, vocabulary: Vocabulary, with_data: bool, with_offer: bool) -> str:
    policy = decision.policy
    use = vocabulary.label(policy.purpose)
    if with_data and policy.data:
        use += f", with {data_words(policy.data, vocabulary)}"
    use = _turned(use)
    line = f"- {use[:1].upper()}{use[1:]}."
    if with_offer and (offer := decision.counter_offer):
        line += f" I would agree if you would {_turned(offer_words(policy, offer, vocabulary))}."
    return line


def _turned(words: str) -> str:
    return TURNED_WORDS.sub(lambda match: TURNED[match[0]], words)
