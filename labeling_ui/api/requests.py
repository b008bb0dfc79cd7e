"""What the JSON API takes. Every request is checked against these shapes."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from ...assistant.deciding.judge import Verdict
from ...assistant.storage import people, search
from ...assistant.storage.history import EventKind, Filter
from ...common.errors import LeewayError, at
from ...models import CAUTIONS, MODELS
from ...policies import Answer as AnswerWord
from ...policies import Policy, Vocabulary, wire
from ...policies.policy import MAX_NAME
from ...policies.preference import Rule
from ...policies.stated import Stated
from ...policies.wire import Strict

MAX_BATCH = 10_000
MAX_PAGE = 1000

Text = Annotated[str, Field(max_length=MAX_NAME)]
Name = Annotated[str, Field(min_length=1, max_length=people.MAX_NAME)]
Item = TypeVar("Item")


class Settings(Strict):
    """A field that is left out stays as it is."""

    preferences: Annotated[list[wire.Preference], Field(max_length=200)] = Field([])
    limits: Annotated[list[wire.Limit], Field(max_length=200)] = Field([])
    model: Annotated[str, Field(json_schema_extra={"enum": [*MODELS]})] = "tolerance"
    caution: Annotated[str, Field(json_schema_extra={"enum": [*CAUTIONS]})] = "balanced"

    def changes(self, vocabulary: Vocabulary) -> dict[str, Any]:
        with at("preferences"):
            preferences = [one.value() for one in self.preferences]
        with at("limits"):
            limits = [limit for one in self.limits for limit in one.values()]
        Stated(preferences, limits).require(vocabulary)
        values = vars(self) | {"preferences": preferences, "limits": limits}
        return {name: values[name] for name in self.model_fields_set - {"name"}}


class NewPerson(Settings):
    name: Name


class NewRule(Strict):
    """Give one of the two."""

    preference: wire.Preference | None = None
    limit: wire.Limit | None = None

    def values(self) -> list[Rule]:
        if self.preference and not self.limit:
            return [self.preference.value()]
        if self.limit and not self.preference:
            return list(self.limit.values())
        raise LeewayError("give either “preference” or “limit”")


class Preset(Strict):
    name: Annotated[Text, Field(examples=["everyday"])]


class Batch(Strict):
    policies: Annotated[
        list[wire.Policy], Field(min_length=1, max_length=MAX_BATCH, fail_fast=True)
    ]

    def values(self) -> list[Policy]:
        values = []
        for number, policy in enumerate(self.policies):
            with at(f"policies.{number}"):
                values.append(policy.value())
        return values


class Said(Strict):
    answer: AnswerWord


class Answer(Said):
    policy: wire.Policy


class Acknowledgement(Strict):
    service: Text | None = Field(None, description="Its id or name. Null: every service")


class Query(BaseModel):
    """The parameters of an address. One that is not known is refused."""

    model_config = ConfigDict(extra="forbid")


class Page(Query):
    limit: int = Field(100, ge=1, le=MAX_PAGE)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, items: list[Item]) -> list[Item]:
        return items[self.offset : self.offset + self.limit]


class People(Page):
    name: Name | None = Field(None, description="Only this person; case and accents do not matter")


class Import(Query):
    name: Name | None = Field(None, description="Load it under this name, not the export's")


class Deciding(Query):
    store: bool = Field(True, description="False: keep nothing, not even in the history")


class Upload(Deciding):
    name: Text = Field("upload", description="The file's name, for messages and the results page")
    service: Text = Field("", description="Needed if the file does not name its service")
    address: Text = Field("", description="Where a policy in prose was found: its URL or domain")
    replace_newer: bool = Field(False, description="Store a vendor list in place of a newer one")


class Policies(Page):
    service: Text = Field("", description="A service's id, as `service_key` gives it")
    source: Text = Field("", description="A file's name, as `source` gives it")
    text: Text = Field("", description="Words that the service or its terms must hold")
    show: search.Show = Field("", description="A verdict, or a kind of change")


class Events(Page):
    kind: EventKind | None = None


class History(Events):
    text: Text = Field("", description="Words that the service or its terms must hold")
    verdict: Verdict | None = None
    event: int | None = Field(None, ge=0, le=2**53)

    def filter(self) -> Filter:
        return Filter(self.text, self.kind, self.verdict, self.event)


class Retry(BaseModel):
    key: Text = Field("", alias="Idempotency-Key", description="Repeat it when you retry")
