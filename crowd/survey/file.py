"""The survey file: questions, privacy levels with their pay, and a money budget."""

import math
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from ...common.errors import LeewayError
from ...common.numbers import parse_number
from ...common.words import slug
from ..project_file import (
    MAX_PLACES,
    Money,
    Option,
    PlatformName,
    ProjectFile,
    Scale,
    Section,
    check_options,
    distinct,
    one_of,
)

MIN_EPSILON, MAX_EPSILON = 0.1, 8
TYPES = {"yes/no": "yes_no", "yes or no": "yes_no", "multiple choice": "choice"}  # other names


class Question(Section):
    text: str = Field(min_length=1, max_length=1000)
    type: Annotated[str, one_of("rating", "yes_no", "choice", also=TYPES)]
    scale: Scale | None = None
    options: tuple[Option, ...] = ()

    @property
    def answers(self) -> list[str]:
        """What a respondent can pick, in the order of a mechanism's rows."""
        if self.type == "rating":
            return [f"{value:.0f}" for value in self.values[:, 0]]
        return list(self.options or ("Yes", "No"))

    @property
    def figures(self) -> list[str]:
        """What is estimated, in the order of the columns of `values`."""
        return ["mean"] if self.type == "rating" else self.answers[: self.values.shape[1]]

    @property
    def values(self) -> np.ndarray:
        if self.type == "rating":
            lowest, highest = self.scale or (1, 5)
            return np.arange(lowest, highest + 1.0)[:, None]
        return np.eye(len(self.options)) if self.options else np.array([[1.0], [0.0]])

    @model_validator(mode="after")
    def _suits_type(self) -> Self:
        if self.scale and self.type != "rating":
            raise LeewayError("only a rating has a scale")
        check_options(self.type, self.options)
        return self


class Level(Section):
    name: str = Field(min_length=1, max_length=60)
    epsilon: float | Literal["none"]  # per question
    pay: Money

    @property
    def protects(self) -> bool:
        return self.epsilon != "none"

    @property
    def loss(self) -> float:
        return math.inf if self.epsilon == "none" else self.epsilon

    @property
    def cents(self) -> int:
        return round(100 * self.pay)

    @field_validator("epsilon", mode="before")
    @classmethod
    def _in_range(cls, given: object) -> float | str:
        if slug(str(given)) == "none":
            return "none"
        if not MIN_EPSILON <= (epsilon := parse_number(str(given))) <= MAX_EPSILON:
            raise LeewayError(f"give {MIN_EPSILON} to {MAX_EPSILON}, or none for no noise")
        return epsilon

    @field_validator("pay")
    @classmethod
    def _whole_cents(cls, pay: float) -> float:
        if round(pay, 2) != pay:
            raise LeewayError("give at most two decimals")
        return pay


LEVELS = (
    Level(name="High privacy", epsilon=1, pay=0.2),
    Level(name="Medium privacy", epsilon=2, pay=0.3),
    Level(name="Low privacy", epsilon=4, pay=0.4),
    Level(name="No privacy", epsilon="none", pay=0.5),
)


class SurveyFile(ProjectFile):
    kind = "survey"
    example = Path(__file__).parent / "data" / "example.yaml"

    platform: PlatformName = "personal_links"
    places: int = Field(MAX_PLACES, ge=1, le=MAX_PLACES)  # the money is the usual limit
    budget: Money
    currency: str = Field("€", max_length=5)
    noise: Annotated[str, one_of("best", "gaussian")] = "best"
    delta: float = Field(0.01, ge=1e-6, le=0.05)  # of Gaussian noise, per rating
    levels: tuple[Level, ...] = Field(LEVELS, max_length=6)
    questions: tuple[Question, ...] = Field(max_length=50)

    @property
    def cents(self) -> int:
        return math.floor(round(100 * self.budget, 6))

    def money(self, cents: int) -> str:
        return f"{self.currency}{' ' if self.currency.isalpha() else ''}{cents / 100:,.2f}"

    def texts(self) -> list[tuple[str, str]]:
        texts = super().texts()
        for number, question in enumerate(self.questions, 1):
            texts.append((f"Question {number}", "\n".join([question.text, *question.options])))
        return [*texts, ("Levels", "\n".join(level.name for level in self.levels))]

    @field_validator("platform")
    @classmethod
    def _lasts(cls, platform: str) -> str:
        if platform in ("open_link", "sona"):
            raise LeewayError(
                f"{platform} gives people no lasting id, so their privacy budget could not be "
                "kept; use personal_links"
            )
        return platform

    @field_validator("levels")
    @classmethod
    def _most_private_first(cls, levels: tuple[Level, ...]) -> tuple[Level, ...]:
        if not any(level.protects for level in levels):
            raise LeewayError("at least one level must add noise")
        distinct("name", (level.name for level in levels))
        distinct("epsilon", (str(level.epsilon) for level in levels))
        return tuple(sorted(levels, key=lambda level: level.loss))

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if not self.questions:
            raise LeewayError("questions: give at least one")
        distinct("question", (question.text for question in self.questions))
        if (dearest := max(level.cents for level in self.levels)) > self.cents:
            raise LeewayError(f"budget: less than one respondent's pay of {self.money(dearest)}")
        return self
