"""A researcher's own questions, asked before or after the requests."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from ...common.errors import LeewayError
from ..project_file import Option, ProjectFile, Scale, Section, check_options, one_of

MAX_QUESTIONS = 40  # in each part
MAX_REPLY = 2000  # characters
TYPES = {"rating": "scale", "multiple choice": "choice", "free text": "text"}  # other names


class Question(Section):
    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$")  # its column in the export
    text: str = Field(min_length=1, max_length=1000)
    type: Annotated[str, one_of("choice", "scale", "text", also=TYPES)]
    options: tuple[Option, ...] = ()
    scale: Scale | None = None
    labels: tuple[Option, Option] | None = None  # for the two ends of the scale
    required: bool = True

    @property
    def choices(self) -> list[str]:
        """What a participant can pick. A text question has none."""
        if self.type != "scale":
            return list(self.options)
        lowest, highest = self.scale or (1, 5)
        return [str(point) for point in range(lowest, highest + 1)]

    @model_validator(mode="after")
    def _suits_type(self) -> Self:
        if (self.scale or self.labels) and self.type != "scale":
            raise LeewayError("only a scale has a scale and labels")
        check_options(self.type, self.options)
        return self


class IncompleteError(LeewayError):
    """Some replies cannot be stored. `problems` says why, under each question's name."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__("; ".join(f"{name}: {problem}" for name, problem in problems.items()))
        self.problems = problems


def checked_replies(
    questions: Sequence[Question], given: Mapping[str, str], file: ProjectFile
) -> dict[str, str]:
    """A reply to each question, which is empty if an optional one was skipped."""
    replies, problems = {}, {}
    for question in questions:
        reply = given.get(question.name, "").replace("\r\n", "\n").strip()
        replies[question.name] = reply
        if not reply and not question.required:
            continue
        if not reply or (question.choices and reply not in question.choices):
            problems[question.name] = file.say("answer_needed")
        elif len(reply) > MAX_REPLY:
            problems[question.name] = file.say("answer_too_long", limit=MAX_REPLY)
    if problems:
        raise IncompleteError(problems)
    return replies
