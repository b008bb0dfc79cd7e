"""The policy of a site that a person is looking at. Nothing is stored unless they keep it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from ..common.errors import LeewayError, NotFoundError
from ..common.keys import digest
from ..common.words import count, listing, sentence
from ..policies import Policy
from ..policies.declaration import Declaration
from ..policies.formats import app_store, play_store
from ..policies.policy import pack
from ..policies.prose.joining import ASSUMED_LINK
from ..policies.prose.naming import site_domain
from ..policies.reading import read_content
from ..policies.wording import data_words, recipient_words, retention_words
from .decision import Decision, Verdict, overall
from .policy_report import PolicyReport
from .prose_policies import ProsePolicies
from .storage.store import StoredAssistant
from .wording import change_words

STORES = {app_store.KIND: "apps.apple.com", play_store.KIND: "play.google.com"}
POINTS_SHOWN = 3


class Point(NamedTuple):
    """One thing to tell the person about a policy."""

    title: str
    quotes: Sequence[str] = ()
    notes: Sequence[str] = ()


def service_id(host: str) -> str:
    return site_domain(host) or host


def kept_verdict(me: StoredAssistant, host: str) -> Verdict | None:
    """The verdict on what is kept of a site, if anything is."""
    sources = me.sources.of_service(service_id(host))
    verdicts = [held.verdict for source in sources for held in source.held()]
    return overall(verdicts) if verdicts else None


def read_site(host: str, content: bytes) -> Declaration:
    """A site speaks only for itself, and an app store only for its apps.

    So a page cannot take another service's place, or skip confirming by posing as another format.
    """
    declaration = read_content(content, host, address=host)
    if STORES.get(declaration.kind) == host:
        return declaration
    if not declaration.is_prose:
        raise LeewayError(
            f"{host}: this is no privacy policy in prose, but reads as: {declaration.format}"
        )
    policies = [replace(policy, service_id=service_id(host)) for policy in declaration.policies]
    return replace(declaration, policies=policies, unnamed=False)


@dataclass(frozen=True)
class SiteCheck:
    """A policy in prose, or an app's store page, as it stands for one person."""

    me: StoredAssistant
    host: str
    declaration: Declaration

    @classmethod
    def read(cls, me: StoredAssistant, host: str, content: bytes) -> Self:
        return cls(me, host, read_site(host, content))

    @cached_property
    def report(self) -> PolicyReport | None:
        """None for a store page."""
        is_prose = self.declaration.is_prose
        return ProsePolicies(self.me).preview(self.declaration) if is_prose else None

    @cached_property
    def kept(self) -> Declaration | None:
        """The version that the person has kept."""
        sources = self.me.sources.with_keys(self.declaration.by_source())
        return next((source.declaration for source in sources.values()), None)

    @cached_property
    def decisions(self) -> list[Decision]:
        if self.report:
            return self.report.decisions
        return self.me.assistant.decide_many(self.declaration.policies)

    @property
    def changed(self) -> bool:
        if self.report:
            return self.report.changes.changed
        return self.kept is not None and set(self.kept.policies) != set(self.declaration.policies)

    def keep(self) -> Self:
        self.me.check(self.declaration, self.host)
        return replace(self)

    def answer(self, question: str, answer: str) -> Self:
        """An answer names its service, so it keeps the service too."""
        for decision in self.decisions:
            if question_id(decision.policy) == question:
                with self.me.db.transaction():
                    self.keep()
                    self.me.overrule_policy(decision.policy, answer)
                return replace(self)
        raise NotFoundError("the policy has changed since that question was shown; check it again")

    def to_dict(self) -> dict[str, Any]:
        verdict = self.me.assistant.verdict_on(self.declaration, self.decisions)
        findings, worse = list(self._findings()), list(self._worse())
        return {
            "verdict": verdict,
            "summary": self._summary(),
            "findings": [point._asdict() for point in findings[:POINTS_SHOWN]],
            "worse": [point._asdict() for point in worse[:POINTS_SHOWN]],
            "more": len(findings[POINTS_SHOWN:] + worse[POINTS_SHOWN:]),
            "question": self._question() if verdict == "ask" else None,
            "marks": self._marks(),
            "kept": self.kept is not None,
            "changed": self.changed,
            "has_page": self.report is not None or (self.kept is not None and not self.changed),
        }

    def _summary(self) -> str:
        if self.report:
            return f"{self.report.summary} {self.report.caveat}".strip()
        if self.declaration.collects_nothing:
            return f"{self.declaration.service or 'This app'} declares that it collects no data."
        verdicts = [decision.verdict for decision in self.decisions]
        return (
            f"{self.declaration.policies[0].service} declares {count(len(verdicts), 'use')} of "
            f"your data: {verdicts.count('accept')} fine, {verdicts.count('reject')} against "
            f"your choices and {verdicts.count('ask')} open."
        )

    def _findings(self) -> Iterator[Point]:
        if self.report:
            for finding in self.report.findings:
                yield Point(finding.title, [quote.text for quote in finding.quotes], finding.doubts)
            return
        for decision in sorted(self.decisions, key=lambda one: one.rule != "hard_limit"):
            if decision.verdict == "reject":
                reasons = [f"{sentence(reason)}." for reason in decision.reasons]
                yield Point(self._use_words(decision.policy), notes=reasons)

    def _worse(self) -> Iterator[Point]:
        if self.report:
            for worsening in self.report.changes.worse:
                yield Point(sentence(worsening.summary), [worsening.quote.text])
        elif self.kept:
            vocabulary = self.me.assistant.vocabulary
            for change in self.declaration.changes_since(self.kept, vocabulary):
                if change.kind in ("new", "worse"):
                    words = f"It {listing(change_words(change, vocabulary))}."
                    yield Point(self._use_words(change.policy), notes=[words])

    def _question(self) -> dict[str, Any] | None:
        """The open use whose answer teaches most, of those that one sentence states if any does."""
        unsure = [one.policy for one in self.decisions if one.rule == "unsure"]
        policies = [policy for policy in unsure if not policy.details.assumed] or unsure
        if not policies:
            return None
        policy = policies[self.me.assistant.rank(policies)[0]]
        notes = [
            f"It keeps the data {retention_words(policy.retention_days)}, "
            f"and {recipient_words(policy.third_party)}."
        ]
        if policy.details.assumed:
            notes.append(ASSUMED_LINK)
        quotes = [quote.text for quote in policy.details.quotes[:1]]
        return {
            "id": question_id(policy),
            **Point(self._use_words(policy), quotes, notes)._asdict(),
        }

    def _marks(self) -> list[str]:
        """The sentences that go against the person's choices, or were added for the worse."""
        if not self.report:
            return []
        quotes = [quote for one in self.report.findings for quote in (*one.quotes, *one.also)]
        quotes += [one.quote for one in self.report.changes.worse if one.kind == "added"]
        return list(dict.fromkeys(quote.text for quote in quotes))

    def _use_words(self, policy: Policy) -> str:
        vocabulary = self.me.assistant.vocabulary
        data = data_words(policy.data, vocabulary)
        return f"Uses {data} for {vocabulary.label(policy.purpose)}"


def question_id(policy: Policy) -> str:
    return digest(pack(policy.anonymous()))[:16]
