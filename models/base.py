"""What every model offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from ..policies import Answer, Policy

YES, MAYBE, NO = range(3)  # the columns of `chances`, in the order of ANSWERS


class Model(ABC):
    """Predicts one person's answers. The same answers always give the same predictions."""

    @abstractmethod
    def fit(self, answers: Sequence[tuple[Policy, Answer]]) -> None:
        """Forget earlier fits and learn these answers, oldest first. There may be none."""

    @abstractmethod
    def chances(self, policies: Sequence[Policy]) -> np.ndarray:
        """A row for each policy, with the chances of yes, maybe and no."""

    def usefulness(self, policies: Sequence[Policy], counts: np.ndarray) -> np.ndarray:
        """How much each policy's answer would teach, given how many requests it stands for."""
        return (1 - self.chances(policies).max(axis=1)) * np.sqrt(counts)
