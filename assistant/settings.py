"""What a person chose, as opposed to what they answered."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..common.errors import LeewayError, NotFoundError, quoted
from ..common.keys import digest
from ..common.words import listing
from ..models import Population
from ..policies import HardLimit, Preference, Vocabulary
from ..policies.matching import restates
from ..policies.preference import Rule
from ..policies.stated import MAX_RULES, presets, require_terms
from .assistant import Assistant


def rule_id(rule: Rule) -> str:
    """An id that stays the same for as long as the rule does."""
    return digest(json.dumps(rule.to_dict()))[:12]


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
    def vocabulary_in_use(self) -> Vocabulary:
        return self.vocabulary or Vocabulary.built_in()

    def assistant(self) -> Assistant:
        return Assistant(**vars(self))

    @property
    def rules(self) -> list[Rule]:
        return [*self.preferences, *self.limits]

    def rule(self, wanted: str) -> Rule:
        for rule in self.rules:
            if rule_id(rule) == wanted:
                return rule
        raise NotFoundError(f"there is no rule {quoted(wanted)}; it may have been removed")

    def with_rules(self, add: Iterable[Rule], remove: Iterable[Rule] = ()) -> Self:
        """The one meaning of adding a rule, on every page, in the terminal and over the API.

        A new preference takes the place of any older one for the same purpose and service that
        shares data with it, so that tightening one works. Hard limits only add up.
        """
        if isinstance(add, Rule):
            raise LeewayError("give the rules as a list, even a single one")
        new, gone = list(add), set(remove)
        for rule in new:
            if not isinstance(rule, Rule):
                raise LeewayError(f"a rule is a Preference or a HardLimit, not {quoted(rule)}")
            require_terms(rule, self.vocabulary_in_use)
        gone.update(old for old in self.preferences if old not in new and self._restated(old, new))
        rules = dict.fromkeys([*(rule for rule in self.rules if rule not in gone), *new])
        if len(rules) > max(MAX_RULES, len(self.rules)):
            raise LeewayError(f"a person has at most {MAX_RULES:,} rules")
        return replace(
            self,
            preferences=[rule for rule in rules if isinstance(rule, Preference)],
            limits=[rule for rule in rules if isinstance(rule, HardLimit)],
        )

    def with_preset(self, name: str) -> Self:
        """A preset takes the place of another's preferences. It removes no hard limit."""
        offered = presets(self.vocabulary_in_use)
        if not offered:
            raise LeewayError("the presets need the built-in vocabulary")
        preset = offered.get(str(name).strip().lower())
        if preset is None:
            raise LeewayError(f"a preset is {listing([*offered], 'or')}, not {quoted(name)}")
        ready_made = [one for other in offered.values() for one in other.preferences]
        without = self.with_rules([], remove=ready_made)
        return without.with_defaults(preset.preferences).with_rules(preset.limits)

    def with_defaults(self, preferences: Iterable[Preference]) -> Self:
        """Add preferences that give way to the person's own, as those of a preset or a table do."""
        new = [one for one in preferences if not self._restated(one, self.preferences)]
        return replace(self, preferences=[*self.preferences, *dict.fromkeys(new)])

    def _restated(self, preference: Preference, rules: Iterable[Rule]) -> bool:
        return any(
            rule == preference or restates(rule, preference, self.vocabulary_in_use)
            for rule in rules
            if isinstance(rule, Preference)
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
            [HardLimit.from_dict(limit) for limit in plain["limits"]],
            plain["vocabulary"] and Vocabulary.from_dict(plain["vocabulary"]),
            plain["population"] and Population.from_dict(plain["population"]),
            plain["model"],
            plain["caution"],
        )
