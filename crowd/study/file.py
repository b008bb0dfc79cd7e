"""A study's file."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from ...common.errors import LeewayError
from ...models import MODELS
from ...policies import Vocabulary
from ..project_file import Money, ProjectFile, one_of

SECONDS_A_STEP = 7  # for the length that participants are told, unless the file gives one
PAPER_MODELS = ("svm", "nb", "rf")
Model = Annotated[str, one_of(*MODELS, also={words: name for name, words in MODELS.items()})]


def _items(value: object) -> object:
    return re.findall(r"[^,;]+", value.strip()) if isinstance(value, str) else value


def _by_protocol(paper: object, blind: object, **limits: Any) -> Any:
    def default(settings: dict[str, Any]) -> object:
        return paper if settings.get("protocol") == "paper" else blind

    return Field(default_factory=default, **limits)


class StudyFile(ProjectFile):
    kind = "study"
    example = Path(__file__).parent / "data" / "study.yaml"

    seed: int = Field(0, ge=0, lt=2**32)
    protocol: Annotated[str, one_of("blind", "paper")] = "blind"
    instructions: str = Field("", max_length=10_000)
    vocabulary: dict[str, Any] | None = None
    preference: Annotated[str, one_of("assigned", "stated")] = "assigned"
    requests: Annotated[str, one_of("realistic", "uniform")] = _by_protocol("uniform", "realistic")
    questions: int = Field(50, ge=5, le=200)
    models: Annotated[tuple[Model, ...], BeforeValidator(_items)] = _by_protocol(
        PAPER_MODELS, ("tolerance", *PAPER_MODELS)
    )
    decisions_per_model: int = Field(4, ge=1, le=20)
    repeats: int = Field(3, ge=0, le=20)
    attention_checks: int = _by_protocol(0, 2, ge=0, le=10)
    minutes: float | None = Field(None, gt=0, le=600)
    min_seconds: float = Field(1, ge=0, le=60)
    bonus: Money = 0

    @property
    def blind(self) -> bool:
        return self.protocol == "blind"

    @cached_property
    def terms(self) -> Vocabulary:
        return Vocabulary.from_dict(self.vocabulary) if self.vocabulary else Vocabulary.built_in()

    @property
    def ratings(self) -> int:
        return len(self.models) * self.decisions_per_model + self.repeats

    @property
    def asked(self) -> int:
        """How many requests a participant answers before they see any decision."""
        return self.questions + self.attention_checks + self.ratings * self.blind

    @property
    def length(self) -> float:
        """In minutes, as participants are told."""
        return self.minutes or max(1, round((self.asked + self.ratings) * SECONDS_A_STEP / 60))

    @field_validator("vocabulary", mode="before")
    @classmethod
    def _read_vocabulary(cls, given: object, info: ValidationInfo) -> object:
        """The terms are copied into the study, so that it outlives the file that held them."""
        if isinstance(given, str) and info.context:
            return Vocabulary.load(info.context["folder"] / given).to_dict()
        return Vocabulary.from_dict(given).to_dict()

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if not 0 < len(self.models) == len(set(self.models)):
            raise LeewayError("models: give at least one, and name each model once")
        if max(self.repeats, self.attention_checks) > self.questions:
            raise LeewayError("repeats and attention_checks must not exceed questions")
        return self
