"""A prose policy's verdict for one person, with the few sentences that go against their rules."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..common.errors import NotFoundError
from ..common.words import count
from ..policies.declaration import Declaration
from ..policies.details import Quote
from ..policies.prose.changes import TextChanges
from ..policies.prose.choices import Choice
from ..policies.prose.corrections import sentence_id
from ..policies.prose.personal import as_corrected, corrections_of, is_confirmed, text_changes
from ..policies.prose.policy_text import PolicyText, interpretation_id
from ..policies.prose.sentences import Sentence, announces_list
from ..policies.prose.statement import Statement
from .assistant import Assistant
from .decision import Decision, Verdict, overall
from .findings import Finding, findings

NOTHING_FOUND = "Nothing that I found goes against your rules."
CHOICES_SHOWN = 3  # of each kind


class AnnotatedSentence(NamedTuple):
    """One sentence of a policy, and what it is taken to say."""

    id: str
    sentence: Sentence
    statements: Sequence[Statement]
    is_corrected: bool


@dataclass(frozen=True)
class PolicyReport:
    """Making one stores nothing. `previous` is the version that the policy is compared with."""

    assistant: Assistant
    declaration: Declaration
    previous: Declaration | None = None

    @property
    def service(self) -> str:
        return self.declaration.policies[0].service

    @property
    def service_key(self) -> str:
        return self.declaration.policies[0].service_key

    @property
    def site(self) -> str | None:
        return self.declaration.policies[0].service_id

    @property
    def confirmed(self) -> bool:
        return is_confirmed(self.declaration)

    @property
    def reading(self) -> str:
        """The id of what Leeway takes the text to say. A confirmation holds only for this id."""
        return interpretation_id(self.declaration)

    @cached_property
    def text(self) -> PolicyText:
        return as_corrected(self.declaration)

    @cached_property
    def decisions(self) -> list[Decision]:
        return self.assistant.decide_many(self.declaration.policies)

    @property
    def verdict(self) -> Verdict:
        return overall(decision.verdict for decision in self.decisions)

    @property
    def caveat(self) -> str:
        """What to add to the summary of a policy that would stay open even if it were confirmed."""
        uses = sum(one.verdict == "ask" and one.rule != "unconfirmed" for one in self.decisions)
        if self.verdict != "ask" or not uses:
            return ""
        return (
            f"That does not make it fine: it makes {count(uses, 'use')} of your data that your "
            "rules and answers do not settle."
        )

    @property
    def summary(self) -> str:
        if self.verdict == "reject":
            verb = "goes" if len(self.findings) == 1 else "go"
            return f"{count(len(self.findings), 'thing')} in it {verb} against your choices."
        if self.verdict == "accept":
            return "You confirmed this reading, and all of it stays within your rules and answers."
        return NOTHING_FOUND

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self.text, self.decisions, self.assistant)

    @cached_property
    def changes(self) -> TextChanges:
        if self.previous is None:
            return TextChanges()
        return text_changes(self.previous, self.declaration)

    @cached_property
    def sentences(self) -> list[AnnotatedSentence]:
        corrections, statements = corrections_of(self.declaration), defaultdict(list)
        for statement in self.text.statements:
            statements[statement.start].append(statement)
        ids = map(sentence_id, self.text.sentences)
        return [
            AnnotatedSentence(key, one, statements[one.start], key in corrections)
            for key, one in zip(ids, self.text.sentences, strict=True)
        ]

    def sentence(self, key: str) -> AnnotatedSentence:
        for found in self.sentences:
            if found.id == key:
                return found
        raise NotFoundError("this version of the policy has no such sentence")

    def sentence_at(self, start: int) -> str:
        """The id of the sentence that a quote is."""
        return self._sentence_around(start).id

    def lead_in(self, quote: Quote) -> str:
        """The words that a quoted list item goes on from, such as "We share your data with:"."""
        sentence = self._sentence_around(quote.start).sentence
        lead_in = sentence.lead_in if sentence.kind == "item" else None
        return lead_in.text if lead_in and announces_list(lead_in) else ""

    def choices(self, kind: str) -> list[Choice]:
        """The best ways to opt out (`"opt_out"`) or to have data deleted (`"delete"`)."""
        return [choice for choice in self.text.choices if choice.kind == kind][:CHOICES_SHOWN]

    def words_of(self, choice: Choice) -> str:
        return self.text.text[choice.start : choice.end]

    def to_dict(self) -> dict[str, Any]:
        choices = self.choices("opt_out") + self.choices("delete")
        return {
            "service": self.service,
            "service_id": self.service_key,
            "verdict": self.verdict,
            "summary": self.summary,
            "caveat": self.caveat,
            "confirmed": self.confirmed,
            "reading": self.reading,
            "findings": [self._plain_finding(finding) for finding in self.findings],
            "choices": [self._plain_choice(choice) for choice in choices],
            "changed": self.changes.changed,
            "worse": [
                {"kind": kind, "summary": summary, "quote": quote.text}
                for kind, summary, quote in self.changes.worse
            ],
        }

    def _sentence_around(self, place: int) -> AnnotatedSentence:
        after = bisect_right(self.sentences, place, key=lambda one: one.sentence.start)
        return self.sentences[max(after - 1, 0)]

    def _plain_finding(self, finding: Finding) -> dict[str, Any]:
        return {
            "title": finding.title,
            "quotes": [quote.text for quote in finding.quotes],
            "lead_ins": [self.lead_in(quote) for quote in finding.quotes],
            "doubts": list(finding.doubts),
            "more_sentences": len(finding.also),
            "opt_out": self._plain_choice(finding.opt_out) if finding.opt_out else None,
        }

    def _plain_choice(self, choice: Choice) -> dict[str, Any]:
        return {"kind": choice.kind, "quote": self.words_of(choice), "links": list(choice.links)}
