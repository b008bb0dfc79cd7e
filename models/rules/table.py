"""Which vetoes apply to which policies. Each part of a policy is looked up in its own table."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, Self

import numpy as np

from ...common.caching import cached_while_alive
from ...policies import LEVELS, Tree, Vocabulary
from ..batch import PolicyBatch, factorize
from .vetoes import RETENTIONS, Veto, broadest_terms, candidate_vetoes

LIMITS = np.array(sorted(RETENTIONS), float)
PARTS = ("purposes", "data", "retention", "third_party", "level")
UNKNOWN = -1  # the row for a term that is not in the vocabulary


@dataclass(frozen=True)
class VetoTable:
    """Each array has a row for each value of one part of a policy, and a column for each veto.

    A cell says whether the value meets that part of the veto. A worse value meets every veto that
    a milder one does. The columns may also be packed into bits.
    """

    purpose_rows: dict[str, int]
    data_rows: dict[str, int]
    purposes: np.ndarray
    data: np.ndarray
    retention: np.ndarray  # up to each of LIMITS, then longer, then not stated
    third_party: np.ndarray  # no, yes, not stated
    level: np.ndarray

    def matches(self, batch: PolicyBatch, vocabulary: Vocabulary) -> np.ndarray:
        """A row for each policy, which is set in the columns of the vetoes that apply to it."""
        data_sets, data_codes = factorize([policy.data for policy in batch.policies])
        purposes = [self.purpose_rows.get(policy.purpose, UNKNOWN) for policy in batch.policies]
        has_levels = np.array([vocabulary.levels_count(data) for data in data_sets])
        levels = np.where(has_levels[data_codes], batch.level, LEVELS[-1])

        found = np.array([self._any_of(data) for data in data_sets])[data_codes]
        found &= self.purposes[purposes]
        found &= self.retention[LIMITS.searchsorted(batch.days) + np.isnan(batch.days)]
        found &= self.third_party[np.fmin(batch.third_party, 2).astype(np.intp)]
        found &= self.level[levels.astype(np.intp) - 1]
        return found

    def packed(self, columns: np.ndarray) -> Self:
        """A table of these columns alone, 64 to a word."""
        arrays: dict[str, Any] = {
            part: pack_bits(getattr(self, part).take(columns, axis=1)) for part in PARTS
        }
        return replace(self, **arrays)

    def with_silence_as_worst(self, retention: bool, third_party: bool) -> Self:
        """A table in which a field that is not stated meets all that its worst value does."""
        kept, passed = self.retention.copy(), self.third_party.copy()
        if retention:
            kept[-1] = kept[-2]
        if third_party:
            passed[-1] = passed[-2]
        return replace(self, retention=kept, third_party=passed)

    def with_columns(self, part: str, cells: np.ndarray) -> Self:
        """A packed table with more columns, in which only this part of a policy matters."""
        arrays: dict[str, Any] = {}
        for name in PARTS:
            old = getattr(self, name)
            all_set = ~np.zeros((len(old), cells.shape[1]), np.uint64)
            arrays[name] = np.hstack([old, cells if name == part else all_set])
        return replace(self, **arrays)

    def _any_of(self, data: Set[str] | None) -> np.ndarray:
        """Data that is not stated may be anything."""
        if data is None:
            return np.bitwise_or.reduce(self.data)
        rows = [self.data_rows.get(term, UNKNOWN) for term in data]
        return np.bitwise_or.reduce(self.data.take(rows, axis=0))


def pack_bits(flags: np.ndarray) -> np.ndarray:
    """The last axis as 64-bit words. Its length is a multiple of 64."""
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


@cached_while_alive
def candidate_table(vocabulary: Vocabulary) -> VetoTable:
    """The table of `candidate_vetoes`."""
    vetoes, _ = candidate_vetoes(vocabulary)
    purposes, data = broadest_terms(vocabulary.purposes), broadest_terms(vocabulary.data)
    purpose_overlaps = _overlaps(vocabulary.purposes, purposes)
    data_overlaps = _overlaps(vocabulary.data, data)

    def in_scope(purpose: str | None, exceptions: tuple[str, ...]) -> np.ndarray:
        column = purpose_overlaps[purpose].copy()
        for exception in exceptions:
            below = vocabulary.purposes.below(exception)
            column[[purposes.index(term) for term in below if term in purposes]] = False
        return column

    def too_long(limit: float | None, stated_only: bool) -> list[bool]:
        stated = [limit is None or days > limit for days in (*LIMITS, np.inf)]
        return [*stated, limit is None or not stated_only]

    def passed_on(third_party: bool, stated_only: bool) -> list[bool]:
        return [not third_party, True, not (third_party and stated_only)]

    def too_fine(limit: int | None, _: bool) -> list[bool]:
        return [limit is None or level < limit for level in LEVELS]

    return VetoTable(
        _rows(vocabulary.purposes, purposes),
        _rows(vocabulary.data, data),
        purposes=_columns(vetoes, ("purpose", "except_purposes"), in_scope),
        data=_columns(vetoes, ("data", "stated_only"), lambda term, _: data_overlaps[term]),
        retention=_columns(vetoes, ("longer_than", "stated_only"), too_long),
        third_party=_columns(vetoes, ("third_party", "stated_only"), passed_on),
        level=_columns(vetoes, ("finer_than", "stated_only"), too_fine),
    )


def _columns(
    vetoes: Sequence[Veto], fields: tuple[str, str], column: Callable[..., Any]
) -> np.ndarray:
    """A column for each veto. `column` is called once for each distinct pair of these fields."""
    distinct, codes = factorize(map(attrgetter(*fields), vetoes))
    return np.array([column(*values) for values in distinct]).T.take(codes, axis=1)


def _overlaps(tree: Tree, terms: list[str]) -> dict[str | None, np.ndarray]:
    """Which terms each one overlaps. The last row is an unknown term, and None is any term."""
    rows = {term: row for row, term in enumerate(terms)}
    overlaps: dict[str | None, np.ndarray] = {None: np.ones(len(terms) + 1, bool)}
    for term in terms:
        related = [rows[other] for other in (*tree.path(term), *tree.below(term)) if other in rows]
        overlaps[term] = np.zeros(len(terms) + 1, bool)
        overlaps[term][related] = True
    return overlaps


def _rows(tree: Tree, terms: list[str]) -> dict[str, int]:
    """A term that no veto may name takes the row of its nearest ancestor."""
    named = {term: row for row, term in enumerate(terms)}
    return {
        term: next((named[above] for above in tree.path(term) if above in named), UNKNOWN)
        for term in tree
    }
