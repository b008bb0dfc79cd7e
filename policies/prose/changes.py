"""What changed between two versions of a prose policy, in the policy's own words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...common.words import listing
from ..details import Quote
from ..policy import Policy
from ..vocabulary import Vocabulary
from ..wording import data_words, retention_words
from .corrections import sentence_id
from .joining import join_statements
from .policy_text import PolicyText, bare_words
from .quoting import clearest_first, quote_of
from .sentences import Sentence
from .statement import Statement


class Worsening(NamedTuple):
    """A sentence that was added and asks for more, or a promise that was removed."""

    kind: Literal["added", "removed"]
    summary: str
    quote: Quote  # It points into the old text if the sentence was removed.


@dataclass(frozen=True, slots=True)
class TextChanges:
    changed: bool = False  # False if only the layout differs
    worse: tuple[Worsening, ...] = ()
    added: tuple[str, ...] = ()  # every new or reworded sentence, whatever it says
    removed: tuple[str, ...] = ()


def compare_versions(old: PolicyText, new: PolicyText) -> TextChanges:
    if old.version == new.version:
        return TextChanges()
    added, removed = _only_in(new, old), _only_in(old, new)
    comparison = _Comparison(old, new)
    found = [*comparison.new_practices(added), *comparison.lost_promises(removed)]
    worse = {(one.summary, one.quote.text): one for one in found}  # A policy may repeat itself.
    return TextChanges(
        changed=True,
        worse=tuple(worse.values()),
        added=_texts(added, old),
        removed=_texts(removed, new),
    )


def _only_in(policy: PolicyText, other: PolicyText) -> list[Sentence]:
    """The sentences that are new, or that say something else where they now stand."""
    known = {(sentence_id(one), bare_words(one.heading)) for one in other.sentences}
    return [
        one for one in policy.sentences if (sentence_id(one), bare_words(one.heading)) not in known
    ]


def _texts(sentences: Iterable[Sentence], other: PolicyText) -> tuple[str, ...]:
    """The words of those sentences that the other version has nowhere."""
    known = {bare_words(sentence.text) for sentence in other.sentences}
    return tuple(dict.fromkeys(one.text for one in sentences if bare_words(one.text) not in known))


def _statements_in(policy: PolicyText, sentences: Iterable[Sentence]) -> list[Statement]:
    starts = {sentence.start for sentence in sentences}
    return clearest_first(policy.text, (one for one in policy.statements if one.start in starts))


class _Comparison:
    def __init__(self, old: PolicyText, new: PolicyText) -> None:
        self.old, self.new = old, new
        self.vocabulary = Vocabulary.built_in()
        self.old_policies = join_statements(old.text, old.statements)
        self.old_purposes = {policy.purpose for policy in self.old_policies}
        self.old_data = {term for policy in self.old_policies for term in policy.data or ()}

    def new_practices(self, added: Iterable[Sentence]) -> Iterator[Worsening]:
        told: set[str] = set()
        for statement in _statements_in(self.new, added):
            if not statement.denied and not told.issuperset(news := self._news(statement)):
                told.update(news)
                summary = f"It now {listing(news)}."
                yield Worsening("added", summary, quote_of(self.new.text, statement))

    def lost_promises(self, removed: Iterable[Sentence]) -> Iterator[Worsening]:
        denials = [one for one in self.new.statements if one.denied]
        for statement in _statements_in(self.old, removed):
            if statement.denied and not _is_repeated(statement, denials):
                yield Worsening(
                    "removed", "It dropped a promise.", quote_of(self.old.text, statement)
                )
            elif _is_timed(statement) and not self._times(self.new, statement):
                summary = "It no longer says how long it keeps this."
                yield Worsening("removed", summary, quote_of(self.old.text, statement))

    def _news(self, statement: Statement) -> list[str]:
        """What a statement asks for beyond the whole of the old version."""
        news = []
        if data := statement.data - self.old_data:
            news.append(f"takes {data_words(data, self.vocabulary)}")
        if purposes := statement.purposes - self.old_purposes:
            news.append(f"uses data for {self._purpose_words(purposes)}")
        known_data = statement.data & self.old_data
        for purpose in sorted(statement.purposes & self.old_purposes):
            same_purpose = [policy for policy in self.old_policies if policy.purpose == purpose]
            if data := self._beyond(known_data, same_purpose):
                words = data_words(data, self.vocabulary)
                news.append(f"uses {words} for {self.vocabulary.label(purpose)}")
        if statement.third_party and (shared := self._newly_shared(statement)):
            news.append(f"passes {shared} to other companies")
        if _is_timed(statement):
            days, times = statement.retention_days or 0, self._times(self.old, statement)
            if days > max(times, default=days) or (days == float("inf") and not times):
                news.append(f"keeps data {retention_words(days)}")
        return news

    def _newly_shared(self, statement: Statement) -> str:
        sharing = [policy for policy in self.old_policies if policy.third_party]
        if data := self._beyond(statement.data, sharing):
            return data_words(data, self.vocabulary)
        purposes = statement.purposes & self.old_purposes - {policy.purpose for policy in sharing}
        if purposes:
            return f"data for {self._purpose_words(purposes)}"
        return "" if sharing else "data"

    def _beyond(self, data: Iterable[str], policies: Sequence[Policy]) -> frozenset[str]:
        held = {term for policy in policies for term in policy.data or ()}
        return frozenset(term for term in data if held.isdisjoint(self.vocabulary.data.path(term)))

    def _times(self, policy: PolicyText, statement: Statement) -> list[float]:
        """The times that a version gives for what a statement is about, or else for any data."""
        timed = [one for one in policy.statements if _is_timed(one)]
        subject = statement.data or statement.purposes
        about_it = [one for one in timed if subject & (one.data | one.purposes)]
        general = [one for one in timed if not (one.data or one.purposes)]
        return [one.retention_days or 0 for one in about_it or general]

    def _purpose_words(self, purposes: Iterable[str]) -> str:
        return listing(sorted(map(self.vocabulary.label, purposes)))


def _is_timed(statement: Statement) -> bool:
    return statement.retention_days is not None and not statement.denied


def _is_repeated(promise: Statement, denials: Iterable[Statement]) -> bool:
    """Whether one of the denials promises as much. One that names no data is about all data."""
    for denial in denials:
        same_data = not denial.data or (promise.data and promise.data <= denial.data)
        if promise.purposes:
            same_use = promise.purposes <= denial.purposes
        else:
            same_use = not denial.purposes and denial.third_party == promise.third_party
        if same_data and same_use:
            return True
    return False
