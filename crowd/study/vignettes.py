"""A researcher's own requests: a list of policies, or every combination of some factors' levels."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from ...common.errors import LeewayError, at, quoted
from ...common.words import slug
from ...policies import Policy
from ...policies.fields import field_name, policy_fields, policy_from_fields
from ...policies.reading import read_policies
from ..project_file import Section
from ..wording import fill, placeholders

MAX_REQUESTS = 10_000
MAX_FACTORS = 12
MAX_LEVELS = 200
MAX_NAME, MAX_WORDS = 200, 5000
# A factor with one of these names sets that field of the policy. Any other is context.
POLICY_FIELDS = ("service", "purpose", "data", "retention_days", "third_party", "level", "reward")
WITHOUT_FACTOR = {"purpose": "this use", "data": "this data"}

Factors = dict[str, dict[str, str]]  # Each factor's levels, with their words in the sentence.


class OwnRequests(Section):
    """The requests are numbered from 0. Among factors, the last one changes fastest."""

    policies: tuple[dict[str, str], ...] = ()
    factors: Factors = Field({})
    template: str = Field("", max_length=MAX_WORDS)

    @cached_property
    def varied(self) -> dict[str, list[str]]:
        """The factors that have two levels or more, with the names of those."""
        return {name: list(levels) for name, levels in self.factors.items() if len(levels) > 1}

    @property
    def shape(self) -> tuple[int, ...]:
        """How many levels each varied factor has. A list is like one factor."""
        return tuple(map(len, self.varied.values())) or (len(self.policies),)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def levels(self, item: int) -> dict[str, str]:
        """The level of each factor in this request."""
        places = dict(zip(self.varied, np.unravel_index(item, self.shape), strict=False))
        return {name: list(levels)[places.get(name, 0)] for name, levels in self.factors.items()}

    def sentence(self, item: int) -> str:
        """What participants read. It is empty for a listed policy, which is shown as a card."""
        words = {slug(name): self.factors[name][level] for name, level in self.levels(item).items()}
        return fill(self.template, words)

    def policy(self, item: int) -> Policy:
        """The request as the models see it."""
        if self.policies:
            return policy_from_fields(self.policies[item])
        return _policy(self.levels(item))

    def texts(self) -> list[tuple[str, str]]:
        """For the researcher to check: one whole request, and the words of every level."""
        texts = [(f"One of {self.size:,} requests", self.sentence(0))]
        for factor, levels in self.factors.items():
            texts.append((f"The levels of {factor}", "\n".join(levels.values())))
        return texts

    def term_samples(self) -> list[Policy]:
        """Policies that use every term of these requests between them."""
        if self.policies:
            return [self.policy(item) for item in range(self.size)]
        first = self.levels(0)
        return [
            _policy(first | {name: level})
            for name, levels in self.factors.items()
            for level in levels
        ]

    @field_validator("policies", mode="before")
    @classmethod
    def _read_policies(cls, given: object, info: ValidationInfo) -> object:
        """A file's policies are copied into the study, so that it outlives the file."""
        if isinstance(given, str):
            policies = _read_file(given, info)
        elif isinstance(given, list | tuple):
            policies = []
            for number, fields in enumerate(given, 1):
                with at(f"item {number}"):
                    policies.append(policy_from_fields(fields))
        else:
            raise LeewayError("give the name of a policy file, or a list of policies")
        return [policy_fields(policy) for policy in dict.fromkeys(policies)]

    @field_validator("factors", mode="before")
    @classmethod
    def _read_factors(cls, given: object) -> Factors:
        if not isinstance(given, Mapping):
            raise LeewayError("give a line “name: [first level, second level]” for each factor")
        if len(given) > MAX_FACTORS:
            raise LeewayError(f"give at most {MAX_FACTORS} factors")
        factors: Factors = {}
        for name, levels in given.items():
            if len(str(name)) > MAX_NAME:
                raise LeewayError(f"{quoted(name)}: a name has at most {MAX_NAME} characters")
            with at(name):
                if not slug(str(name)) or slug(str(name)) in map(slug, factors):
                    raise LeewayError("each factor needs a name of its own")
                factors[str(name)] = _levels(levels)
                _check_levels(str(name), factors[str(name)])
        return factors

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if bool(self.policies) == bool(self.factors) or bool(self.factors) != bool(self.template):
            raise LeewayError("give either policies, or factors and a template")
        if self.factors and not self.varied:
            raise LeewayError("factors: at least one needs two levels or more")
        used = placeholders(self.template)
        if unknown := used - set(map(slug, self.factors)):
            raise LeewayError(f"template: {quoted(min(unknown))} is not a factor")
        for name in self.varied:
            if slug(name) not in used:
                raise LeewayError(f"template: participants would never see {{{name}}}; put it in")
        if self.size > MAX_REQUESTS:
            raise LeewayError(f"that makes {self.size:,} requests; the limit is {MAX_REQUESTS:,}")
        return self


def _read_file(name: str, info: ValidationInfo) -> list[Policy]:
    folder = (info.context or {}).get("folder")
    if folder is None:
        raise LeewayError(
            f"{quoted(name)} would be a file, which this page cannot read; list the policies "
            "here, or use `leeway study create`"
        )
    return read_policies(folder / name, "A service")


def _levels(given: Any) -> dict[str, str]:
    """From one level, a list of them, or a line “level: its words” for each."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = [(level, level) for level in (given if isinstance(given, list) else [given])]
    if not 0 < len(pairs) <= MAX_LEVELS:
        raise LeewayError(f"give 1 to {MAX_LEVELS} levels")
    levels: dict[str, str] = {}
    for level, words in pairs:
        if not isinstance(level, str | int | float) or not isinstance(words, str | int | float):
            raise LeewayError(
                f"a level and its words are text, not {quoted(words)}; put text with a colon or "
                'a comma in quotes, and write "" for no words'
            )
        name = str(level).strip()
        if not 0 < len(name) <= MAX_NAME or len(str(words)) > MAX_WORDS:
            raise LeewayError(
                f"a level has a name of 1 to {MAX_NAME} characters, and words of up to "
                f"{MAX_WORDS:,}; write a long one as “name: words”"
            )
        if slug(name) in map(slug, levels):
            raise LeewayError(f"the level {quoted(name)} appears twice")
        levels[name] = str(words)
    return levels


def _check_levels(factor: str, levels: Mapping[str, str]) -> None:
    for level in levels:
        try:
            _policy({factor: level})
        except LeewayError as error:
            raise LeewayError(
                f"{error}; a factor of this name sets a field of the policy, so rename it, or "
                "write each level as “value: its words”"
            ) from None


def _policy(levels: Mapping[str, str]) -> Policy:
    fields: dict[str, Any] = {**WITHOUT_FACTOR, "context": {}}
    for factor, level in levels.items():
        if field_name(factor) in POLICY_FIELDS:
            fields[field_name(factor)] = level
        else:
            fields["context"][factor] = level
    return policy_from_fields(fields)
