"""What one sentence of a policy says."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Statement:
    """The sentence, list item or table row `text[start:end]`, in the vocabulary's terms.

    None means "not stated", and a retention of `math.inf` means "for ever". A sentence that
    denies one thing and admits another gives two statements with the same place.
    """

    start: int
    end: int
    purposes: frozenset[str] = frozenset()
    data: frozenset[str] = frozenset()
    third_party: bool | None = None
    retention_days: float | None = None
    denied: bool = False
    confidence: float = 1.0  # from 0 to 1: roughly, the share of its labels that are right
