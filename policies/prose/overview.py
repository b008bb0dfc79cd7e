"""What a prose policy says on each broad topic, with the clearest sentence for it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from ...common.words import listing
from ..details import RETENTION, THIRD_PARTY, Quote
from ..vocabulary import Vocabulary
from ..wording import data_words, duration, retention_words
from .joining import is_about_collecting
from .policy_text import PolicyText
from .quoting import best_for, clearest_first, quote_of
from .statement import Statement

Group = Literal["purposes", "data", "handling"]


class Topic(NamedTuple):
    """A topic that a policy does not mention has none. That is never the same as a denial."""

    group: Group
    term: str  # a top term of the vocabulary, THIRD_PARTY or RETENTION
    label: str
    denied: bool  # Every sentence on the topic denies it.
    detail: str  # the finer terms that the policy names, or its times
    quote: Quote


def overview(policy: PolicyText) -> list[Topic]:
    vocabulary = Vocabulary.built_in()
    statements = clearest_first(policy.text, policy.statements)
    return [
        *_branches("purposes", policy.text, statements, vocabulary),
        *_branches("data", policy.text, statements, vocabulary),
        *_sharing(policy.text, statements),
        *_retention(policy.text, statements),
    ]


def side_by_side(policies: Sequence[PolicyText]) -> dict[Group, dict[str, list[Topic | None]]]:
    """For each group and each label in it, what each policy says."""
    groups: dict[Group, dict[str, list[Topic | None]]] = {group: {} for group in get_args(Group)}
    for side, policy in enumerate(policies):
        for topic in overview(policy):
            groups[topic.group].setdefault(topic.label, [None] * len(policies))[side] = topic
    return groups


def statement_words(statement: Statement) -> str:
    """What Leeway takes a sentence to say: `uses your location for advertising`."""
    vocabulary = Vocabulary.built_in()
    data = data_words(statement.data, vocabulary) if statement.data else "data"
    parts = []
    if statement.purposes:
        parts.append(
            f"uses {data} for {listing(sorted(map(vocabulary.label, statement.purposes)))}"
        )
    if statement.third_party is not None:
        recipients = "other companies" if statement.third_party else "no one"
        parts.append(f"passes {'it' if parts else data} to {recipients}")
    if statement.retention_days is not None:
        parts.append(f"keeps {'it' if parts else data} {retention_words(statement.retention_days)}")
    words = listing(parts) or f"collects {data}"
    return f"never {words}" if statement.denied else words


def _branches(
    group: Group, text: str, statements: Sequence[Statement], vocabulary: Vocabulary
) -> Iterator[Topic]:
    tree = getattr(vocabulary, group)
    for top in tree.children():
        below = frozenset(tree.below(top))
        naming = [one for one in statements if below & getattr(one, group)]
        practices = [one for one in naming if not one.denied]
        # "We never sell your location" denies neither all selling nor all use of location.
        denials = [one for one in naming if top in getattr(one, group) and _is_outright(one, group)]
        if not (practices or denials):
            continue
        finer = {term for one in practices for term in below & getattr(one, group)} - {top}
        detail = ", ".join(sorted(map(vocabulary.label, finer), key=str.casefold))
        quote = quote_of(text, best_for(text, practices or denials, below))
        yield Topic(group, top, vocabulary.label(top), not practices, detail, quote)


def _is_outright(denial: Statement, group: Group) -> bool:
    return not denial.data if group == "purposes" else is_about_collecting(denial)


def _sharing(text: str, statements: Sequence[Statement]) -> Iterator[Topic]:
    sharing = [one for one in statements if one.third_party and not one.denied]
    denials = [one for one in statements if one.third_party and not (one.purposes or one.data)]
    if found := sharing or denials:
        label = "passes data to other companies"
        yield Topic(
            "handling",
            THIRD_PARTY,
            label,
            not sharing,
            "",
            quote_of(text, best_for(text, found, {THIRD_PARTY})),
        )


def _retention(text: str, statements: Sequence[Statement]) -> Iterator[Topic]:
    timed = [one for one in statements if one.retention_days is not None and not one.denied]
    if timed:
        longest = max(timed, key=lambda one: one.retention_days or 0)
        detail = f"the longest that it names: {duration(longest.retention_days or 0)}"
        label = "says how long it keeps some data"
        yield Topic("handling", RETENTION, label, False, detail, quote_of(text, longest))
