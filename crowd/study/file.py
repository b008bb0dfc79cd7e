"""A study's file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from ...common.errors import LeewayError, at, quoted
from ...common.words import listing, slug
from ...datasets.scales import parse_scale
from ...datasets.starting_vocabulary import starting_vocabulary
from ...models import CAUTIONS
from ...models.classifiers import IMPORT_NAME
from ...policies import ANSWERS, Answer, Vocabulary
from ..project_file import MAX_POINTS, Money, Option, ProjectFile, Section, distinct, one_of
from ..wording import checked_wording
from .arms import MODEL_WORDS, Arm
from .questionnaire import MAX_QUESTIONS, Question
from .vignettes import OwnRequests

SECONDS_A_STEP = 7  # This gives the length that participants are told, unless the file does.
USUAL_QUESTIONS, USUAL_REPEATS = 50, 3
MIN_TRAINING = 5  # The fewest answers that a model is fitted to.
MAX_CONDITIONS = 12
PAPER_MODELS = ("svm", "nb", "rf")
GENERATED = ("realistic", "uniform")
CONDITION = "condition"


def _model(given: object) -> str:
    text = str(given).strip()
    if IMPORT_NAME.fullmatch(text):
        return text
    for name, words in MODEL_WORDS.items():
        if slug(text) in (name, slug(words)):
            return name
    choices = listing([*MODEL_WORDS, "package.module:name"], "or")
    raise LeewayError(f"choose {choices}, not {quoted(given)}")


def _model_list(given: object) -> object:
    if not isinstance(given, str):
        return given
    return [] if slug(given) == "none" else re.findall(r"[^,;]+", given.strip())


def _each_once(models: tuple[str, ...]) -> tuple[str, ...]:
    distinct("model", models)
    return models


def _requests(given: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    """A word for generated requests, a policy file's name, a list of policies, or factors."""
    if isinstance(given, str) and slug(given) in GENERATED:
        return slug(given)
    if isinstance(given, str) and not Path(given).suffix:
        raise LeewayError(f"give realistic, uniform, a policy file or factors, not {quoted(given)}")
    settings = given if isinstance(given, Mapping) else {"policies": given}
    return OwnRequests.model_validate(settings, context=info.context)


Models = Annotated[
    tuple[Annotated[str, BeforeValidator(_model)], ...],
    BeforeValidator(_model_list),
    AfterValidator(_each_once),
]
Requests = Annotated[str | OwnRequests, WrapValidator(_requests)]


def _by_protocol(paper: object, blind: object, **limits: Any) -> Any:
    def default(settings: dict[str, Any]) -> object:
        return paper if settings.get("protocol") == "paper" else blind

    return Field(default_factory=default, **limits)


class Button(NamedTuple):
    value: str  # What the form sends: yes, maybe or no, or a scale's point counted from 1.
    label: str
    meaning: Answer
    key: str  # The key that presses it, if any.


class Condition(Section):
    """Whatever it leaves out is as in the study."""

    name: str = Field(min_length=1, max_length=60)
    instructions: str | None = Field(None, max_length=10_000)
    requests: Requests | None = None
    models: Models | None = None
    reasons: bool | None = None


