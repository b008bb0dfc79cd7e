"""What a person chose, as opposed to what they answered."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..models import Population
from ..policies import HardLimit, Preference, Vocabulary
from .assistant import Assistant


@dataclass(frozen=True)
class Settings:
    """The arguments of `Assistant`. None stands for the built-in vocabulary or population."""

    preferences: Sequence[Preference] = ()
    limits: Sequence[HardLimit] = ()
    vocabulary: Vocabulary | None = None
    population: Population | None = None
    model: str = "tolerance"
    caution: str = "balanced"

    @property
    def words(self) -> Vocabulary:
        return self.vocabulary or Vocabulary.built_in()

    def assistant(self) -> Assistant:
        return Assistant(**vars(self))

    def stating(
        self, add: Iterable[Preference | HardLimit], remove: Iterable[Preference | HardLimit] = ()
    ) -> Self:
        """With some preferences and hard limits taken out, then others put in, each once."""
        gone = set(remove)
        kept = [one for one in (*self.preferences, *self.limits) if one not in gone]
        stated = dict.fromkeys([*kept, *add])
        return replace(
            self,
            preferences=[one for one in stated if isinstance(one, Preference)],
            limits=[one for one in stated if isinstance(one, HardLimit)],
        )

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "preferences": [preference.to_dict() for preference in self.preferences],
            "limits": [limit.to_dict() for limit in self.limits],
            "vocabulary": self.vocabulary.to_dict() if self.vocabulary else None,
            "population": self.population.to_dict() if self.population else None,
        }

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        return cls(
            [Preference.from_dict(preference) for preference in plain["preferences"]],
            [HardLimit(**limit) for limit in plain["limits"]],
            plain["vocabulary"] and Vocabulary.from_dict(plain["vocabulary"]),
            plain["population"] and Population.from_dict(plain["population"]),
            plain["model"],
            plain["caution"],
        )
