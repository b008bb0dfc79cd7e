"""What one simulated person minds about a policy."""

import math
import random
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from ..common.documents import load_yaml
from ..policies import Policy, Preference, Tree, Vocabulary
from ..sharing.rewards import MEAN_REWARD

USUAL = Path(__file__).parent / "data" / "attitudes.yaml"
FADING = 0.5  # each further data type adds this much of what the one before did
UNKNOWN_WORRY = 0.3  # for a term of another vocabulary
WELCOME = 0.4  # what is left of the worry about a term that a preference names


class Attitudes:
    """People agree broadly on what is sensitive, and differ in everything else."""

    def __init__(
        self, rng: random.Random, preferences: Sequence[Preference], vocabulary: Vocabulary
    ) -> None:
        self.vocabulary = vocabulary
        named_purposes = {wish.purpose for wish in preferences}
        named_data = {term for wish in preferences for term in wish.data or ()}
        self.purposes = _worries(rng, vocabulary.purposes, _usual()["purposes"], named_purposes)
        self.data = _worries(rng, vocabulary.data, _usual()["data"], named_data)
        self.weights = {
            concern: typical * rng.gammavariate(shape, 1 / shape)  # a low shape varies more
            for concern, typical, shape in [
                ("data", 1.0, 4),
                ("purpose", 0.9, 2),
                ("retention", 0.7, 1.5),
                ("recipients", 0.4, 1),
            ]
        }
        self.fine_days = max(wish.retention_days or 0 for wish in preferences) * rng.uniform(0.7, 2)
        self.suspicion = rng.uniform(0.5, 1)  # silence, from mildest (0) to worst (1)
        self.relief = rng.uniform(0.3, 0.9)  # how much of the worry the coarsest level removes
        self.greed = rng.expovariate(1 / 0.15)

    def sensitivities(self, policy: Policy) -> dict[str, float]:
        """The worry about each data type. Unknown data is taken for the worst."""
        coarse = 1 - self.relief * (policy.level - 1) / 4
        return {
            term: self.data.get(term, 1) * (coarse if term in self.vocabulary.readings else 1)
            for term in policy.data or [""]
        }

    def concerns(self, policy: Policy, data: float) -> list[float]:
        """The worry about the data (given), the purpose, the retention and the recipients."""
        days, passed = policy.retention_days, policy.third_party
        overdue = math.log((31 + (days or 0)) / (31 + self.fine_days))
        raw = {
            "data": data,
            "purpose": self.purposes.get(policy.purpose, 1),
            "retention": self.suspicion if days is None else math.tanh(max(overdue, 0) / 2),
            "recipients": self.suspicion if passed is None else passed,
        }
        return [self.weights[concern] * worry for concern, worry in raw.items()]

    def temptation(self, policy: Policy) -> float:
        return self.greed * math.log2(1 + policy.reward / MEAN_REWARD)


def combined_worry(worries: Mapping[str, float]) -> float:
    """Several worries as one. The worst counts most; nobody adds up a list of ten."""
    ranked = sorted(worries.values(), reverse=True)
    return sum(worry * FADING**rank for rank, worry in enumerate(ranked))


def usual_worries(tree: Tree, kind: Literal["purposes", "data"]) -> dict[str, float]:
    """How much people are assumed to mind each term, from 0 to 1."""
    usual = _usual()[kind]
    return {
        term: next((usual[step] for step in tree.path(term) if step in usual), UNKNOWN_WORRY)
        for term in tree
    }


def _worries(
    rng: random.Random, tree: Tree, usual: Mapping[str, float], named: set[str]
) -> dict[str, float]:
    """A person's worry about each term. A broad term is as bad as the worst that it covers."""
    quirks = {term: rng.gauss(0, 0.2 if tree[term] else 0.45) for term in sorted(tree)}
    worries = dict.fromkeys(tree, 0.0)
    for term in tree:
        path = tree.path(term)
        made_up = sum(random.Random(step).random() for step in path) / len(path)
        worry = next((usual[step] for step in path if step in usual), made_up)
        worry *= math.exp(sum(quirks[step] for step in path))
        for step in path:
            worries[step] = max(worries[step], worry * (1 if named.isdisjoint(path) else WELCOME))
    return worries


@cache
def _usual() -> dict[str, dict[str, float]]:
    return load_yaml(USUAL.read_text("utf-8"))
