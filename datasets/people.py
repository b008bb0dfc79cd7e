"""Seeded simulated people, who answer in ways that no model here assumes."""

import math
import random
import statistics
from collections.abc import Sequence
from copy import copy

from ..common.caching import cached_while_alive
from ..common.errors import LeewayError, quoted
from ..common.words import listing
from ..policies import ANSWERS, Answer, Policy, Vocabulary, satisfies
from .attitudes import Attitudes, combined_worry
from .requests import random_preference, synthetic_requests
from .scenarios import scenarios

WHIM = 0.12  # what else sways an answer, as a share of the spread of a person's discomfort


class SimulatedPerson:
    """Adds up what they mind, and says yes, maybe or no as it passes two lines of their own."""

    kind = "additive"
    slips = 0.0  # the share of answers given at random

    def __init__(self, seed: int | str = 0, vocabulary: Vocabulary | None = None) -> None:
        self.name = f"{self.kind} {seed}"
        self.vocabulary = vocabulary or Vocabulary.built_in()
        rng = random.Random(self.name)
        self.preferences = [
            random_preference(f"{self.name} {number}", self.vocabulary)
            for number in range(rng.choice((1, 1, 2, 3)))
        ]
        self.attitudes = Attitudes(rng, self.preferences, self.vocabulary)
        self._develop(rng)
        self._draw_lines(rng.uniform(0.2, 0.6), rng.uniform(0.1, 0.25))

    def answer(self, policy: Policy, asked: float = math.inf) -> Answer:
        """What they say, after `asked` earlier questions. The same question, the same answer."""
        rng = random.Random(f"{self.name} slips {policy.to_dict()}")
        return rng.choice(ANSWERS) if rng.random() < self.slips else self.view(policy, asked)

    def view(self, policy: Policy, asked: float = math.inf) -> Answer:
        """What they would say if they paid attention."""
        if any(satisfies(policy, wish, self.vocabulary) for wish in self.preferences):
            return "yes"
        whim = random.Random(f"{self.name} {policy.to_dict()}").gauss(0, self._whim)
        felt = self._discomfort(policy) + whim
        return "yes" if felt <= self._yes else "maybe" if felt <= self._maybe else "no"

    def _develop(self, rng: random.Random) -> None:
        """Draw what sets this kind apart."""

    def _discomfort(self, policy: Policy) -> float:
        concerns = self.attitudes.concerns(policy, combined_worry(self._worries(policy)))
        return sum(concerns) - self.attitudes.temptation(policy)

    def _worries(self, policy: Policy) -> dict[str, float]:
        return self.attitudes.sensitivities(policy)

    def _draw_lines(self, yes: float, maybe: float) -> None:
        """Place the two lines so that these shares of everyday requests fall below them."""
        felt = sorted(map(self._discomfort, _everyday(self.vocabulary)))
        self.shares = yes, maybe
        self._yes, self._maybe = (felt[int(share * len(felt))] for share in (yes, yes + maybe))
        self._whim = WHIM * statistics.pstdev(felt)


class Veto(SimulatedPerson):
    """Goes by the one worst thing, and refuses two taboo data types whatever else is offered."""

    kind = "veto"

    def _develop(self, rng: random.Random) -> None:
        stated = {term for wish in self.preferences for term in wish.data or ()}
        overlap, worries = self.vocabulary.data.overlap, self.attitudes.data
        terms = [term for term in sorted(worries) if not any(overlap(term, s) for s in stated)]
        self.taboos = (
            rng.choices(terms, [worries[term] ** 2 for term in terms], k=2) if terms else []
        )

    def view(self, policy: Policy, asked: float = math.inf) -> Answer:
        overlap = self.vocabulary.data.overlap
        if any(overlap(taboo, term) for taboo in self.taboos for term in policy.data or ()):
            return "no"
        return super().view(policy, asked)

    def _discomfort(self, policy: Policy) -> float:
        concerns = self.attitudes.concerns(policy, max(self._worries(policy).values()))
        return max(concerns) - self.attitudes.temptation(policy) / 2


class Fit(SimulatedPerson):
    """Hardly minds data that the purpose needs, and resents any that it does not."""

    kind = "fit"

    def _develop(self, rng: random.Random) -> None:
        self._needs: dict[str, set[str]] = {}
        for scenario in scenarios(self.vocabulary):
            for purpose in scenario.purposes:
                self._needs.setdefault(purpose, set()).update(scenario.data)
        self._resentment = rng.uniform(0.4, 1)

    def _worries(self, policy: Policy) -> dict[str, float]:
        needed, path = self._needs.get(policy.purpose, set()), self.vocabulary.data.path
        return {
            term: worry + self._resentment if needed.isdisjoint(path(term)) else worry / 4
            for term, worry in super()._worries(policy).items()
        }


class Careless(SimulatedPerson):
    kind = "careless"
    slips = 0.15


class Changing(SimulatedPerson):
    """After about 25 questions, comes to mind one thing far more and moves both lines."""

    kind = "changing"

    def __init__(self, seed: int | str = 0, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(seed, vocabulary)
        rng = random.Random(f"{self.name} later")
        self.turn = rng.randint(22, 28)
        self._earlier = copy(self)
        self._earlier.turn = 0
        self.attitudes = copy(self.attitudes)
        weights = self.attitudes.weights
        concern = rng.choice(list(weights))
        self.attitudes.weights = weights | {concern: weights[concern] + 0.8}
        yes, maybe = self.shares
        self._draw_lines(yes / 2 if rng.random() < 0.7 else (yes + 0.8) / 2, maybe)

    def view(self, policy: Policy, asked: float = math.inf) -> Answer:
        return self._earlier.view(policy) if asked < self.turn else super().view(policy)


KINDS = {cls.kind: cls for cls in (SimulatedPerson, Veto, Fit, Careless, Changing)}


def simulated_people(
    count: int,
    seed: int | str = 0,
    vocabulary: Vocabulary | None = None,
    kinds: Sequence[str] = tuple(KINDS),
) -> list[SimulatedPerson]:
    """People of each kind in turn. Another seed gives other people."""
    if strays := [kind for kind in kinds if kind not in KINDS]:
        raise LeewayError(f"a kind is {listing(list(KINDS), 'or')}, not {quoted(strays[0])}")
    return [KINDS[kinds[n % len(kinds)]](f"{seed}.{n}", vocabulary) for n in range(count)]


@cached_while_alive
def _everyday(vocabulary: Vocabulary) -> list[Policy]:
    return synthetic_requests(200, "everyday", vocabulary)