class StudyFile(ProjectFile):
    """A setting of None takes a default that depends on each arm's requests."""

    kind = "study"
    example = Path(__file__).parent / "data" / "study.yaml"

    seed: int = Field(0, ge=0, lt=2**32)
    protocol: Annotated[str, one_of("blind", "paper")] = "blind"
    instructions: str = Field("", max_length=10_000)
    vocabulary: dict[str, Any] | None = None
    preference: Annotated[str, one_of("assigned", "stated", "none")] | None = None
    requests: Requests = _by_protocol("uniform", "realistic")
    questions: int | None = Field(None, ge=1, le=200)
    scale: dict[Option, Answer] | None = None
    models: Models | None = None
    decisions_per_model: int = Field(4, ge=1, le=20)
    caution: Annotated[str, one_of(*CAUTIONS)] = "balanced"
    reasons: bool = False
    repeats: int | None = Field(None, ge=0, le=20)
    attention_checks: int = _by_protocol(0, 2, ge=0, le=10)
    conditions: tuple[Condition, ...] = Field((), max_length=MAX_CONDITIONS)
    before: tuple[Question, ...] = Field((), max_length=MAX_QUESTIONS)
    after: tuple[Question, ...] = Field((), max_length=MAX_QUESTIONS)
    debrief: str = Field("", max_length=50_000)
    language: str = Field("en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$")
    wording: Annotated[dict[str, str], AfterValidator(checked_wording)] = {}  # noqa: RUF012
    card_wording: dict[str, str] = {}  # noqa: RUF012
    minutes: float | None = Field(None, gt=0, le=600)
    min_seconds: float = Field(1, ge=0, le=60)
    bonus: Money = 0
    # Where the researcher's own models are looked for. Leeway sets it to the file's folder.
    model_folder: str = Field("", validate_default=True)

    @cached_property
    def arms(self) -> dict[str, Arm]:
        """By the name of their condition, in the order of the file."""
        if not self.conditions:
            return {"": self._arm("", {})}
        return {
            condition.name: self._arm(condition.name, dict(condition))
            for condition in self.conditions
        }

    @property
    def page_language(self) -> str:
        return self.language

    @property
    def own_wording(self) -> Mapping[str, str]:
        return self.wording

    @cached_property
    def three_buttons(self) -> list[Button]:
        """Their keys are Y, M and N, or 1, 2 and 3 once the labels are the study's own."""
        keys = "123" if self.wording.keys() & set(ANSWERS) else "YMN"
        return [
            Button(answer, self.say(answer), answer, key)
            for answer, key in zip(ANSWERS, keys, strict=True)
        ]

    @cached_property
    def request_buttons(self) -> list[Button]:
        if not self.scale:
            return self.three_buttons
        return [
            Button(str(point), label, meaning, str(point) if point < 10 else "")
            for point, (label, meaning) in enumerate(self.scale.items(), 1)
        ]

    def on_card(self, words: str) -> str:
        """Words on a request's card, as `card_wording` translates them."""
        return self._card_wording.get(words.casefold(), words)

    def texts(self) -> list[tuple[str, str]]:
        texts = super().texts()
        shown: list[OwnRequests] = []
        for arm in self.arms.values():
            texts.append(
                (f"Instructions ({arm.name})" if arm.name else "Instructions", arm.instructions)
            )
            requests = arm.own_requests
            if requests and requests not in shown:
                shown.append(requests)
                texts += requests.texts()
        points = [f"{label} (counts as {means})" for label, means in (self.scale or {}).items()]
        texts.append(("Scale", "\n".join(points)))
        for question in (*self.before, *self.after):
            lines = [question.text, *question.options, *(question.labels or ())]
            texts.append((f"Question {question.name}", "\n".join(lines)))
        texts.append(("Debrief", self.debrief))
        return [*texts, ("Your own wording", "\n".join(self.wording.values()))]

    @cached_property
    def _card_wording(self) -> dict[str, str]:
        return {words.casefold(): own for words, own in self.card_wording.items()}

    def _arm(self, name: str, changes: Mapping[str, Any]) -> Arm:
        def setting(key: str, default: Any = None) -> Any:
            given = (changes.get(key), getattr(self, key), default)
            return next(value for value in given if value is not None)

        requests = setting("requests")
        is_own = isinstance(requests, OwnRequests)
        usual_models = PAPER_MODELS if self.protocol == "paper" else ("tolerance", *PAPER_MODELS)
        models = setting("models", () if is_own else usual_models)
        usual_questions = USUAL_QUESTIONS
        if is_own:
            spare = requests.size - len(models) * self.decisions_per_model
            usual_questions = max(1, min(spare, USUAL_QUESTIONS))
        arm = Arm(
            name=name,
            instructions=setting("instructions"),
            requests=requests,
            vocabulary=self._vocabulary(requests),
            preference=setting("preference", "none" if is_own else "assigned"),
            questions=setting("questions", usual_questions),
            models=models,
            decisions_per_model=self.decisions_per_model,
            repeats=setting("repeats", 0 if is_own else USUAL_REPEATS),
            attention_checks=self.attention_checks,
            reasons=setting("reasons"),
            blind=self.protocol == "blind" or not models,
            minutes=0,
        )
        steps = arm.steps + len(self.before) + len(self.after)
        return replace(arm, minutes=self.minutes or max(1, round(steps * SECONDS_A_STEP / 60)))

    def _vocabulary(self, requests: str | OwnRequests) -> Vocabulary:
        if self.vocabulary:
            return Vocabulary.from_dict(self.vocabulary)
        if isinstance(requests, OwnRequests):
            return starting_vocabulary(requests.term_samples())
        return Vocabulary.built_in()

    @field_validator("vocabulary", mode="before")
    @classmethod
    def _read_vocabulary(cls, given: object, info: ValidationInfo) -> object:
        """The terms are copied into the study, so that it outlives the file that held them."""
        folder = (info.context or {}).get("folder")
        if isinstance(given, str) and folder:
            return Vocabulary.load(folder / given).to_dict()
        return Vocabulary.from_dict(given).to_dict()

    @field_validator("scale", mode="before")
    @classmethod
    def _read_scale(cls, given: object) -> object:
        scale = parse_scale(given)
        if len(scale) > MAX_POINTS:
            raise LeewayError(f"a scale has at most {MAX_POINTS} points")
        ranks = [ANSWERS.index(meaning) for meaning in scale.values()]
        if ranks not in (sorted(ranks), sorted(ranks, reverse=True)):
            raise LeewayError("list the points in order, from no to yes or from yes to no")
        return scale

    @field_validator("conditions", mode="before")
    @classmethod
    def _read_conditions(cls, given: object) -> object:
        """Conditions may be a list, or stand under their names."""
        if isinstance(given, list):
            return [{"name": one} if isinstance(one, str) else one for one in given]
        if not isinstance(given, Mapping):
            return given
        return [
            {**(changes or {}), "name": name} if isinstance(changes, dict | None) else changes
            for name, changes in given.items()
        ]

    @field_validator("model_folder")
    @classmethod
    def _may_import(cls, folder: str, info: ValidationInfo) -> str:
        """Only a file that was named on the command line may name code to import."""
        context = info.context or {}
        models = list(info.data.get("models") or ())
        for condition in info.data.get("conditions", ()):
            models += condition.models or ()
        imported = [model for model in models if model not in MODEL_WORDS]
        if context.get("stored"):
            return folder
        if imported and "folder" not in context:
            raise LeewayError(
                f"the model {imported[0]} is code to import, which a pasted file may not name; "
                "create this study with `leeway study create FILE`"
            )
        return str(context["folder"].resolve()) if imported else ""

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if len(self.conditions) == 1:
            raise LeewayError("conditions: give two or more")
        distinct("condition", (slug(condition.name) for condition in self.conditions))
        distinct("question name", (slug(question.name) for question in (*self.before, *self.after)))
        for arm in self.arms.values():
            if arm.name:
                with at(f"conditions: {arm.name}"):
                    _check_arm(arm)
            else:
                _check_arm(arm)
        return self


def _check_arm(arm: Arm) -> None:
    requests = arm.own_requests
    if requests and arm.dealt > requests.size:
        raise LeewayError(
            f"each participant needs {arm.dealt} different requests ({arm.questions} questions, "
            f"and {arm.new_requests} for the models to decide), but there are {requests.size}; "
            "add requests, or lower questions or decisions_per_model"
        )
    if arm.models and arm.questions < MIN_TRAINING:
        raise LeewayError(f"questions: models need at least {MIN_TRAINING} to learn from")
    if arm.reasons and not arm.models:
        raise LeewayError("reasons: there are no decisions to explain; give models")
    if max(arm.repeats, arm.attention_checks) > arm.questions:
        raise LeewayError("repeats and attention_checks must not exceed questions")
    if arm.name and requests and CONDITION in map(slug, requests.factors):
        raise LeewayError("in a study with conditions, give the factor condition another name")
