"""The API's routes for the rules that Leeway suggests."""

from typing import Self

from pydantic import BaseModel, Field

from ...assistant.explaining import beliefs
from ...assistant.storage.store import StoredAssistant
from ...policies import HardLimit, Preference, wire
from . import replies as gives
from .calls import ME, endpoint


class Belief(BaseModel):
    id: str
    kind: beliefs.BeliefKind
    words: str
    preference: wire.Preference | None
    limit: wire.Limit | None = Field(description="With no preference either, it cannot be adopted")
    supporting: list[int] = Field(description="The ids of the answers behind it")
    against: list[int] = Field(description="The ids of the answers that go against it")
    settles: int = Field(description="How many waiting policies it would decide as a rule")
    harshest: wire.Policy | None = Field(description="The harshest policy that it would accept")
    mildest: wire.Policy | None = Field(description="The mildest waiting one that it would reject")

    @classmethod
    def of(cls, belief: beliefs.Belief) -> Self:
        rule = belief.rule
        return cls(
            id=belief.id,
            kind=belief.kind,
            words=belief.words,
            preference=wire.Preference.of(rule) if isinstance(rule, Preference) else None,
            limit=wire.Limit.of(rule) if isinstance(rule, HardLimit) else None,
            supporting=[one.id for one in belief.supporting],
            against=[one.id for one in belief.against],
            settles=belief.settles,
            harshest=wire.Policy.of(belief.harshest) if belief.harshest else None,
            mildest=wire.Policy.of(belief.mildest) if belief.mildest else None,
        )


class Beliefs(BaseModel):
    beliefs: list[Belief]


@endpoint(f"GET {ME}/beliefs", Beliefs)
def list_beliefs(me: StoredAssistant) -> Beliefs:
    """List the rules that the person's answers suggest."""
    return Beliefs(beliefs=[Belief.of(one) for one in me.beliefs()])


@endpoint(f"GET {ME}/suggestions", Beliefs)
def list_suggestions(me: StoredAssistant) -> Beliefs:
    """List the beliefs that would settle waiting policies, those that settle most first."""
    return Beliefs(beliefs=[Belief.of(one) for one in me.suggestions()])


@endpoint(f"POST {ME}/beliefs/<belief>/adopt", gives.Review)
def adopt_belief(me: StoredAssistant, belief: str) -> gives.Review:
    """Make a belief a rule. Call this only when the person says so."""
    return gives.Review.of(me.adopt(belief))


@endpoint(f"DELETE {ME}/beliefs/<belief>", None, 204)
def dismiss_belief(me: StoredAssistant, belief: str) -> None:
    """Stop suggesting a belief. No verdict changes."""
    me.dismiss(belief)
