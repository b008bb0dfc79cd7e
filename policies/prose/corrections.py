"""A person's corrections to the reading of single sentences. They hold in later versions too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ...common.errors import LeewayError
from ..policy import as_amount, as_flag, as_terms, days_from_plain, days_to_plain
from ..vocabulary import Vocabulary
from .policy_text import PolicyText, bare_words, digest
from .sentences import Sentence
from .statement import Statement


@dataclass(frozen=True, slots=True)
class Correction:
    """What a sentence really says. With nothing filled in, it says nothing about data."""

    purposes: frozenset[str] = frozenset()
    data: frozenset[str] = frozenset()
    third_party: bool | None = None
    retention_days: float | None = None
    denied: bool = False

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "purposes", as_terms(self.purposes))
        put(self, "data", as_terms(self.data))
        put(self, "third_party", as_flag("third_party", self.third_party))
        put(self, "denied", bool(as_flag("denied", self.denied)))
        if self.retention_days is not None:
            put(self, "retention_days", as_amount("retention_days", self.retention_days))
        vocabulary = Vocabulary.built_in()
        vocabulary.require(None, self.data)
        for purpose in self.purposes:
            vocabulary.require(purpose, ())
        if "data_sale" in self.purposes and self.third_party is False:
            raise LeewayError("a sale passes the data to other companies")

    @classmethod
    def of(cls, statements: Sequence[Statement]) -> Self:
        """A sentence's present reading. If it both admits and denies, what it admits."""
        if not statements:
            return cls()
        one = min(statements, key=lambda statement: statement.denied)
        return cls(one.purposes, one.data, one.third_party, one.retention_days, one.denied)

    def statements(self, sentence: Sentence) -> list[Statement]:
        if replace(self, denied=False) == Correction():
            return []
        third_party = True if "data_sale" in self.purposes else self.third_party
        says = self.purposes, self.data, third_party, self.retention_days, self.denied
        return [Statement(sentence.start, sentence.end, *says)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "purposes": sorted(self.purposes),
            "data": sorted(self.data),
            "third_party": self.third_party,
            "retention_days": days_to_plain(self.retention_days),
            "denied": self.denied,
        }

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        return cls(**{**plain, "retention_days": days_from_plain(plain.get("retention_days"))})


def sentence_id(sentence: Sentence) -> str:
    """The same wherever the sentence moves to, and however it is laid out.

    A list item or a table row is known with what leads into it: "your location" is another
    sentence under "We collect" than under "We never collect".
    """
    words = [sentence.text]
    if sentence.kind in ("item", "row"):
        words += _lead_ins(sentence) or [sentence.heading]
    return digest("\n".join(map(bare_words, words)))


def _lead_ins(sentence: Sentence) -> list[str]:
    texts = []
    while sentence.lead_in is not None:
        sentence = sentence.lead_in
        texts.append(sentence.text)
    return texts


def corrected(policy: PolicyText, corrections: Mapping[str, Correction]) -> PolicyText:
    """The policy as the person reads it. `corrections` has each under its sentence's id."""
    if not corrections:
        return policy
    replaced: dict[int, Iterable[Statement]] = {}
    for sentence in policy.sentences:
        if correction := corrections.get(sentence_id(sentence)):
            replaced[sentence.start] = correction.statements(sentence)
    statements = [one for one in policy.statements if one.start not in replaced]
    statements += [one for own in replaced.values() for one in own]
    return replace(policy, statements=tuple(sorted(statements, key=lambda one: one.start)))
