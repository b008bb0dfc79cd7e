"""What a participant's open step shows, and which answers it takes."""

from dataclasses import dataclass

from ...common.errors import LeewayError, quoted
from ...common.words import listing
from ...policies import Preference
from .arms import Arm
from .file import Button, StudyFile
from .protocol import Step
from .run import preferences_from


@dataclass(frozen=True)
class Turn:
    """A participant's open step."""

    file: StudyFile
    arm: Arm
    step: Step
    preference_json: str
    fitted: bool

    @property
    def preferences(self) -> list[Preference]:
        return preferences_from(self.preference_json)

    @property
    def waiting(self) -> bool:
        return self.step.is_about_decisions and not self.fitted

    @property
    def needs_fit(self) -> bool:
        has_learned = self.step.phase not in ("learning", "check")
        return bool(self.arm.models) and has_learned and not self.fitted

    @property
    def buttons(self) -> list[Button]:
        return (
            self.file.three_buttons if self.step.is_about_decisions else self.file.request_buttons
        )

    @property
    def sentence(self) -> str:
        """The request in the researcher's words. It is empty if the request is shown as a card."""
        own = self.arm.own_requests
        return own.sentence(self.step.item) if own and self.step.item is not None else ""

    def button(self, value: str) -> Button:
        for button in self.buttons:
            if button.value == value.strip().casefold():
                return button
        values = listing([button.value for button in self.buttons], "or")
        raise LeewayError(f"an answer is {values}, not {quoted(value)}")
