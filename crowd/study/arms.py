"""An arm is what the participants in one condition go through, with every default filled in."""

from dataclasses import dataclass

from ...models import MODELS
from ...policies import Vocabulary
from .vignettes import OwnRequests

ASSISTANT = "assistant"  # In place of a model: the whole assistant, with rules and caution.
OWN = "own"  # In place of a model: the decision is the participant's earlier answer.
MODEL_WORDS = MODELS | {ASSISTANT: "whole assistant"}


def model_words(model: str) -> str:
    """What pages and reports call a model. A researcher's own goes by its import name."""
    return "their own answer" if model == OWN else MODEL_WORDS.get(model, model)


@dataclass(frozen=True, eq=False)
class Arm:
    """A study without conditions has one arm, whose name is empty."""

    name: str
    instructions: str
    requests: str | OwnRequests  # "realistic" and "uniform" requests are generated
    vocabulary: Vocabulary
    preference: str  # "assigned", "stated" or "none"
    questions: int
    models: tuple[str, ...]
    decisions_per_model: int
    repeats: int
    attention_checks: int
    reasons: bool
    blind: bool  # Participants answer the new requests and the repeats before any decision.
    minutes: float

    @property
    def own_requests(self) -> OwnRequests | None:
        return self.requests if isinstance(self.requests, OwnRequests) else None

    @property
    def new_requests(self) -> int:
        """How many requests the models decide without having learned from them."""
        return len(self.models) * self.decisions_per_model

    @property
    def dealt(self) -> int:
        """How many different requests a participant gets, apart from the attention checks."""
        return self.questions + self.new_requests

    @property
    def first_answers(self) -> int:
        """How many of those requests a participant answers themselves."""
        return self.dealt if self.blind else self.questions

    @property
    def asked(self) -> int:
        """How many steps come before the first decision."""
        return self.first_answers + self.attention_checks + (self.repeats if self.blind else 0)

    @property
    def ratings(self) -> int:
        return self.new_requests + self.repeats if self.models else 0

    @property
    def has_assistant(self) -> bool:
        return ASSISTANT in self.models

    @property
    def steps(self) -> int:
        """With the whole assistant, a last step asks about how much it settles."""
        return self.asked + self.ratings + self.has_assistant
