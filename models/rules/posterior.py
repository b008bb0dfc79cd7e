"""What one person's answers say about their vetoes."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...policies import ANSWERS, Answer, Policy, Tree, Vocabulary
from ..base import YES
from ..batch import PolicyBatch
from .gibbs import sample_vetoes
from .table import candidate_table, pack_bits
from .vetoes import Veto, candidate_vetoes

SAMPLES = 256
# The share of samples that refuse is raised to this power, so 3% counts as 6%. People have rules
# that the prior thinks rare, and without this too many of them would be overridden.
WARINESS = 0.8
_WARY_SHARES = np.linspace(0, 1, SAMPLES + 1) ** WARINESS

# The share of samples that veto a branch of the vocabulary only because no yes lies in it.
UNEXPLORED = 0.07
_SUBSETS = np.random.RandomState(0).random((512, SAMPLES)).argsort() < UNEXPLORED * SAMPLES


class BelievedVeto(NamedTuple):
    veto: Veto
    answer: Answer  # what the person says where it applies: no or maybe
    chance: float  # the chance that they hold exactly this veto, if they go by rules


class RulePosterior:
    """Samples of a person's set of vetoes. In each, a worse policy never gets a better answer."""

    def __init__(self, answers: Sequence[tuple[Policy, Answer]], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._candidates, prior = candidate_vetoes(vocabulary)
        table = candidate_table(vocabulary)
        applies = np.zeros((0, len(prior)), bool)
        if answers:
            applies = table.matches(PolicyBatch([policy for policy, _ in answers]), vocabulary)
        said = np.array([ANSWERS.index(answer) for _, answer in answers], np.intp)

        self._samples = samples = sample_vetoes(applies, said, prior, SAMPLES)
        self.log_evidence = samples.log_evidence

        agreed = [policy for policy, answer in answers if answer == "yes"]
        purposes = {policy.purpose for policy in agreed}
        data = {term for policy in agreed for term in policy.data or ()}
        self._table = (
            table.packed(samples.vetoes.ravel())
            .with_silence_as_worst(
                retention=all(policy.retention_days is not None for policy, _ in answers),
                third_party=all(policy.third_party is not None for policy, _ in answers),
            )
            .with_columns(
                "purposes", _unexplored(vocabulary.purposes, table.purpose_rows, purposes)
            )
            .with_columns("data", _unexplored(vocabulary.data, table.data_rows, data))
        )
        # The vetoes of unexplored purposes and data add two slots, which are always held and hard.
        always = np.ones((2, SAMPLES), bool)
        held = pack_bits(np.vstack([samples.held, always]))
        hard = pack_bits(np.vstack([samples.hard, always]))
        self._held = np.stack([held, held & hard], axis=1)

        # Slips are random, so they say nothing of what the person means. They may also be the
        # trace of a rule that no veto expresses, so half of them are kept in the chances.
        self._confusion = (samples.confusion + np.eye(3)) / 2
        self._if_doubted, self._if_refused = np.diff(self._confusion, axis=0)

    def chances(self, batch: PolicyBatch) -> np.ndarray:
        """A row for each policy, with the chances of yes, maybe and no."""
        counts = np.bitwise_count(self._refusals(batch)).sum(axis=2)
        doubt, no = _WARY_SHARES.take(counts)[..., None]
        return self._confusion[YES] + doubt * self._if_doubted + no * self._if_refused

    def sample_chances(self, batch: PolicyBatch) -> np.ndarray:
        """Each answer's chance in each sample, as answers by policies by samples."""
        doubt, no = np.unpackbits(self._refusals(batch).view(np.uint8), axis=2, bitorder="little")
        return self._samples.confusion.astype("f4").T.take(doubt + no, axis=1)

    def believed_vetoes(self) -> list[BelievedVeto]:
        """Each veto that some sample holds, the likeliest first."""
        samples = self._samples
        counts: Counter[tuple[int, bool]] = Counter()
        for vetoes, held, hard in zip(
            samples.vetoes.T, samples.held.T, samples.hard.T, strict=True
        ):
            counts.update(sorted(set(zip(vetoes[held].tolist(), hard[held].tolist(), strict=True))))
        return [
            BelievedVeto(self._candidates[number], "no" if hard else "maybe", count / SAMPLES)
            for (number, hard), count in counts.most_common()
        ]

    def _refusals(self, batch: PolicyBatch) -> np.ndarray:
        """A bit for each policy and sample if any veto applies, and another if a hard one does."""
        applies = self._table.matches(batch, self._vocabulary)
        applies = applies.reshape(len(batch.policies), len(self._held), -1)
        by_slot = np.ascontiguousarray(applies.transpose(1, 2, 0))
        refusals = np.bitwise_or.reduce(by_slot[:, None] & self._held[..., None])
        return np.ascontiguousarray(refusals.transpose(0, 2, 1))


def _unexplored(tree: Tree, rows: dict[str, int], agreed: Iterable[str]) -> np.ndarray:
    """For each row of a table, the samples that veto its branch because no yes lies in it."""
    explored = {tree.path(term)[-1] for term in agreed}
    vetoed = np.zeros((max(rows.values()) + 2, SAMPLES), bool)
    for term, row in rows.items():
        branch = tree.path(term)[-1]
        if branch not in explored:
            vetoed[row] = _SUBSETS[zlib.crc32(branch.encode(errors="replace")) % len(_SUBSETS)]
    return pack_bits(vetoed)
