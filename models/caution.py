"""How sure a model must be before the assistant decides without asking."""

from dataclasses import dataclass, replace

import numpy as np

from .base import NO, YES

ENOUGH = 20  # Chances that rest on fewer answers than this must be clearer.


@dataclass(frozen=True, slots=True)
class Caution:
    words: str
    accept_from: float  # the least chance of yes
    accept_risk: float  # the greatest chance of no in an accept
    reject_from: float  # the least chance of no
    reject_odds: float  # A no must also be this many times as likely as a yes.

    def without_population(self) -> "Caution":
        """With no other people to learn from, the model's chances of no come out too low."""
        return replace(self, accept_risk=self.accept_risk / 2)

    def verdicts(self, chances: np.ndarray, answers: int = ENOUGH) -> tuple[np.ndarray, np.ndarray]:
        """Which rows of chances to accept, and which to reject. The rest are for the person."""
        yes, no = chances[..., YES], chances[..., NO]
        lacking = max(ENOUGH - answers, 0)
        # With few answers, the chance of anything but a yes is inflated before it is compared.
        doubt = (1 - yes) * (1 + lacking / 5)
        accept = (doubt <= 1 - self.accept_from) & (no <= self.accept_risk)
        # A wrong reject costs less than a wrong accept, so its bar rises more slowly.
        odds = self.reject_odds * (1 + max(lacking - 4, 0) / 8)
        reject = no >= np.maximum(self.reject_from, odds * yes)
        return accept, reject


CAUTIONS = {
    "careful": Caution(
        "Ask me often. Decide only when you are almost certain.",
        accept_from=0.93,
        accept_risk=0.04,
        reject_from=0.8,
        reject_odds=9,
    ),
    "balanced": Caution(
        "Decide the clear cases for me, and ask me about the rest.",
        accept_from=0.8,
        accept_risk=0.09,
        reject_from=0.5,
        reject_odds=2.5,
    ),
    "relaxed": Caution(
        "Ask me rarely. I can live with a wrong decision now and then.",
        accept_from=0.65,
        accept_risk=0.25,
        reject_from=0.45,
        reject_odds=1.5,
    ),
}
